import { watchDebounced } from "@vueuse/core";
import { computed, onScopeDispose, shallowRef, watch, type Ref } from "vue";
import type { Chat } from "@/state/chat";

/** The outline reads the whole conversation, so it waits until the chat is on screen. */
const DELAY_MS = 250;

export interface Versions {
  /** The row ids of the versions of each prompt that was edited. */
  versions: Readonly<Ref<ReadonlyMap<string, string[]>>>;
  /** The row id of the prompt that a rewind took off the end. */
  rewound: Readonly<Ref<string | null>>;
}

/** The ways to the chat's other branches. They are fetched again when it moves to one. */
export function useVersions(chat: Chat): Versions {
  const rewound = shallowRef<string | null>(null);
  const versions = shallowRef(new Map<string, string[]>());
  const generation = shallowRef(0);
  const lastPrompt = computed(() => chat.rows.value.findLast(({ kind }) => kind === "prompt")?.id);
  let request = new AbortController();

  let branched = false;
  watch(lastPrompt, (_now, before) => {
    const isGone = !!before && !chat.hasNewer.value && !chat.rows.value.some(({ id }) => id === before);
    // An edited prompt may arrive only after the rows that it replaces have gone.
    if (isGone || branched || rewound.value) generation.value++;
    rewound.value = null;
    branched = isGone;
  });
  watchDebounced(
    [chat.fresh, generation],
    async () => {
      if (!chat.fresh.value) return;
      request.abort();
      request = new AbortController();
      // Without it there are no arrows; the outline's own sheet says what went wrong.
      const outline = await chat.outline(request.signal).catch(() => null);
      if (!outline) return;
      versions.value = new Map(outline.turns.map((turn) => [turn.rowId, turn.versions]));
      rewound.value = outline.rewound;
    },
    { debounce: DELAY_MS, immediate: true },
  );
  onScopeDispose(() => request.abort());
  return { versions, rewound };
}
