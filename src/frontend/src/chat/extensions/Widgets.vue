<script setup lang="ts">
import { Ansi } from "@/code/Ansi";
import type { Widget } from "@/generated/protocol";

defineProps<{ widgets: Widget[] }>();
</script>

<template>
  <pre
    v-for="widget in widgets"
    :key="widget.key"
    role="group"
    :aria-label="widget.key"
    tabindex="0"
    class="max-h-[20vh] flex-none overflow-auto px-3 font-mono text-code text-soft"
  ><Ansi :text="widget.lines.join('\n')" /></pre>
</template>
