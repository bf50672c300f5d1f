<!-- A run of lines. Off screen it is one text node, which keeps the DOM of a long file small. -->
<script setup lang="ts">
import { useElementVisibility } from "@vueuse/core";
import { computed, useTemplateRef } from "vue";
import { spansOf, useHighlight } from "./highlight";
import { Spans } from "./Spans";

const { code, grammar, context } = defineProps<{ code: string; grammar: string; context: string }>();
const visible = useElementVisibility(useTemplateRef("chunk"));
const highlighted = useHighlight(() => (visible.value ? { code, grammar, context } : null));
const spans = computed(() =>
  spansOf(code, visible.value ? highlighted.value : null).flatMap((line) => [...line, { text: "\n" }]),
);
</script>

<template>
  <span ref="chunk" class="block"
    ><Spans v-if="visible && highlighted" :spans /><template v-else>{{ `${code}\n` }}</template></span
  >
</template>
