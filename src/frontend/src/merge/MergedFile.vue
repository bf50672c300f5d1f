<script setup lang="ts">
import { computed } from "vue";
import Diff from "@/code/Diff.vue";
import type { MergeFile } from "@/generated/protocol";
import { formatBytes } from "@/ui/format";
import FileConflict from "./FileConflict.vue";
import LineConflict from "./LineConflict.vue";
import { sectionsOf } from "./sections";
import type { Settlement } from "./settlement";
import type { SideNames } from "./sides";

const { file } = defineProps<{ file: MergeFile; settlement: Settlement; names: SideNames }>();

const MODES = { plain: "Not executable", executable: "Executable", link: "Link" };

const sections = computed(() => sectionsOf(file.chunks));
const size = computed(() => (file.theirs ?? file.ours)?.size ?? 0);
const notes = computed(() => {
  const { ours, theirs, contested } = file;
  if (contested) return [];
  if (!theirs) return ["Removed"];
  const mode = theirs.mode === (ours?.mode ?? "plain") ? [] : [MODES[theirs.mode]];
  return ours ? mode : ["New", ...mode];
});
</script>

<template>
  <section :aria-label="file.path" class="overflow-clip border-y desk:rounded-xl desk:border">
    <h2 class="sticky top-0 z-10 flex min-h-10 items-center gap-2 border-b bg-side px-4 py-1.5 desk:px-3">
      <span class="min-w-0 flex-1 font-mono text-code font-medium wrap-anywhere">{{ file.path }}</span>
      <span class="flex-none text-xs text-faint">{{ notes.join(" · ") }}</span>
    </h2>
    <FileConflict
      v-if="file.contested"
      :file
      :names
      :model-value="settlement.answerTo(file.path, 0)"
      @update:model-value="$event && settlement.answer(file.path, 0, $event)"
    />
    <p v-else-if="sections.length === 0 && size > 0" class="px-4 py-3 text-sm text-faint desk:px-3">
      Not text, or too many changes to show · {{ formatBytes(size) }}
    </p>
    <template v-for="(section, index) in sections" :key="index">
      <p v-if="section.kind === 'gap'" class="bg-sunken py-1 pl-4 desk:pl-3 text-xs text-faint">
        {{ section.lines }} unchanged lines
      </p>
      <LineConflict
        v-else-if="section.kind === 'conflict'"
        :conflict="section"
        :line="section.line"
        :names
        :model-value="settlement.answerTo(file.path, section.index)"
        @update:model-value="$event && settlement.answer(file.path, section.index, $event)"
      />
      <div v-else-if="section.kind === 'kept'" class="bg-accent-wash shadow-[inset_2px_0_var(--accent)]">
        <p class="pt-1 pl-4 desk:pl-3 text-xs font-medium text-accent">{{ names.ours }}, kept</p>
        <Diff :diff="section.diff" :path="file.path" />
      </div>
      <Diff v-else :diff="section.diff" :path="file.path" />
    </template>
  </section>
</template>
