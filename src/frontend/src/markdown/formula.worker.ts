import temml from "temml";
import { serveJobs } from "@/ui/worker-jobs";

serveJobs(({ tex, block }: { tex: string; block: boolean }) =>
  Promise.resolve().then(() => temml.renderToString(tex, { displayMode: block, throwOnError: true })),
);
