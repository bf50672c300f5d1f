<script setup lang="ts">
import { computed, shallowRef, watch } from "vue";
import { useRoute } from "vue-router";
import { useComposer } from "@/shell/composer";
import type { PanelProps } from "@/shell/panels";
import { findComputer } from "@/state/computers";
import FileView from "./FileView.vue";
import FolderView from "./FolderView.vue";
import { absolute } from "./locations";
import TransferRow from "./TransferRow.vue";
import { transfers } from "./transfers";

const props = defineProps<PanelProps>();
const { link } = findComputer(props.serverId)!;
const route = useRoute();
const composer = useComposer(props);

const pathIn = (value: unknown): string | null =>
  typeof value === "string" && value ? absolute(props.workspace, value) : null;
const file = computed(() => pathIn(route.query.file));
const folder = computed(() => pathIn(route.query.folder) ?? props.workspace);
const line = computed(() =>
  /^[1-9]\d*$/.test(`${route.query.line}`) ? Number(route.query.line) : undefined,
);
/** Kept here, so that Back from a found file returns to the matches. */
const query = shallowRef("");
const ours = computed(() => transfers.filter((transfer) => transfer.link === link));

watch(folder, () => (query.value = ""));
</script>

<template>
  <div class="flex min-h-0 flex-1 flex-col">
    <FileView v-if="file" :key="file" :link :path="file" :line :workspace @mention="composer.mention" />
    <FolderView v-else v-model:query="query" :link :path="folder" :workspace @mention="composer.mention" />
    <ul
      v-if="ours.length > 0"
      aria-label="Transfers"
      class="max-h-2/5 flex-none divide-y overflow-y-auto border-t bg-side pb-[env(safe-area-inset-bottom)]"
    >
      <TransferRow v-for="transfer in ours" :key="transfer.id" :transfer />
    </ul>
  </div>
</template>
