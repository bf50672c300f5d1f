import { useIntersectionObserver, type MaybeComputedElementRef } from "@vueuse/core";
import { shallowRef, type Ref } from "vue";

/** Turns true once the element has been on screen. */
export function useSeen(element: MaybeComputedElementRef): Ref<boolean> {
  const seen = shallowRef(false);
  const { stop } = useIntersectionObserver(element, (entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    seen.value = true;
    stop();
  });
  return seen;
}
