import { onScopeDispose } from "vue";
import type { Reply } from "@/generated/protocol";
import { Remembered } from "./remembered";

/** A reply that depends on Pi's credentials and models, wherever those are changed. */
export class Followed<Type extends Reply["type"]> extends Remembered<Type> {
  /** Keeps it current until the calling scope ends. */
  follow(): void {
    void this.refresh();
    const watch = this.link.watch({
      request: () => ({ type: "models.watch" }),
      onFrame: () => this.refreshAfterChange(),
      onRefusal: (failure) => (this.failure.value = failure),
    });
    onScopeDispose(watch.stop);
  }
}
