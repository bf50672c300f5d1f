<!-- A message whose `literals` are set as code, as the daemon's hints have them. -->
<script setup lang="ts">
defineProps<{ text: string }>();
</script>

<template>
  <template v-for="(part, index) in text.split(/`([^`]+)`/)" :key="index">
    <code v-if="index % 2" class="rounded-sm bg-hover px-1 text-[0.9em]">{{ part }}</code>
    <template v-else>{{ part }}</template>
  </template>
</template>
