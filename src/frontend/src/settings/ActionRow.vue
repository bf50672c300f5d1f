<script setup lang="ts">
import type { Component } from "vue";

defineProps<{ icon: Component; danger?: boolean }>();
</script>

<template>
  <button
    aria-haspopup="dialog"
    class="flex min-h-12 w-full items-center gap-2 px-3.5 font-medium hover:bg-hover desk:min-h-11 desk:text-sm"
    :class="danger ? 'text-bad' : 'text-accent'"
  >
    <component :is="icon" :size="16" /><slot />
  </button>
</template>
