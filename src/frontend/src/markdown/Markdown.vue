<script setup lang="ts">
import { computed } from "vue";
import { MarkdownPiece } from "./MarkdownPiece";
import { Pieces } from "./pieces";

const { text } = defineProps<{ text: string; streaming?: boolean }>();
const pieces = new Pieces();
const all = computed(() => pieces.update(text));
</script>

<template>
  <div class="prose *:first:mt-0">
    <MarkdownPiece
      v-for="piece in all"
      :key="piece.start"
      :piece
      :pieces
      :streaming="streaming && piece === all.at(-1)"
    />
  </div>
</template>
