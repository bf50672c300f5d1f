<script setup lang="ts">
import type { Component } from "vue";

const { tone = "info" } = defineProps<{ tone?: "info" | "warning" | "error"; icon: Component }>();

const TONES = {
  info: { box: "bg-sunken", icon: "text-faint" },
  warning: { box: "bg-warn-wash", icon: "text-warn" },
  error: { box: "bg-bad-wash", icon: "text-bad" },
};
</script>

<template>
  <div
    :role="tone === 'error' ? 'alert' : 'status'"
    class="flex flex-none items-start gap-2.5 rounded-xl py-1 pr-1 pl-3 text-sm"
    :class="TONES[tone].box"
  >
    <component :is="icon" :size="16" class="mt-3.5 desk:mt-2" :class="TONES[tone].icon" />
    <div class="min-w-0 flex-1 py-3 pr-1 wrap-anywhere desk:py-1.5"><slot /></div>
    <slot name="action" />
  </div>
</template>
