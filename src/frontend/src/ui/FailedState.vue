<script setup lang="ts">
import { TriangleAlert } from "@lucide/vue";
import { computed } from "vue";
import Button from "./Button.vue";
import EmptyState from "./EmptyState.vue";
import { Failure } from "@/link/errors";

const { error } = defineProps<{ error: unknown; retry?: () => unknown }>();
const failure = computed(() => Failure.from(error));
</script>

<template>
  <EmptyState failed :icon="TriangleAlert" :title="failure.message" :hint="failure.hint">
    <Button v-if="retry" @click="retry()">Try again</Button>
    <slot />
  </EmptyState>
</template>
