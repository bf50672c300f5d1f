<script setup lang="ts">
import { X } from "@lucide/vue";
import type { Draft } from "@/state/draft";
import { imageSource } from "@/state/images";
import Spinner from "@/ui/Spinner.vue";

defineProps<{ draft: Draft; preparing: number }>();
</script>

<template>
  <ul aria-label="Attached images" class="flex gap-2 overflow-x-auto px-3 pt-3">
    <li v-for="(image, index) in draft.images.value" :key="index" class="relative flex-none">
      <img
        :src="imageSource(image)"
        :alt="`Image ${index + 1}`"
        class="size-16 rounded-lg border object-cover"
      />
      <button
        :aria-label="`Remove image ${index + 1}`"
        class="absolute -top-3 -right-2 grid size-11 justify-end p-1.5 desk:size-8"
        @click="draft.removeImage(index)"
      >
        <X :size="18" class="rounded-full bg-ink stroke-3 p-1 text-page" />
      </button>
    </li>
    <li
      v-for="index in preparing"
      :key="`preparing ${index}`"
      class="grid size-16 flex-none place-items-center rounded-lg border text-faint"
    >
      <Spinner /><span class="sr-only">Preparing an image</span>
    </li>
  </ul>
</template>
