<!-- Stands for the part of an answer that has not been fetched, and asks for it on sight. -->
<script setup lang="ts">
import { useTemplateRef, watch } from "vue";
import type { Row } from "@/generated/protocol";
import Loading from "@/ui/Loading.vue";
import { useSeen } from "@/ui/sight";
import { useWholeText } from "./whole-text";

const { row } = defineProps<{ row: Row }>();
const emit = defineEmits<{ loaded: [text: string] }>();
const seen = useSeen(useTemplateRef("line"));

watch(
  useWholeText(() => seen.value && row.more),
  (text) => text && emit("loaded", text),
);
</script>

<template>
  <div ref="line"><Loading label="Loading the rest" /></div>
</template>
