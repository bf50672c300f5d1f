// Comments on lines. They are stored as they are typed, and go to Pi together.
import { useLocalStorage } from "@vueuse/core";
import { computed, shallowRef, type ComputedRef, type Ref } from "vue";
import type { DiffLine } from "@/code/unified-diff";
import type { Chat } from "@/state/chat";

export interface Comment {
  path: string;
  line: number;
  isRemoved: boolean;
  code: string;
  text: string;
}

export interface Comments {
  all: Ref<Record<string, Comment>>;
  written: ComputedRef<Comment[]>;
  /** The key of the one whose field should take the focus. */
  opened: Ref<string | null>;
  open(path: string, line: DiffLine): void;
  remove(key: string): void;
}

const QUOTED_CHARACTERS = 300;

/** It holds the line's text, so that a comment never shows under a line that has changed since. */
export const keyOf = (path: string, { kind, number, text }: DiffLine): string =>
  JSON.stringify([path, kind === "removed", number, text.slice(0, QUOTED_CHARACTERS)]);

export function useComments({ computer, id }: Chat): Comments {
  const name = `comments:${computer.serverId}/${id}`;
  const all = useLocalStorage<Record<string, Comment>>(name, {}, { writeDefaults: false });
  const opened = shallowRef<string | null>(null);
  const keep = (wanted: (key: string, comment: Comment) => boolean): void => {
    all.value = Object.fromEntries(Object.entries(all.value).filter((entry) => wanted(...entry)));
  };
  return {
    all,
    opened,
    written: computed(() => Object.values(all.value).filter(({ text }) => text.trim())),
    open(path, line) {
      if (line.number === null) return;
      keep((_, { text }) => text !== "");
      opened.value = keyOf(path, line);
      const code = line.text.slice(0, QUOTED_CHARACTERS);
      all.value[opened.value] ??= {
        path,
        line: line.number,
        isRemoved: line.kind === "removed",
        code,
        text: "",
      };
    },
    remove: (removed) => keep((key) => key !== removed),
  };
}

export function promptOf(comments: Comment[]): string {
  const inOrder = comments.toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  const told = inOrder.map(
    ({ path, line, isRemoved, code, text }) =>
      `${path}:${line}${isRemoved ? " (a removed line)" : ""}\n> ${code.trim()}\n\n${text.trim()}`,
  );
  return ["Please address these review comments.", ...told].join("\n\n");
}
