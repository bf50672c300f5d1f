<!-- A text file of any length: only the lines near the viewport are drawn, and more is read as they near. -->
<script setup lang="ts">
import { computed, nextTick, onMounted, useTemplateRef, watch } from "vue";
import { grammarName } from "@/code/languages";
import { formatBytes } from "@/ui/format";
import VirtualList from "@/ui/VirtualList.vue";
import type { FileText } from "./contents";
import SourceChunk from "./SourceChunk.vue";

const { text, line = undefined } = defineProps<{ text: FileText; line?: number }>();
const emit = defineEmits<{ failed: [error: unknown] }>();

const CHUNK_LINES = 40;
const LINE_PIXELS = 20;

const root = useTemplateRef("root");
const list = useTemplateRef("list");
const lines = computed(() => text.lines.value);
const chunks = computed(() =>
  Array.from({ length: Math.ceil(lines.value.length / CHUNK_LINES) }, (_, index) => ({
    key: `${index}`,
    start: index * CHUNK_LINES,
  })),
);
const readTo = (count: number): Promise<void> => text.readTo(count).catch((error) => emit("failed", error));

async function goToLine(): Promise<void> {
  if (!line) return readTo(1);
  await readTo(line + CHUNK_LINES);
  await nextTick();
  const target = Math.min(line, lines.value.length);
  const key = `${Math.floor((target - 1) / CHUNK_LINES)}`;
  list.value?.scrollToKey(key);
  // Lines wrap, so the target's place in its chunk is known only once that is drawn.
  await nextTick();
  const row = root.value?.querySelector<HTMLElement>(`[data-line="${target}"]`);
  if (!root.value || !row?.parentElement) return;
  const below = row.getBoundingClientRect().top - row.parentElement.getBoundingClientRect().top;
  list.value?.scrollToKey(key, root.value.clientHeight / 3 - below);
}

onMounted(goToLine);
watch(() => line, goToLine);
</script>

<template>
  <div ref="root" class="flex min-h-0 flex-1 flex-col">
    <VirtualList
      ref="list"
      v-slot="{ item: { start } }"
      role="region"
      aria-label="File contents"
      tabindex="0"
      :items="chunks"
      :estimate="({ start }) => Math.min(CHUNK_LINES, lines.length - start) * LINE_PIXELS"
      class="min-h-0 flex-1 border-t-8 border-transparent font-mono text-code"
      :style="{ '--gutter': `${Math.max(2, `${lines.length}`.length)}ch` }"
      @near-end="readTo(lines.length + 1)"
    >
      <SourceChunk
        :lines="lines.slice(start, start + CHUNK_LINES)"
        :before="lines.slice(Math.max(0, start - 2 * CHUNK_LINES), start)"
        :first="start + 1"
        :grammar="grammarName(text.file.path)"
        :marked="line"
      />
    </VirtualList>
    <p v-if="!text.isWhole" class="pb-safe flex-none border-t px-3.5 pt-2 text-xs text-faint">
      The first {{ formatBytes(text.bytesRead.value) }} of {{ formatBytes(text.file.size) }}.
      {{ text.hasMore ? "More loads as you scroll." : "Download it to see the rest." }}
    </p>
  </div>
</template>
