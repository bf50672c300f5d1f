<script setup lang="ts">
import type { Indexing } from "@/generated/protocol";
import Spinner from "@/ui/Spinner.vue";

defineProps<{ indexing: Indexing; consequence: string }>();
</script>

<template>
  <p class="flex items-center gap-2 rounded-lg bg-sunken px-3 py-2 text-sm text-soft">
    <Spinner />
    <span>
      Read {{ indexing.done.toLocaleString() }} of {{ indexing.total.toLocaleString() }} chats so far, so
      {{ consequence }}.
    </span>
  </p>
</template>
