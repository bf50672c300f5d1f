<script setup lang="ts">
import { computed } from "vue";
import { useRoute } from "vue-router";
import type { ReviewScope } from "@/generated/protocol";
import type { PanelProps } from "@/shell/panels";
import BlameView from "./BlameView.vue";
import ChangesView from "./ChangesView.vue";
import { useProgress } from "./progress";
import UndoView from "./UndoView.vue";

const { chatId } = defineProps<PanelProps>();
const route = useRoute();
const { latest } = useProgress();

const path = computed(() => (typeof route.query.path === "string" ? route.query.path : undefined));
/** Null for the latest turn while none has changed a file. */
const scope = computed<ReviewScope | null>((before) => {
  const step = Number(route.query.step) || latest.value;
  let now: ReviewScope | null = step ? { of: "step", step } : null;
  if (route.query.scope === "chat") now = { of: "chat", chatId };
  if (route.query.scope === "workingTree") now = { of: "workingTree" };
  return JSON.stringify(now) === JSON.stringify(before) ? (before ?? null) : now;
});
</script>

<template>
  <div class="flex min-h-0 flex-1 flex-col">
    <BlameView v-if="route.query.view === 'blame' && path" :workspace :path />
    <UndoView
      v-else-if="route.query.view === 'undo' && scope"
      :key="route.fullPath"
      :workspace
      :scope
      :path
    />
    <ChangesView v-else :workspace :scope :path />
  </div>
</template>
