<script setup lang="ts">
import { ChevronDown } from "@lucide/vue";

defineProps<{ label: string; options: Array<{ value: string; label: string }> }>();
const value = defineModel<string>({ required: true });
</script>

<template>
  <div class="relative flex min-w-0 items-center">
    <select v-model="value" :aria-label="label" class="input appearance-none truncate pr-8">
      <option v-for="option in options" :key="option.value" :value="option.value">{{ option.label }}</option>
    </select>
    <ChevronDown :size="16" class="pointer-events-none absolute right-2.5 text-faint" />
  </div>
</template>
