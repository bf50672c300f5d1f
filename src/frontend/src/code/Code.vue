<script setup lang="ts">
import { computed } from "vue";
import CodeChunk from "./CodeChunk.vue";
import { grammarName } from "./languages";

const {
  code,
  language = "",
  path = "",
} = defineProps<{
  code: string;
  /** A fence's label; else the grammar follows from `path`. */
  language?: string;
  path?: string;
  numbered?: boolean;
}>();

const CHUNK_LINES = 80;

const lines = computed(() => code.replace(/\r?\n$/, "").split(/\r?\n/));
const chunks = computed(() =>
  Array.from({ length: Math.ceil(lines.value.length / CHUNK_LINES) }, (_, index) =>
    lines.value.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES).join("\n"),
  ),
);
const grammar = computed(() => grammarName(language || path));
</script>

<template>
  <div tabindex="0" class="overflow-x-auto font-mono text-code">
    <div class="flex w-max min-w-full">
      <pre v-if="numbered" aria-hidden="true" class="pl-3 text-right text-faint select-none">{{
        lines.map((_, index) => index + 1).join("\n")
      }}</pre>
      <pre
        class="flex-1 px-3.5"
      ><code><CodeChunk v-for="(chunk, index) in chunks" :key="index" :code="chunk" :grammar :context="chunks[index - 1] ?? ''" /></code></pre>
    </div>
  </div>
</template>
