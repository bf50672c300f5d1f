<!-- A run of diff lines. Off screen it is an empty box of its last height. -->
<script setup lang="ts">
import { useElementVisibility } from "@vueuse/core";
import { computed, shallowRef, useTemplateRef, watch } from "vue";
import { spansOf, useHighlight } from "./highlight";
import { Spans } from "./Spans";
import { markSpans, type DiffLine } from "./unified-diff";

const { lines, grammar, eager } = defineProps<{ lines: DiffLine[]; grammar: string; eager: boolean }>();
defineSlots<{ after?(props: { line: DiffLine }): unknown }>();
defineEmits<{ line: [line: DiffLine] }>();

const LOOKS = {
  same: { sign: "", row: "" },
  added: { sign: "+", row: "bg-good-wash [--mark:var(--good-mark)] [--sign:var(--good)]" },
  removed: { sign: "−", row: "bg-bad-wash [--mark:var(--bad-mark)] [--sign:var(--bad)]" },
  gap: { sign: "⋯", row: "bg-hover" },
};

const chunk = useTemplateRef("chunk");
const visible = useElementVisibility(chunk);
const height = shallowRef(`${lines.length}lh`);
watch(visible, (shown) => shown || (height.value = `${chunk.value?.getBoundingClientRect().height}px`));

const code = computed(() => lines.map(({ text }) => text).join("\n"));
const highlighted = useHighlight(() => (visible.value ? { code: code.value, grammar } : null));
const spans = computed(() => spansOf(code.value, highlighted.value));
</script>

<template>
  <div ref="chunk" :style="visible || eager ? undefined : { height }">
    <template v-for="(line, index) in visible || eager ? lines : []" :key="index">
      <div class="flex" :class="LOOKS[line.kind].row" :data-change="line.kind" @click="$emit('line', line)">
        <span class="min-w-9 flex-none pl-1.5 text-right text-faint select-none">{{ line.number }}</span>
        <span class="w-5 flex-none text-center text-(--sign) select-none">{{ LOOKS[line.kind].sign }}</span>
        <span class="min-w-0 flex-1 pr-2 wrap-anywhere whitespace-pre-wrap"
          ><Spans :spans="markSpans(spans[index] ?? [], line.changed)"
        /></span>
      </div>
      <slot name="after" :line />
    </template>
  </div>
</template>
