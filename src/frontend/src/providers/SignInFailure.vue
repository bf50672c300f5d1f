<script setup lang="ts">
import { TriangleAlert } from "@lucide/vue";
import { computed } from "vue";
import type { Failure } from "@/link/errors";
import Callout from "@/ui/Callout.vue";
import Literals from "@/ui/Literals.vue";

const { failure } = defineProps<{ failure: Failure }>();
/** Pi follows its sentence with the whole request, as `name=value` pairs. */
const parts = computed(() => failure.message.split(/(?<=\.) (?=\w+=)/));
</script>

<template>
  <Callout tone="error" :icon="TriangleAlert">
    <p class="font-medium"><Literals :text="parts[0] ?? ''" /></p>
    <p v-if="failure.hint" class="text-soft"><Literals :text="failure.hint" /></p>
    <details v-if="parts.length > 1" class="text-soft">
      <summary class="-mb-2 py-3 desk:mb-0 desk:py-1.5">Details</summary>
      <code class="text-code">{{ parts.slice(1).join(" ") }}</code>
    </details>
  </Callout>
</template>
