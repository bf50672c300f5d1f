<!-- The terminal as plain text, which a phone's own handles can select and a screen reader can walk. -->
<script setup lang="ts">
import { Copy, MessageSquareShare } from "@lucide/vue";
import { useTextSelection } from "@vueuse/core";
import { computed, onMounted, useTemplateRef } from "vue";
import Button from "@/ui/Button.vue";

export interface Still {
  above: string;
  shown: string;
  below: string;
}

const { still } = defineProps<{ still: Still }>();
const emit = defineEmits<{ copy: [text: string]; send: [text: string]; close: [] }>();
const PADDING_PIXELS = 8;
const scroller = useTemplateRef("scroller");
const shown = useTemplateRef("shown");
const { text: selected } = useTextSelection();
const chosen = computed(() => selected.value || still.shown.trimEnd());

onMounted(() => {
  scroller.value?.focus();
  scroller.value?.scrollTo({ top: (shown.value?.offsetTop ?? 0) - PADDING_PIXELS });
});
</script>

<template>
  <div class="absolute inset-0 z-20 flex flex-col bg-page" @keydown.esc.stop="emit('close')">
    <pre
      ref="scroller"
      role="region"
      aria-label="Terminal text"
      tabindex="0"
      class="relative min-h-0 flex-1 overflow-y-auto overscroll-contain px-3 py-2 font-mono text-code break-all whitespace-pre-wrap outline-none">{{ still.above }}<span ref="shown">{{ still.shown }}</span>{{ still.below }}</pre>
    <div class="pb-safe flex-none border-t bg-side px-3 pt-2 select-none" @mousedown.prevent>
      <p class="mb-2 text-xs text-faint">
        {{ selected ? "Takes what you selected." : "Select some text, or take all that was on screen." }}
      </p>
      <div class="flex gap-2">
        <Button :icon="Copy" @click="emit('copy', chosen)">Copy</Button>
        <Button :icon="MessageSquareShare" @click="emit('send', chosen)">Send to chat</Button>
        <Button class="ml-auto" variant="quiet" @click="emit('close')">Done</Button>
      </div>
    </div>
  </div>
</template>
