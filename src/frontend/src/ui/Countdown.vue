<script setup lang="ts">
import { useClock } from "./clock";
import { formatDuration } from "./format";

defineProps<{ until: number }>();
const now = useClock();
</script>

<template>
  <span class="tabular-nums">{{ formatDuration(Math.max(1000, until - now)) }}</span>
</template>
