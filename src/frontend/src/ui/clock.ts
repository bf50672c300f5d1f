import { createSharedComposable, useIntervalFn } from "@vueuse/core";
import { shallowRef, type Ref } from "vue";

/** The time, once a second, from one timer that runs only while something shows it. */
export const useClock = createSharedComposable((): Ref<number> => {
  const now = shallowRef(Date.now());
  useIntervalFn(() => (now.value = Date.now()), 1000);
  return now;
});
