// The user's answers to a merge's conflicts. They outlive a reload, and a new merge with the same conflicts.

import { useSessionStorage } from "@vueuse/core";
import { computed, type ComputedRef } from "vue";
import type { MergeChoice, MergeFile, MergeResolution } from "@/generated/protocol";
import { conflictsOf } from "./sections";

export interface Answer {
  take: MergeChoice["take"];
  /** What the user wrote. It stays while they look at another choice. */
  text?: string;
}

export interface Merge {
  /** Changes whenever either side does. */
  id: string;
  files: MergeFile[];
}

export interface Settlement {
  total: ComputedRef<number>;
  open: ComputedRef<number>;
  /** What to send, once nothing is open. */
  resolutions: ComputedRef<MergeResolution[]>;
  answerTo(path: string, index: number): Answer | undefined;
  answer(path: string, index: number, answer: Answer): void;
  forget(): void;
}

/** `name` says what is being merged, and is the same from one try to the next. */
export function useSettlement(name: string, merge: () => Merge | null): Settlement {
  const answers = useSessionStorage<Record<string, Answer>>(`merge:${name}`, {}, { writeDefaults: false });

  // A key holds what was asked, so an answer never lands on text that the user has not seen.
  const keys = computed(() => {
    const { id, files = [] } = merge() ?? {};
    const keysOf = (file: MergeFile): string[] =>
      file.contested
        ? [JSON.stringify([file.path, id])]
        : conflictsOf(file).map(({ ours, theirs }, index) =>
            JSON.stringify([file.path, index, ours, theirs]),
          );
    return new Map(files.map((file) => [file.path, keysOf(file)]));
  });
  const asked = computed(() => [...keys.value.values()].flat());
  const keyOf = (path: string, index: number): string => keys.value.get(path)?.[index] ?? "";

  return {
    total: computed(() => asked.value.length),
    open: computed(() => asked.value.filter((key) => !answers.value[key]).length),
    resolutions: computed(() =>
      [...keys.value]
        .map(([path, own]) => ({ path, choices: own.flatMap((key) => choiceOf(answers.value[key])) }))
        .filter(({ choices }) => choices.length > 0),
    ),
    answerTo: (path, index) => answers.value[keyOf(path, index)],
    answer: (path, index, answer) => void (answers.value[keyOf(path, index)] = answer),
    forget: () => void (answers.value = {}),
  };
}

function choiceOf(answer: Answer | undefined): MergeChoice[] {
  if (!answer) return [];
  return [answer.take === "text" ? { take: "text", text: answer.text ?? "" } : { take: answer.take }];
}
