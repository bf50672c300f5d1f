<!-- Lines that both sides changed: take one side, both, or write them anew. -->
<script setup lang="ts">
import { computed, useId } from "vue";
import { Spans } from "@/code/Spans";
import { markSpans, parseDiff, type DiffLine } from "@/code/unified-diff";
import type { Span } from "@/code/highlight";
import Choice from "@/ui/Choice.vue";
import Field from "@/ui/Field.vue";
import ConflictFrame from "./ConflictFrame.vue";
import { linesOf, signed, type Conflict } from "./sections";
import type { Answer } from "./settlement";
import type { SideNames } from "./sides";

const { conflict } = defineProps<{ conflict: Conflict; line: number; names: SideNames }>();
const answer = defineModel<Answer>();
const group = useId();

/** Beyond this, a side is one plain block, which keeps the page small. */
const MOST_MARKED_LINES = 100;
const MOST_EDITOR_ROWS = 16;

const spans = computed<Record<"ours" | "theirs", Span[]>>(() => {
  const { ours, theirs } = conflict;
  if (linesOf(ours + theirs).length > MOST_MARKED_LINES)
    return { ours: [{ text: ours }], theirs: [{ text: theirs }] };
  const lines = parseDiff(`@@ -1 +1 @@\n${signed("-", ours)}${signed("+", theirs)}`);
  const side = (kind: DiffLine["kind"]): Span[] =>
    lines
      .filter((it) => it.kind === kind)
      .flatMap(({ text, changed }) => markSpans([{ text: `${text}\n` }], changed));
  return { ours: side("removed"), theirs: side("added") };
});

function choose(take: Answer["take"]): void {
  const { take: before = "both", text } = answer.value ?? {};
  const start = before === "ours" || before === "theirs" ? conflict[before] : conflict.ours + conflict.theirs;
  answer.value = { take, text: take === "text" ? (text ?? start) : text };
}
</script>

<template>
  <ConflictFrame :title="`Conflict at line ${line}`" :settled="!!answer">
    <div class="grid grid-cols-2 gap-2">
      <Choice
        v-for="side in ['ours', 'theirs'] as const"
        :key="side"
        :group
        :label="names[side]"
        :checked="answer?.take === side"
        class="col-span-2 desk:col-span-1"
        @choose="choose(side)"
      >
        <span
          v-if="conflict[side]"
          class="mt-1.5 block font-mono text-code whitespace-pre-wrap text-ink [--mark:var(--warn-mark)]"
          ><Spans :spans="spans[side]"
        /></span>
        <span v-else class="mt-1.5 block italic">No lines here</span>
      </Choice>
      <Choice :group label="Keep both" :checked="answer?.take === 'both'" @choose="choose('both')" />
      <Choice :group label="Write my own" :checked="answer?.take === 'text'" @choose="choose('text')" />
    </div>
    <Field
      v-if="answer?.take === 'text'"
      :model-value="answer.text ?? ''"
      label="Merged text"
      hide-label
      multiline
      :rows="Math.min(MOST_EDITOR_ROWS, linesOf(answer.text ?? '').length + 2)"
      spellcheck="false"
      autocapitalize="off"
      class="field-sizing-content max-h-96 min-h-20 font-mono"
      @update:model-value="answer = { take: 'text', text: $event }"
    />
    <details v-if="conflict.base" class="-mb-3 text-sm text-soft desk:-mb-1.5">
      <summary class="py-3 desk:py-1.5">{{ names.base ?? "Before either change" }}</summary>
      <pre class="pb-3 font-mono text-code wrap-anywhere whitespace-pre-wrap">{{ conflict.base }}</pre>
    </details>
  </ConflictFrame>
</template>
