<!-- One file's unified diff: wrapped, highlighted, with changed words marked. -->
<script setup lang="ts">
import { computed } from "vue";
import DiffChunk from "./DiffChunk.vue";
import { grammarName } from "./languages";
import { parseDiff, tighten, type DiffLine } from "./unified-diff";

const {
  diff,
  path = null,
  context,
  lineAction = undefined,
} = defineProps<{
  diff: string;
  path?: string | null;
  /** Show only this many unchanged lines around a change. */
  context?: number;
  /** What a click on a line does, such as "Comment on". It makes each line's number a button. */
  lineAction?: string;
}>();
defineSlots<{ after?(props: { line: DiffLine }): unknown }>();
defineEmits<{ line: [line: DiffLine] }>();

const CHUNK_LINES = 40;

const chunks = computed(() => {
  const lines = context === undefined ? parseDiff(diff) : tighten(parseDiff(diff), context);
  return Array.from({ length: Math.ceil(lines.length / CHUNK_LINES) }, (_, index) =>
    lines.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES),
  );
});
</script>

<template>
  <div class="font-mono text-code">
    <DiffChunk
      v-for="(lines, index) in chunks"
      :key="index"
      :lines
      :grammar="grammarName(path ?? '')"
      :line-action
      :eager="index === 0"
      @line="$emit('line', $event)"
    >
      <template #after="{ line }"><slot name="after" :line /></template>
    </DiffChunk>
  </div>
</template>
