<script setup lang="ts">
import { ArrowLeft } from "@lucide/vue";
import IconButton from "@/ui/IconButton.vue";

defineEmits<{ back: [] }>();
</script>

<template>
  <div class="flex h-11 flex-none items-center gap-1 border-b pr-4 pl-1 desk:h-10 desk:pl-2">
    <IconButton :icon="ArrowLeft" label="Go back" @click="$emit('back')" />
    <h2 class="flex min-w-0 flex-1 text-sm font-semibold"><slot /></h2>
  </div>
</template>
