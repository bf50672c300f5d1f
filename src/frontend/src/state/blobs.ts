// Images and long texts, fetched when they come into sight.

import { LRUCache } from "lru-cache";
import { shallowRef, toValue, watch, type MaybeRefOrGetter, type Ref } from "vue";
import type { Blob as BlobRef } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import type { Bytes } from "@/link/pipe";
import type { Chat } from "./chat";
import { IMAGE_TYPES } from "./images";

/** Rows unmount as they scroll away; this keeps their blobs from crossing again. */
const fetched = new LRUCache<string, Promise<Blob>>({ max: 500, maxSize: 64 * 1024 * 1024 });

export function fetchBlob(chat: Chat, blob: BlobRef): Promise<Blob> {
  const key = JSON.stringify([chat.computer.serverId, chat.id, blob.ref, blob.bytes]);
  const known = fetched.get(key);
  if (known) return known;
  const fetching = chat.computer.link.persist(async (open) => {
    const parts: Bytes[] = [];
    for await (const frame of open({ type: "chat.blob", chatId: chat.id, ref: blob.ref })) {
      if (frame instanceof Uint8Array) parts.push(frame);
    }
    // A blob's URL has the app's origin, so it must never open as HTML or SVG.
    return new Blob(parts, { type: IMAGE_TYPES.includes(blob.mimeType) ? blob.mimeType : "text/plain" });
  });
  fetched.set(key, fetching, { size: Math.max(blob.bytes, 1) });
  fetching.catch(() => fetched.delete(key));
  return fetching;
}

export async function fetchText(chat: Chat, blob: BlobRef): Promise<string> {
  return (await fetchBlob(chat, blob)).text();
}

/** An image's `src` for as long as the calling component lives. Nothing is fetched while `blob` is null. */
export function useBlobUrl(
  chat: Chat,
  blob: MaybeRefOrGetter<BlobRef | null>,
): { url: Ref<string | null>; failure: Ref<Failure | null> } {
  const url = shallowRef<string | null>(null);
  const failure = shallowRef<Failure | null>(null);
  watch(
    () => toValue(blob)?.ref,
    async (_ref, _previous, onCleanup) => {
      const wanted = toValue(blob);
      let current = true;
      onCleanup(() => {
        current = false;
        if (url.value) URL.revokeObjectURL(url.value);
        url.value = failure.value = null;
      });
      try {
        const content = wanted && (await fetchBlob(chat, wanted));
        if (content && current) url.value = URL.createObjectURL(content);
      } catch (error) {
        if (current) failure.value = Failure.from(error);
      }
    },
    { immediate: true },
  );
  return { url, failure };
}
