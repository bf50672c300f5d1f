import type { Ref } from "vue";

/** Steps through earlier prompts, but never over anything that the user has typed or changed. */
export function useRecall(text: Ref<string>, earlier: () => string[]): (step: 1 | -1) => boolean {
  let depth = 0;
  let shown = "";
  return (step) => {
    if (text.value === "") [depth, shown] = [0, ""];
    const next = ["", ...new Set(earlier().toReversed())][depth + step];
    if (text.value !== shown || next === undefined) return false;
    depth += step;
    text.value = shown = next;
    return true;
  };
}
