import { shallowRef, watch, type ShallowRef, type WatchSource } from "vue";

/** How often an answer from a half-built index is asked for again. */
const REFRESH_MS = 2000;

export interface Answer<Value> {
  /** The last answer stays while the next is on its way, so that nothing flickers. */
  value: ShallowRef<Value | null>;
  failure: ShallowRef<unknown>;
  isStale: ShallowRef<boolean>;
  askAgain: () => void;
}

/** Keeps the answer to the latest `question`; an earlier one that is still out is cancelled. */
export function useAnswer<Question, Value>(
  question: WatchSource<Question>,
  ask: (question: Question, signal: AbortSignal) => Promise<Value | null>,
  isPartial: (value: Value) => boolean = () => false,
): Answer<Value> {
  const value = shallowRef<Value | null>(null) as ShallowRef<Value | null>;
  const failure = shallowRef<unknown>(null);
  const isStale = shallowRef(true);
  const attempt = shallowRef(0);

  watch(
    [question, attempt],
    ([asked], _, onCleanup) => {
      const current = new AbortController();
      onCleanup(() => current.abort());
      isStale.value = true;
      void follow(asked as Question, current.signal);
    },
    { immediate: true },
  );

  async function follow(asked: Question, signal: AbortSignal): Promise<void> {
    const [answer, error] = await ask(asked, signal).then(
      (answer) => [answer, null] as const,
      (error: unknown) => [null, error] as const,
    );
    if (signal.aborted) return;
    [value.value, failure.value, isStale.value] = [answer, error, false];
    if (answer && isPartial(answer))
      setTimeout(() => signal.aborted || void follow(asked, signal), REFRESH_MS);
  }

  return { value, failure, isStale, askAgain: () => attempt.value++ };
}
