<!-- A file that must be taken whole from one side. -->
<script setup lang="ts">
import { useId } from "vue";
import type { MergeFile, MergeVersion } from "@/generated/protocol";
import Choice from "@/ui/Choice.vue";
import { formatBytes } from "@/ui/format";
import ConflictFrame from "./ConflictFrame.vue";
import type { Answer } from "./settlement";
import type { SideNames } from "./sides";

defineProps<{ file: MergeFile; names: SideNames }>();
const answer = defineModel<Answer>();
const group = useId();

function describe(version: MergeVersion | null): string {
  if (!version) return "The file is deleted.";
  return version.mode === "link" ? "The file is a link." : `The file stays, ${formatBytes(version.size)}.`;
}
</script>

<template>
  <ConflictFrame
    :title="file.ours && file.theirs ? 'Both changed this file' : 'Changed and deleted'"
    :settled="!!answer"
    class="-my-px"
  >
    <div class="grid gap-2 desk:grid-cols-2">
      <Choice
        v-for="side in ['ours', 'theirs'] as const"
        :key="side"
        :group
        :label="names[side]"
        :checked="answer?.take === side"
        @choose="answer = { take: side }"
      >
        <span class="block pl-6">{{ describe(file[side]) }}</span>
      </Choice>
    </div>
    <p v-if="file.chunks.length" class="text-xs text-soft">
      Below is what “{{ names.theirs }}” would change.
    </p>
  </ConflictFrame>
</template>
