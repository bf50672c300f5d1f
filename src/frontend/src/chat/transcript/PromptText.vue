<!-- A prompt heads its turn. It is shown as it was typed. -->
<script setup lang="ts">
import { ChevronRight, CornerDownRight } from "@lucide/vue";
import { computed } from "vue";
import type { Blob as BlobRef } from "@/generated/protocol";
import { useRowContext } from "./context";
import { useWholeText } from "./whole-text";

const { id, text, more } = defineProps<{ id: string; text: string; more?: BlobRef; steer?: boolean }>();
const { toggled } = useRowContext();

const SHOWN_LINES = 10;
const SHOWN_CHARACTERS = 700;

const open = computed(() => toggled.get(id) ?? false);
const whole = useWholeText(() => open.value && more);
const start = computed(() => text.slice(0, SHOWN_CHARACTERS).split("\n").slice(0, SHOWN_LINES).join("\n"));
const isLong = computed(() => start.value.length < text.trimEnd().length);
</script>

<template>
  <div class="flex gap-3 desk:text-[0.96875rem]">
    <span
      class="mt-[0.2rem] grid size-[1.125rem] flex-none place-items-center rounded-[0.3rem] -mx-px"
      :class="steer ? 'text-accent' : 'bg-accent text-on-accent'"
    >
      <component
        :is="steer ? CornerDownRight : ChevronRight"
        :size="steer ? 16 : 13"
        :class="{ 'stroke-3': !steer }"
      />
    </span>
    <div class="min-w-0 flex-1">
      <span class="sr-only">{{ steer ? "You steered:" : "You:" }}</span>
      <p data-prompt class="leading-normal font-[560] wrap-anywhere whitespace-pre-wrap">
        {{ open || !isLong ? (whole ?? text) : `${start}…` }}
      </p>
      <button
        v-if="isLong"
        :aria-expanded="open"
        class="min-h-9 text-sm font-medium text-accent desk:min-h-7"
        @click="toggled.set(id, !open)"
      >
        {{ open ? "Show less" : "Show all" }}
      </button>
      <slot />
    </div>
  </div>
</template>
