import { promiseTimeout } from "@vueuse/core";
import { shallowRef, watch, type Ref } from "vue";
import { jobsOf } from "@/ui/worker-jobs";

export interface Span {
  text: string;
  color?: string;
  /** A changed word of a diff. */
  marked?: boolean;
}

export interface HighlightJob {
  code: string;
  grammar: string;
  /** The code before, so that a comment or string that began there is still one. */
  context?: string;
}

export interface Highlighted {
  code: string;
  lines: Span[][];
}

/** Code that streams is coloured this often. The colours wait for its next word, and so cost no frame of their own. */
const GROWING_PAUSE_MS = 100;

const highlight = jobsOf<HighlightJob, Span[][]>(
  () => new Worker(new URL("./highlight.worker.ts", import.meta.url), { type: "module" }),
);

/** The latest result for a job that may keep changing. Only one is under way at a time. */
export function useHighlight(job: () => HighlightJob | null): Ref<Highlighted | null> {
  const result = shallowRef<Highlighted | null>(null);
  let latest: Highlighted | null = null;
  let next: HighlightJob | null = null;
  let busy = false;

  async function work(): Promise<void> {
    busy = true;
    while (next) {
      const current = next;
      next = null;
      const isGrowing = latest !== null && current.code.startsWith(latest.code);
      const lines = await highlight(current);
      latest = lines && { code: current.code, lines };
      if (isGrowing) await promiseTimeout(GROWING_PAUSE_MS);
      result.value = latest;
    }
    busy = false;
  }

  watch(
    job,
    (wanted) => {
      result.value = latest;
      next = wanted?.grammar ? wanted : null;
      if (!busy) void work();
    },
    { immediate: true },
  );
  return result;
}

/** The spans of each line of `code`. Lines that have changed since they were highlighted are plain. */
export function spansOf(code: string, highlighted: Highlighted | null): Span[][] {
  const known = highlighted?.code.split("\n") ?? [];
  return code.split("\n").map((text, index) => {
    const old = known[index];
    const spans = highlighted?.lines[index];
    if (!spans || old === undefined || !text.startsWith(old)) return [{ text }];
    return text === old ? spans : [...spans, { text: text.slice(old.length) }];
  });
}
