<script setup lang="ts">
import { useClock } from "@/ui/clock";
import { formatDuration } from "@/ui/format";

defineProps<{ since: number }>();
const now = useClock();
</script>

<template>
  <span aria-hidden="true" class="tabular-nums">{{
    now - since < 1000 ? "0 s" : formatDuration(now - since)
  }}</span>
</template>
