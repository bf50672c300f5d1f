<script setup lang="ts">
import { ChevronDown, Puzzle, Unplug } from "@lucide/vue";
import { computed } from "vue";
import Markdown from "@/markdown/Markdown.vue";
import { useRowContext } from "./context";
import type { RowOf } from "./summary";
import { useWholeText } from "./whole-text";

const { row } = defineProps<{ row: RowOf<"notice"> }>();
const { toggled } = useRowContext();

const open = computed(() => row.notice === "extension" || (toggled.get(row.id) ?? false));
const whole = useWholeText(() => open.value && row.more);
</script>

<template>
  <p v-if="row.notice === 'cut'" class="mt-3 flex gap-3 text-sm text-warn">
    <Unplug :size="16" class="mt-0.5" />Cut short: Pi ended during this turn.
  </p>
  <div v-else class="mt-4 text-sm">
    <p v-if="row.notice === 'extension'" class="flex items-center gap-3 font-medium wrap-anywhere text-faint">
      <Puzzle :size="16" />{{ row.title }}
    </p>
    <button
      v-else
      :aria-expanded="open"
      class="flex min-h-9 w-full items-center gap-2 text-faint before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line hover:text-ink"
      @click="toggled.set(row.id, !open)"
    >
      {{ row.notice === "compaction" ? "Earlier messages were compacted" : "Summary of another branch" }}
      <ChevronDown :size="14" :class="{ 'rotate-180': open }" />
    </button>
    <Markdown v-if="open" :text="whole ?? row.text" class="mt-1 pl-7 text-soft" />
  </div>
</template>
