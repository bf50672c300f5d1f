import { uint8ArrayToBase64 } from "uint8array-extras";
import { shallowRef, watch, type Ref } from "vue";
import type { Blob as BlobRef, Image, Row } from "@/generated/protocol";
import { fetchBlob, fetchText } from "@/state/blobs";
import type { Chat } from "@/state/chat";
import { attempt } from "@/ui/toast";
import { useRowContext } from "./context";
import type { RowOf } from "./summary";

/** The whole of a clipped text, fetched as soon as `wanted` names it. */
export function useWholeText(wanted: () => BlobRef | null | undefined | false): Ref<string | undefined> {
  const { chat } = useRowContext();
  const whole = shallowRef<string>();
  watch(
    () => (wanted() || undefined)?.ref,
    async (_ref, _old, onCleanup) => {
      const more = wanted();
      let current = true;
      onCleanup(() => (current = false));
      whole.value = undefined;
      if (!more) return;
      await attempt(async () => {
        const text = await fetchText(chat, more);
        if (current) whole.value = text;
      });
    },
    { immediate: true },
  );
  return whole;
}

export const textOf = async (chat: Chat, { text, more }: Row): Promise<string> =>
  more ? fetchText(chat, more) : text;

export const imagesOf = (chat: Chat, { images }: RowOf<"prompt">): Promise<Image[]> =>
  Promise.all(
    images.map(async (image) => {
      const bytes = await (await fetchBlob(chat, image)).arrayBuffer();
      return { mimeType: image.mimeType, data: uint8ArrayToBase64(new Uint8Array(bytes)) };
    }),
  );
