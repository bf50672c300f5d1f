// Parts of the app that are fetched when first shown, which may be while the network is gone.

import { defineAsyncComponent, type AsyncComponentLoader, type Component } from "vue";
import { toast } from "./toast";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10_000;

export function reportUnloaded(): void {
  toast("That could not be loaded.", {
    hint: "Check the connection. If Regy was updated, reload.",
    failed: true,
    action: { label: "Reload", run: () => location.reload() },
  });
}

/** Keeps trying, so that it appears once the network is back. `waiting` stands in its place until then. */
export function lazy<Loaded extends Component>(
  loader: AsyncComponentLoader<Loaded>,
  waiting?: Component,
): Loaded {
  return defineAsyncComponent({
    loader,
    loadingComponent: waiting,
    onError(_error, retry, _fail, attempts) {
      if (attempts === 1) reportUnloaded();
      setTimeout(retry, Math.min(attempts * FIRST_PAUSE_MS, LONGEST_PAUSE_MS));
    },
  });
}
