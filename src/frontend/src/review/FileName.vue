<!-- A path whose folders give way before its name does, with what became of the file. -->
<script setup lang="ts">
import { computed } from "vue";
import type { ChangeKind } from "@/generated/protocol";

const { path, kind = "modified" } = defineProps<{ path: string; kind?: ChangeKind; isUncertain?: boolean }>();

const NOTES = { added: "new", deleted: "deleted", modified: "" };
const nameStart = computed(() => path.lastIndexOf("/") + 1);
</script>

<template>
  <span class="flex min-w-0 flex-1 items-baseline gap-2 font-normal" :title="path">
    <span class="flex min-w-0 font-mono text-code">
      <span v-if="nameStart" class="truncate text-faint">{{ path.slice(0, nameStart) }}</span>
      <span class="max-w-full flex-none truncate">{{ path.slice(nameStart) }}</span>
    </span>
    <span v-if="NOTES[kind]" class="flex-none text-xs text-faint">{{ NOTES[kind] }}</span>
    <span v-if="isUncertain" class="flex-none text-xs font-medium text-warn">uncertain</span>
  </span>
</template>
