import DOMPurify from "dompurify";
import { jobsOf } from "@/ui/worker-jobs";

const toMathMl = jobsOf<{ tex: string; block: boolean }, string>(
  () => new Worker(new URL("./formula.worker.ts", import.meta.url), { type: "module" }),
);

/** Null when the TeX is not valid, or not yet. */
export async function typeset(tex: string, block: boolean): Promise<DocumentFragment | null> {
  const mathMl = await toMathMl({ tex, block });
  if (mathMl === null) return null;
  return DOMPurify.sanitize(mathMl, { USE_PROFILES: { mathMl: true }, RETURN_DOM_FRAGMENT: true });
}
