import { useEventListener } from "@vueuse/core";
import { shallowRef, type Ref } from "vue";
import type { Draft } from "@/state/draft";
import { attempt } from "@/ui/toast";

export interface Attaching {
  /** How many pictures are still being shrunk. */
  preparing: Readonly<Ref<number>>;
  /** A file is being dragged over the page. */
  dragging: Readonly<Ref<boolean>>;
  attach(files: Iterable<File>): Promise<void>;
  onPaste(event: ClipboardEvent): void;
}

/** Takes pictures that are chosen, pasted, or dropped anywhere that has no use of its own for them. */
export function useAttaching(draft: Draft): Attaching {
  const preparing = shallowRef(0);
  const dragging = shallowRef(false);

  async function attach(files: Iterable<File>): Promise<void> {
    const all = [...files];
    preparing.value += all.length;
    for (const file of all) {
      await attempt(() => draft.addImage(file));
      preparing.value--;
    }
  }

  function onPaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Office programs copy text together with a picture of it.
    if (!data?.files.length || (data.types.includes("text/html") && data.getData("text/plain"))) return;
    event.preventDefault();
    void attach(data.files);
  }

  useEventListener("dragover", (event) => {
    dragging.value = !event.defaultPrevented && event.dataTransfer?.types.includes("Files") === true;
    if (dragging.value) event.preventDefault();
  });
  useEventListener("dragleave", (event) => event.relatedTarget || (dragging.value = false));
  useEventListener("drop", (event) => {
    dragging.value = false;
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    void attach(event.dataTransfer.files);
  });
  return { preparing, dragging, attach, onPaste };
}
