<script setup lang="ts">
import { ChevronRight } from "@lucide/vue";
import { onMounted, useTemplateRef, type Component } from "vue";

const { focused } = defineProps<{
  label: string;
  description?: string | null;
  icon?: Component;
  focused?: boolean;
}>();
const button = useTemplateRef("button");

onMounted(() => focused && button.value?.focus());
</script>

<template>
  <button
    ref="button"
    class="flex min-h-12 flex-none items-center gap-3 rounded-xl border border-edge px-3.5 py-2.5 text-left hover:bg-hover disabled:opacity-45 desk:min-h-11 desk:text-sm"
  >
    <component :is="icon" v-if="icon" :size="18" class="text-accent" />
    <span class="min-w-0 flex-1 wrap-anywhere">
      <span class="block font-medium">{{ label }}</span>
      <span v-if="description" class="block text-sm text-faint">{{ description }}</span>
    </span>
    <ChevronRight :size="16" class="text-faint" />
  </button>
</template>
