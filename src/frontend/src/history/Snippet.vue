<script setup lang="ts">
import type { SnippetPart } from "@/generated/protocol";

defineProps<{ parts: SnippetPart[] }>();
</script>

<template>
  <span dir="auto">
    <template v-for="(part, index) in parts" :key="index">
      <mark v-if="part.matched" class="rounded-[3px] bg-accent/20 font-semibold text-ink">{{
        part.text
      }}</mark>
      <template v-else>{{ part.text }}</template>
    </template>
  </span>
</template>
