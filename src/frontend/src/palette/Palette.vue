<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { shallowRef } from "vue";
import Sheet from "@/ui/Sheet.vue";
import PaletteBox from "./PaletteBox.vue";

const open = shallowRef(false);

// A terminal takes Ctrl+K for its shell, and then has prevented the default.
useEventListener("keydown", (event) => {
  const isWanted = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && isK(event);
  if (!isWanted || event.defaultPrevented) return;
  event.preventDefault();
  open.value = !open.value;
});

/** On a layout without Latin letters, the key is known by its place. */
const isK = ({ key, code }: KeyboardEvent): boolean =>
  /^k$/i.test(key) || (code === "KeyK" && !/^[a-z]$/i.test(key));
</script>

<template>
  <Sheet v-model:open="open" title="Find anything" bare>
    <PaletteBox @done="open = false" />
  </Sheet>
</template>

<style>
.sheet:has(> .palette-field) {
  --sheet-width: 40rem;
}
</style>
