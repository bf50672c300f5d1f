<!-- The keys that a phone's keyboard lacks. Pressing one leaves the focus, and so the keyboard, alone. -->
<script setup lang="ts">
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, ClipboardPaste } from "@lucide/vue";
import { onScopeDispose } from "vue";
import type { Arrow } from "./keys";

const ctrl = defineModel<boolean>("ctrl", { required: true });
const emit = defineEmits<{ keys: [keys: string]; arrow: [arrow: Arrow]; paste: [] }>();

const ARROWS = [
  { arrow: "left", label: "Left", icon: ArrowLeft },
  { arrow: "down", label: "Down", icon: ArrowDown },
  { arrow: "up", label: "Up", icon: ArrowUp },
  { arrow: "right", label: "Right", icon: ArrowRight },
] as const;
const KEY = "grid h-11 min-w-0 flex-1 place-items-center rounded-lg text-sm font-medium active:bg-line";
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 60;

let repeating: ReturnType<typeof setTimeout> | undefined;

function hold(arrow: Arrow, delay = REPEAT_AFTER_MS): void {
  release();
  repeating = setTimeout(() => {
    emit("arrow", arrow);
    hold(arrow, REPEAT_EVERY_MS);
  }, delay);
}

const release = (): void => clearTimeout(repeating);
onScopeDispose(release);
</script>

<template>
  <div
    role="group"
    aria-label="Terminal keys"
    class="flex flex-none gap-0.5 border-t bg-side px-1.5 pt-0.5 pb-[max(0.125rem,env(safe-area-inset-bottom))] text-soft select-none"
    @mousedown.prevent
    @contextmenu.prevent
  >
    <button :class="KEY" @click="emit('keys', '\x1b')">Esc</button>
    <button :class="KEY" @click="emit('keys', '\t')">Tab</button>
    <button :class="[KEY, { 'bg-accent text-on-accent': ctrl }]" :aria-pressed="ctrl" @click="ctrl = !ctrl">
      Ctrl
    </button>
    <button
      v-for="{ arrow, label, icon } in ARROWS"
      :key="arrow"
      :class="KEY"
      :aria-label="label"
      @click="emit('arrow', arrow)"
      @pointerdown="hold(arrow)"
      @pointerup="release"
      @pointerleave="release"
      @pointercancel="release"
    >
      <component :is="icon" :size="18" />
    </button>
    <button :class="KEY" aria-label="Paste" @click="emit('paste')"><ClipboardPaste :size="18" /></button>
  </div>
</template>
