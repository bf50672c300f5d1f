<!-- Says why not all of Pi's changes can be undone. -->
<script setup lang="ts">
import { History, X } from "@lucide/vue";
import { useSessionStorage } from "@vueuse/core";
import Callout from "@/ui/Callout.vue";
import IconButton from "@/ui/IconButton.vue";
import Literals from "@/ui/Literals.vue";
import { useProgress } from "./progress";

const { chat, notice } = useProgress();
const dismissed = useSessionStorage(`record-notice:${chat.id}`, "", { writeDefaults: false });
</script>

<template>
  <Callout v-if="notice && notice !== dismissed" :icon="History">
    <Literals :text="notice" />
    <template #action><IconButton :icon="X" label="Dismiss" @click="dismissed = notice" /></template>
  </Callout>
</template>
