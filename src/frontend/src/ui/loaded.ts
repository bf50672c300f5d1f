import { shallowRef, watchEffect, type Ref } from "vue";

export interface Loaded<Value> {
  /** Null until the first answer for the present inputs. */
  value: Ref<Value | null>;
  failure: Ref<unknown>;
  /** Loads again, and shows the old value meanwhile. */
  reload: () => void;
}

/**
 * Runs `load` again whenever a ref changes that it read before its first `await`, and cancels the run
 * before. It may `show` an early value ahead of the one that it returns.
 */
export function useLoaded<Value>(
  load: (signal: AbortSignal, show: (early: Value) => void) => Promise<Value>,
): Loaded<Value> {
  const value = shallowRef<Value | null>(null);
  const failure = shallowRef<unknown>(null);
  const round = shallowRef(0);
  let lastRound = 0;

  watchEffect((onCleanup) => {
    const run = new AbortController();
    onCleanup(() => run.abort());
    if (round.value === lastRound) value.value = null;
    lastRound = round.value;
    failure.value = null;
    const show = (loaded: Value): void => void (run.signal.aborted || (value.value = loaded));
    load(run.signal, show).then(show, (error: unknown) => run.signal.aborted || (failure.value = error));
  });

  return { value, failure, reload: () => void round.value++ };
}
