<script setup lang="ts">
import Spinner from "./Spinner.vue";

const { label = "Loading" } = defineProps<{ label?: string }>();
</script>

<template>
  <p role="status" class="appear-late m-auto flex items-center justify-center gap-2 p-6 text-sm text-faint">
    <Spinner />{{ label }}
  </p>
</template>
