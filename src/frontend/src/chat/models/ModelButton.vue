<script setup lang="ts">
import { computed, shallowRef } from "vue";
import type { Level, ModelRef } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import { formatCost } from "@/ui/format";
import { lazy } from "@/ui/lazy";
import { levelFor } from "./choices";
import { useModels } from "./offered";

const ModelSheet = lazy(() => import("./ModelSheet.vue"));

const { computer, model, level, contextTokens } = defineProps<{
  computer: Computer;
  model: ModelRef | null;
  level: Level;
  cost?: number | null;
  contextTokens?: number | null;
}>();
const emit = defineEmits<{ model: [model: ModelRef]; level: [level: Level] }>();

const open = shallowRef(false);
const search = shallowRef("");
const models = useModels(computer);
const known = computed(() => models.value.find(model));
const usedLevel = computed(() => levelFor(known.value, level));
const filled = computed(() =>
  contextTokens && known.value ? Math.min(1, contextTokens / known.value.contextWindow) : null,
);

function show(wanted: string): void {
  [search.value, open.value] = [wanted, true];
}

/** Shows the levels, unless the model has the one that is named. */
function chooseLevel(name: string): void {
  const named = known.value?.thinkingLevels.find((offered) => offered === name.toLowerCase());
  if (named) emit("level", named);
  else show("");
}

defineExpose({ show, chooseLevel });
</script>

<template>
  <button
    aria-haspopup="dialog"
    :aria-expanded="open"
    class="flex h-11 min-w-0 items-center gap-2 rounded-lg px-2 text-sm whitespace-nowrap text-faint hover:bg-hover desk:h-8 desk:text-[0.8125rem]"
    @click="show('')"
  >
    <span class="sr-only">Model:</span>
    <span class="truncate font-medium text-soft">{{
      known?.name ?? model?.id ?? (models.reply.value?.models.length === 0 ? "No model" : "Default")
    }}</span>
    <span v-if="usedLevel !== 'off'" class="max-desk:hidden">{{ usedLevel }}</span>
    <span
      v-if="filled !== null"
      role="img"
      :aria-label="`${Math.round(filled * 100)}% of the context used`"
      :title="`${Math.round(filled * 100)}% of the context used`"
      class="size-3.5 flex-none rounded-full bg-[conic-gradient(currentColor_var(--filled),var(--edge)_0)] mask-radial-[transparent_3.5px,black_4.5px]"
      :class="filled > 0.8 ? 'text-warn' : 'text-accent'"
      :style="{ '--filled': `${Math.max(filled * 100, 4)}%` }"
    />
    <span v-if="cost" class="tabular-nums">{{ formatCost(cost) }}</span>
  </button>
  <ModelSheet
    v-if="open"
    v-model:open="open"
    :computer
    :model="known"
    :level="usedLevel"
    :search
    :cost
    :context-tokens
    @model="$emit('model', $event)"
    @level="$emit('level', $event)"
  />
</template>
