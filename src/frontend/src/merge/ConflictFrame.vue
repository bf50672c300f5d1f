<script setup lang="ts">
import { Check, GitMerge } from "@lucide/vue";

defineProps<{ title: string; settled: boolean }>();
</script>

<template>
  <div
    role="group"
    :aria-label="title"
    :data-open-conflict="settled ? undefined : ''"
    class="flex scroll-mt-24 flex-col gap-2 border-y px-4 py-3 desk:px-3"
    :class="settled ? 'bg-sunken' : 'border-warn/30 bg-warn-wash'"
  >
    <p class="flex items-center gap-1.5 text-sm font-medium" :class="settled ? 'text-soft' : 'text-warn'">
      <component :is="settled ? Check : GitMerge" :size="16" />{{ title }}
    </p>
    <slot />
  </div>
</template>
