<script setup lang="ts">
defineProps<{ added: number; removed: number }>();
</script>

<template>
  <span class="flex flex-none gap-1.5 font-mono text-xs font-normal empty:hidden">
    <span v-if="added" class="text-good">+{{ added.toLocaleString("en") }}</span>
    <span v-if="removed" class="text-bad">−{{ removed.toLocaleString("en") }}</span>
  </span>
</template>
