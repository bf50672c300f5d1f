<script setup lang="ts">
import { Lightbulb } from "@lucide/vue";
import { computed } from "vue";
import type { Row } from "@/generated/protocol";
import Spinner from "@/ui/Spinner.vue";
import { useRowContext } from "./context";
import Rail from "./Rail.vue";
import { useWholeText } from "./whole-text";

const { row, streaming } = defineProps<{ row: Row; streaming: boolean }>();
const { toggled } = useRowContext();

const open = computed(() => toggled.get(row.id) ?? false);
const whole = useWholeText(() => open.value && row.more);
/** While it streams, the sentence before the one being written: that holds still long enough to be read. */
const gist = computed(() => {
  const sentences = (streaming ? row.text.slice(-600) : row.text.slice(0, 300))
    .trim()
    .split(/(?<=[.!?])\s+|\n+/);
  return (streaming ? (sentences.at(-2) ?? sentences[0]) : sentences[0])?.replaceAll("**", "");
});
</script>

<template>
  <Rail>
    <template #knot>
      <Spinner v-if="streaming" class="text-accent" />
      <Lightbulb v-else :size="14" />
    </template>
    <button
      :aria-expanded="open"
      class="-mx-1.5 flex h-9 w-[calc(100%+0.75rem)] items-center gap-2 rounded-md px-1.5 text-sm hover:bg-hover desk:h-7"
      @click="toggled.set(row.id, !open)"
    >
      <span class="font-medium text-soft">{{ streaming ? "Thinking" : "Thought" }}</span>
      <span v-if="!open" class="truncate text-faint">{{ gist }}</span>
    </button>
    <p v-if="open" class="pb-2 text-sm/relaxed wrap-anywhere whitespace-pre-wrap text-soft">
      {{ (whole ?? row.text).trim() }}
    </p>
  </Rail>
</template>
