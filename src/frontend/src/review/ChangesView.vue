<!-- All changed files of a turn, the chat or the working tree, in one scroll. -->
<script setup lang="ts">
import {
  ChevronsDownUp,
  ChevronsUpDown,
  FileDiff,
  Redo2,
  RotateCw,
  SendHorizontal,
  Undo2,
  X,
} from "@lucide/vue";
import { useDocumentVisibility, useEventListener, watchThrottled } from "@vueuse/core";
import { computed, shallowReactive, shallowRef, useTemplateRef, watch } from "vue";
import { useRouter } from "vue-router";
import { chatEnd } from "@/chat/actions";
import type { ChangedFile, ReviewScope } from "@/generated/protocol";
import { closePanel } from "@/shell/panels";
import Button from "@/ui/Button.vue";
import { counted } from "@/ui/counted";
import EmptyState from "@/ui/EmptyState.vue";
import FailedState from "@/ui/FailedState.vue";
import IconButton from "@/ui/IconButton.vue";
import type { ListHandle } from "@/ui/list-layout";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import SegmentLinks from "@/ui/SegmentLinks.vue";
import { toast } from "@/ui/toast";
import VirtualList from "@/ui/VirtualList.vue";
import { promptOf, useComments } from "./comments";
import FileChanges from "./FileChanges.vue";
import { estimateHeight, startsOpen } from "./heights";
import LineCounts from "./LineCounts.vue";
import { changesLocation, undoLocation } from "./locations";
import { useProgress } from "./progress";
import RepositoryActions from "./RepositoryActions.vue";
import SkippedFiles from "./SkippedFiles.vue";
import { titleOf } from "./words";

const {
  workspace,
  scope,
  path = undefined,
} = defineProps<{
  workspace: string;
  scope: ReviewScope | null;
  path?: string;
}>();
const router = useRouter();
const { chat, revision, notice, failure } = useProgress();
const { link } = chat.computer;
const comments = useComments(chat);

const RELOAD_PACE_MS = 400;
const EMPTY = {
  step: { title: "No files changed", hint: "What Pi changes in a turn shows here." },
  chat: { title: "This chat has changed no files", hint: "All that it changes shows here, turn after turn." },
  workingTree: { title: "Nothing to commit", hint: "The files match the last commit." },
};

const changes = useLoaded(async (signal) =>
  scope
    ? link.query({ type: "review.changes", workspace, scope }, "review.changes", signal)
    : { step: null, files: [], unlisted: 0, skipped: [] },
);
const status = useLoaded((signal) => link.query({ type: "git.status", workspace }, "git.status", signal));
const repository = computed(() => status.value.value?.repository);
const shown = computed(() => scope?.of ?? "step");
/** While Pi works there soon will be changes, and the whole tree is not read again for each. */
const readsTree = computed(
  () => !!repository.value && shown.value !== "workingTree" && chat.state.value?.activity === "idle",
);
const uncommitted = useLoaded(async (signal) => {
  const request = { type: "review.changes", workspace, scope: { of: "workingTree" } } as const;
  return readsTree.value ? link.query(request, "review.changes", signal) : null;
});
const isClean = computed(
  () => (shown.value === "workingTree" ? changes : uncommitted).value.value?.files.length === 0,
);
const step = computed(() => changes.value.value?.step);
const files = computed(() => (changes.value.value?.files ?? []).map((file) => ({ ...file, key: file.path })));
const total = (side: "added" | "removed"): number => files.value.reduce((sum, file) => sum + file[side], 0);

const tabs = computed(() => [
  { id: "step", label: "This turn" },
  { id: "chat", label: "This chat" },
  ...(repository.value || chat.state.value?.branch ? [{ id: "workingTree", label: "Working tree" }] : []),
]);
const SCOPES: Record<string, ReviewScope> = {
  chat: { of: "chat", chatId: chat.id },
  workingTree: { of: "workingTree" },
};

const list = useTemplateRef<ListHandle>("list");
/** Files leave the DOM when they are far away, so their diffs and folds are kept here. */
const diffs = new Map<string, { stamp: string; diff: string | null }>();
const toggled = shallowReactive(new Map<string, boolean>());

const allFolded = shallowRef(false);
const isOpen = (file: ChangedFile): boolean =>
  toggled.get(file.path) ?? (!allFolded.value && startsOpen(file));

function foldAll(): void {
  allFolded.value = !allFolded.value;
  toggled.clear();
}

function reload(): void {
  changes.reload();
  status.reload();
  uncommitted.reload();
}

async function sendComments(): Promise<void> {
  chat.sendMessage({ text: promptOf(comments.written.value), images: [] });
  comments.all.value = {};
  if (document.querySelector("[inert] [role=log]")) await closePanel(router);
  chatEnd.emit();
}

