<!-- The five states differ in shape as well as in colour. -->
<script setup lang="ts">
import { X } from "@lucide/vue";
import type { Attention } from "@/generated/protocol";
import Spinner from "@/ui/Spinner.vue";
import { STATES } from "./states";

defineProps<{ attention: Attention }>();
</script>

<template>
  <span role="img" :aria-label="STATES[attention].label" class="grid size-4 flex-none place-items-center">
    <span
      v-if="attention === 'needsYou'"
      class="size-2 rotate-45 rounded-[1.5px] bg-signal ring-3 ring-signal/25"
    />
    <Spinner v-else-if="attention === 'working'" class="text-accent" />
    <span v-else-if="attention === 'done'" class="size-2 rounded-full bg-accent" />
    <X v-else-if="attention === 'failed'" :size="14" class="stroke-3 text-bad" />
    <span v-else class="size-1 rounded-full bg-edge" />
  </span>
</template>
