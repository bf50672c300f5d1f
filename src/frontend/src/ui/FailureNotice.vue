<!-- A failure beside the form that caused it. -->
<script setup lang="ts">
import { TriangleAlert } from "@lucide/vue";
import type { Failure } from "@/link/errors";
import Callout from "./Callout.vue";
import Literals from "./Literals.vue";

defineProps<{ failure: Failure }>();
</script>

<template>
  <Callout tone="error" :icon="TriangleAlert">
    <p><Literals :text="failure.message" /></p>
    <p v-if="failure.hint" class="text-soft"><Literals :text="failure.hint" /></p>
  </Callout>
</template>
