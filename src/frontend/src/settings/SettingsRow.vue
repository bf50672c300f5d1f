<!-- A setting and its control. With `opens`, all of the row is a button that shows `value`. -->
<script setup lang="ts">
import { ChevronRight } from "@lucide/vue";

defineProps<{ label: string; detail?: string; value?: string; opens?: boolean }>();
</script>

<template>
  <component
    :is="opens ? 'button' : 'div'"
    :aria-haspopup="opens ? 'dialog' : undefined"
    class="flex min-h-12 w-full items-center gap-3 py-1 pl-3.5 text-left desk:min-h-11 desk:text-sm"
    :class="[opens && 'hover:bg-hover', $slots.default ? 'pr-1.5' : 'pr-3.5']"
  >
    <span class="py-1.5" :class="value ? 'flex-none' : 'min-w-0 flex-1'">
      <span class="block truncate" :class="{ 'font-medium': detail || $slots.detail }">{{ label }}</span>
      <span v-if="detail || $slots.detail" class="dotted block text-[0.8125rem]/5 text-faint">
        <slot name="detail">{{ detail }}</slot>
      </span>
    </span>
    <span v-if="value" class="dotted min-w-0 flex-1 py-1.5 text-right wrap-anywhere text-soft tabular-nums">
      {{ value }}
    </span>
    <slot />
    <ChevronRight v-if="opens" :size="16" class="-mr-1 -ml-1.5 text-faint" />
  </component>
</template>
