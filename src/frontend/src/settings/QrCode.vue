<script setup lang="ts">
import { encode } from "uqr";
import { computed } from "vue";

const { text } = defineProps<{ text: string; label: string }>();
const code = computed(() => encode(text, { border: 4 }));
const path = computed(() =>
  code.value.data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
);
</script>

<template>
  <svg role="img" :aria-label="label" :viewBox="`0 0 ${code.size} ${code.size}`" class="rounded-xl border">
    <!-- Scanners want dark on light in either theme. -->
    <rect width="100%" height="100%" fill="white" />
    <path :d="path" fill="black" shape-rendering="crispEdges" />
  </svg>
</template>
