<script setup lang="ts">
import { computed } from "vue";
import { spansOf, useHighlight } from "@/code/highlight";
import { Spans } from "@/code/Spans";

const { lines, before, grammar } = defineProps<{
  lines: string[];
  /** The lines above, for a comment or string that began there. */
  before: string[];
  first: number;
  grammar: string;
  marked?: number;
}>();

/** A minified file is one line of megabytes, which no browser lays out in good time. */
const LINE_CHARS = 5000;
const indentOf = (line: string): number => /^\s*/.exec(line)![0].replaceAll("\t", "    ").length;
const cut = (all: string[]): string => all.map((line) => line.slice(0, LINE_CHARS)).join("\n");

const code = computed(() => cut(lines));
const highlighted = useHighlight(() => ({ code: code.value, grammar, context: cut(before) }));
const rows = computed(() =>
  spansOf(code.value, highlighted.value).map((spans, index) => ({
    spans,
    // What wraps stays under its line's own indentation, as far as the width allows.
    hang: `min(${indentOf(lines[index] ?? "") + 2}ch, 26ch, 20vw)`,
    omitted: (lines[index]?.length ?? 0) - LINE_CHARS,
  })),
);
</script>

<template>
  <div
    v-for="({ spans, hang, omitted }, index) in rows"
    :key="index"
    :data-line="first + index"
    :aria-current="first + index === marked ? 'location' : undefined"
    :style="{ '--hang': hang }"
    class="relative min-h-lh pr-3 pl-[calc(var(--gutter)+var(--hang)+1.5rem)] -indent-(--hang) before:indent-0 wrap-anywhere whitespace-pre-wrap before:absolute before:left-2.5 before:w-(--gutter) before:text-right before:whitespace-nowrap before:text-faint before:content-[attr(data-line)] aria-[current]:bg-warn-wash aria-[current]:shadow-[inset_2px_0_var(--warn)]"
  >
    <Spans :spans /><span v-if="omitted > 0" class="font-sans text-warn">
      … and {{ omitted.toLocaleString() }} more characters</span
    >
  </div>
</template>
