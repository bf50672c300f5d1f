import { shallowRef, watchEffect, type Ref } from "vue";

/** How often a partial value is loaded again. */
const REFRESH_MS = 2000;

export interface Loaded<Value> {
  /** Null until the first answer for the present inputs, unless `keepsOld`. */
  value: Ref<Value | null>;
  failure: Ref<unknown>;
  /** The answer for the present inputs is still on its way. */
  isStale: Ref<boolean>;
  /** Loads again, and shows the old value meanwhile. */
  reload: () => void;
}

interface Options<Value> {
  /** The last value stays while the one for new inputs is on its way, so that nothing flickers. */
  keepsOld?: boolean;
  isPartial?: (value: Value) => boolean;
}

/**
 * Runs `load` again whenever a ref changes that it read before its first `await`, and cancels the run
 * before. It may `show` an early value ahead of the one that it returns.
 */
export function useLoaded<Value>(
  load: (signal: AbortSignal, show: (early: Value) => void) => Promise<Value>,
  { keepsOld, isPartial }: Options<NoInfer<Value>> = {},
): Loaded<Value> {
  const value = shallowRef<Value | null>(null);
  const failure = shallowRef<unknown>(null);
  const isStale = shallowRef(true);
  const round = shallowRef(0);
  let lastRound = 0;

  async function run(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const show = (loaded: Value): void => void (signal.aborted || (value.value = loaded));
    try {
      const loaded = await load(signal, show);
      show(loaded);
      if (isPartial?.(loaded)) setTimeout(() => void run(signal), REFRESH_MS);
    } catch (error) {
      if (signal.aborted) return;
      failure.value = error;
      if (keepsOld) value.value = null;
    }
    if (!signal.aborted) isStale.value = false;
  }

  watchEffect((onCleanup) => {
    const current = new AbortController();
    onCleanup(() => current.abort());
    if (round.value === lastRound && !keepsOld) value.value = null;
    lastRound = round.value;
    failure.value = null;
    isStale.value = true;
    void run(current.signal);
  });

  return { value, failure, isStale, reload: () => void round.value++ };
}
