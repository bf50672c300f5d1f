<script setup lang="ts">
import { CircleAlert, CircleStop, RotateCw, Scissors } from "@lucide/vue";
import { formatProviderError } from "@/ui/format";
import Rail from "./Rail.vue";
import type { RowOf } from "./summary";

defineProps<{ row: RowOf<"step"> }>();
</script>

<template>
  <Rail v-if="row.outcome === 'retried'">
    <template #knot><RotateCw :size="14" /></template>
    <p class="flex h-9 items-center gap-2 text-sm desk:h-7" :title="row.text">
      <span class="font-medium text-soft">Retried</span
      ><span class="truncate text-faint">{{ formatProviderError(row.text) }}</span>
    </p>
  </Rail>
  <div v-else-if="row.outcome === 'failed'" class="mt-3 flex gap-3 text-sm">
    <CircleAlert :size="16" class="mt-0.5 text-bad" />
    <div class="min-w-0">
      <p class="font-medium text-bad">The model did not answer</p>
      <p :title="row.text" class="mt-0.5 wrap-anywhere whitespace-pre-wrap text-soft">
        {{ formatProviderError(row.text) }}
      </p>
    </div>
  </div>
  <p v-else class="mt-3 flex items-center gap-3 text-sm text-faint">
    <component :is="row.outcome === 'stopped' ? CircleStop : Scissors" :size="16" />
    {{ row.outcome === "stopped" ? "Stopped" : "Cut short at the model's output limit" }}
  </p>
</template>
