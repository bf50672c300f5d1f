<script setup lang="ts">
import { Check, Copy } from "@lucide/vue";
import { refAutoReset } from "@vueuse/core";
import { copyText } from "./clipboard";
import IconButton from "./IconButton.vue";
import { attempt } from "./toast";

const { text, label = "Copy" } = defineProps<{
  text: string | (() => string | Promise<string>);
  label?: string;
}>();
const copied = refAutoReset(false, 1500);

async function copy(): Promise<void> {
  copied.value = await attempt(async () => copyText(typeof text === "string" ? text : await text()));
}
</script>

<template>
  <IconButton small :icon="copied ? Check : Copy" :label="copied ? 'Copied' : label" @click="copy" />
</template>