/** Each line is a tab stop, so the button is far from a comment. */
function sendOnControl(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || comments.written.value.length === 0) return;
  event.preventDefault();
  void sendComments();
}

function discardComments(): void {
  const discarded = comments.all.value;
  comments.all.value = {};
  const restore = (): void => void (comments.all.value = { ...discarded, ...comments.all.value });
  toast("Comments discarded", { action: { label: "Undo", run: restore } });
}

watchThrottled(revision, reload, { throttle: RELOAD_PACE_MS });
watch(useDocumentVisibility(), (visibility) => visibility === "visible" && reload());
// An editor beside this window may have saved something.
useEventListener("focus", reload);
watch([list, () => path], () => path && list.value?.scrollToKey(path), { flush: "post" });
watch(
  () => scope,
  () => diffs.clear(),
);
</script>

<template>
  <div class="flex flex-none items-center gap-1 py-1 pr-1 pl-3 desk:py-2 desk:pr-2">
    <SegmentLinks
      label="Scope"
      :choices="tabs"
      :current="shown"
      :to="(id) => changesLocation(SCOPES[id])"
      class="min-w-0 flex-1 desk:flex-none"
    />
    <IconButton class="ml-auto" :icon="RotateCw" label="Reload changes" @click="reload" />
  </div>
  <div
    v-if="files.length > 0"
    class="flex flex-none items-center gap-2 border-b pt-1 pr-3 pb-2 pl-4 desk:pt-0 desk:pl-3.5"
  >
    <div class="min-w-0 flex-1 text-sm">
      <p v-if="step" class="truncate font-medium">{{ titleOf(step) }}</p>
      <p class="flex flex-wrap items-center gap-x-2 text-soft">
        {{ counted(files.length + (changes.value.value?.unlisted ?? 0), "file") }}
        <LineCounts :added="total('added')" :removed="total('removed')" />
        <span v-if="step?.undoneBy">undone</span>
        <span v-if="changes.value.value?.unlisted">({{ files.length }} shown)</span>
      </p>
    </div>
    <IconButton
      v-if="files.length > 2"
      :icon="allFolded ? ChevronsUpDown : ChevronsDownUp"
      :label="allFolded ? 'Unfold all files' : 'Fold all files'"
      @click="foldAll"
    />
    <Button
      v-if="step && step.kind !== 'outside'"
      :icon="step.undoneBy ? Redo2 : Undo2"
      :to="undoLocation({ of: 'step', step: step.undoneBy ?? step.id })"
      aria-current-value="false"
    >
      {{ step.undoneBy ? "Redo" : "Undo" }}
    </Button>
  </div>
  <p v-if="notice && shown !== 'workingTree'" class="flex-none border-b px-4 py-2 text-sm text-soft">
    {{ notice }}
  </p>
  <SkippedFiles :files="changes.value.value?.skipped ?? []" class="flex-none border-b px-4" />

  <FailedState v-if="changes.failure.value" :error="changes.failure.value" :retry="reload" />
  <FailedState v-else-if="!scope && failure" :error="failure" />
  <Loading
    v-else-if="!changes.value.value || (!scope && revision === 0)"
    class="flex-1"
    label="Loading changes"
  />
  <EmptyState v-else-if="!scope || files.length === 0" :icon="FileDiff" v-bind="EMPTY[shown]" />
  <VirtualList
    v-else
    ref="list"
    v-slot="{ item }"
    :key="`${shown}/${step?.id}/${allFolded}`"
    role="region"
    aria-label="Diffs"
    tabindex="0"
    class="min-h-0 flex-1"
    :items="files"
    :estimate="(file) => estimateHeight(file, isOpen(file))"
    @keydown.enter="sendOnControl"
  >
    <FileChanges
      :file="item"
      :workspace
      :scope
      :diffs
      :comments
      :can-revert="step?.kind !== 'outside'"
      :open="isOpen(item)"
      @update:open="toggled.set(item.path, $event)"
    />
  </VirtualList>

  <div class="pb-safe flex flex-none items-center justify-end gap-2 border-t px-3 pt-2 empty:hidden">
    <template v-if="comments.written.value.length > 0">
      <IconButton :icon="X" label="Discard comments" @click="discardComments" />
      <Button
        variant="primary"
        :icon="SendHorizontal"
        class="max-desk:flex-1"
        title="Ctrl+Enter"
        @click="sendComments"
      >
        Send {{ counted(comments.written.value.length, "comment") }}
      </Button>
    </template>
    <RepositoryActions
      v-else-if="repository"
      :workspace
      :repository
      :is-clean
      :suggested="shown === 'workingTree' ? null : files"
      @changed="reload"
    />
  </div>
</template>
