import { watchDebounced } from "@vueuse/core";
import { computed, onScopeDispose, shallowRef, watch, type Ref } from "vue";
import type { Chat } from "@/state/chat";

/** The outline reads the whole conversation, so it waits until the chat is on screen. */
const DELAY_MS = 250;

/** The versions of each edited prompt. They are fetched again when the chat moves to another branch. */
export function useVersions(chat: Chat): Readonly<Ref<ReadonlyMap<string, string[]>>> {
  const versions = shallowRef(new Map<string, string[]>());
  const generation = shallowRef(0);
  const lastPrompt = computed(() => chat.rows.value.findLast(({ kind }) => kind === "prompt")?.id);
  let request = new AbortController();

  let branched = false;
  watch(lastPrompt, (_now, before) => {
    const isGone = !!before && !chat.hasNewer.value && !chat.rows.value.some(({ id }) => id === before);
    // An edited prompt may arrive only after the rows that it replaces have gone.
    if (isGone || branched) generation.value++;
    branched = isGone;
  });
  watchDebounced(
    [chat.fresh, generation],
    async () => {
      if (!chat.fresh.value) return;
      request.abort();
      request = new AbortController();
      // Without it there are no arrows; the outline's own sheet says what went wrong.
      const turns = await chat.outline(request.signal).catch(() => null);
      if (turns) versions.value = new Map(turns.map((turn) => [turn.rowId, turn.versions]));
    },
    { debounce: DELAY_MS, immediate: true },
  );
  onScopeDispose(() => request.abort());
  return versions;
}
