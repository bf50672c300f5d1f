import { createSharedComposable, useIntervalFn } from "@vueuse/core";
import { computed, inject, shallowRef, type InjectionKey, type Ref } from "vue";

/** The clock that timers below a component compare with, where that is not this device's. */
export const CLOCK: InjectionKey<() => number> = Symbol("clock");

const useSeconds = createSharedComposable((): Ref<number> => {
  const seconds = shallowRef(0);
  useIntervalFn(() => seconds.value++, 1000);
  return seconds;
});

/** The time, once a second, from one timer that runs only while something shows it. */
export function useClock(): Readonly<Ref<number>> {
  const now = inject(CLOCK, Date.now);
  const seconds = useSeconds();
  return computed(() => {
    void seconds.value;
    return now();
  });
}
