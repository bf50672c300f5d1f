<!-- A run of diff lines. Off screen it is an empty box of its last height. -->
<script setup lang="ts">
import { useElementVisibility } from "@vueuse/core";
import { computed, shallowRef, useTemplateRef, watch } from "vue";
import { spansOf, useHighlight } from "./highlight";
import { Spans } from "./Spans";
import { markSpans, type DiffLine } from "./unified-diff";

const { lines, grammar, eager } = defineProps<{
  lines: DiffLine[];
  grammar: string;
  eager: boolean;
  lineAction?: string;
}>();
defineSlots<{ after?(props: { line: DiffLine }): unknown }>();
defineEmits<{ line: [line: DiffLine] }>();

const NUMBER = "min-w-6 flex-none pl-1 text-right text-faint select-none desk:min-w-9";
const LOOKS = {
  same: { sign: "", row: "" },
  added: { sign: "+", row: "bg-good-wash [--mark:var(--good-mark)] [--sign:var(--good)]" },
  removed: { sign: "−", row: "bg-bad-wash [--mark:var(--bad-mark)] [--sign:var(--bad)]" },
  gap: { sign: "⋯", row: "bg-hover" },
};

/** A wrapped line goes on a little further in than it began, so that the code keeps its shape. */
const hangOf = ({ text }: DiffLine): string => `${Math.min(text.search(/[^ ]|$/), 12) + 2}ch`;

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
        <button
          v-if="lineAction && line.number"
          :aria-label="`${lineAction} ${line.kind === 'removed' ? 'removed ' : ''}line ${line.number}`"
          :class="NUMBER"
          class="self-start hover:text-accent"
        >
          {{ line.number }}
        </button>
        <span v-else :class="NUMBER">{{ line.number }}</span>
        <span class="w-4 flex-none text-center desk:w-5 text-(--sign) select-none">{{
          LOOKS[line.kind].sign
        }}</span>
        <span
          class="min-w-0 flex-1 pr-2 pl-(--hang) -indent-(--hang) wrap-anywhere whitespace-pre-wrap"
          :style="{ '--hang': hangOf(line) }"
          ><Spans :spans="markSpans(spans[index] ?? [], line.changed)"
        /></span>
      </div>
      <slot name="after" :line />
    </template>
  </div>
</template>
