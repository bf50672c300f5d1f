<!-- One file's diff under its sticky name. A tap on a line comments on it. -->
<script setup lang="ts">
import { ChevronRight, FileText, History, Undo2 } from "@lucide/vue";
import { computed, shallowRef, watch } from "vue";
import { useRouter } from "vue-router";
import Diff from "@/code/Diff.vue";
import type { DiffLine } from "@/code/unified-diff";
import type { ChangedFile, ReviewScope } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import Literals from "@/ui/Literals.vue";
import Loading from "@/ui/Loading.vue";
import Menu from "@/ui/Menu.vue";
import { keyOf, type Comments } from "./comments";
import FileName from "./FileName.vue";
import { estimateDiffHeight } from "./heights";
import LineComment from "./LineComment.vue";
import LineCounts from "./LineCounts.vue";
import { blameLocation, undoLocation } from "./locations";
import { useProgress } from "./progress";

const { file, workspace, scope, diffs, comments, canRevert } = defineProps<{
  file: ChangedFile;
  workspace: string;
  scope: ReviewScope;
  /** What has been fetched, by path. */
  diffs: Map<string, { stamp: string; diff: string | null }>;
  comments: Comments;
  canRevert: boolean;
}>();
const open = defineModel<boolean>("open", { required: true });
const router = useRouter();
const { link } = useProgress().chat.computer;

/** The diff that was fetched last stays while a newer one comes. */
const loaded = shallowRef(diffs.get(file.path));
const failure = shallowRef<Failure | null>(null);

watch(
  [open, () => file.stamp],
  async ([isOpen, stamp], _, onCleanup) => {
    if (!isOpen || loaded.value?.stamp === stamp) return;
    const fetching = new AbortController();
    onCleanup(() => fetching.abort());
    try {
      const request = { type: "review.diff", workspace, scope, path: file.path } as const;
      const { diff } = await link.query(request, "review.diff", fetching.signal);
      [loaded.value, failure.value] = [{ stamp, diff }, null];
      diffs.set(file.path, { stamp, diff });
    } catch (error) {
      if (!fetching.signal.aborted) failure.value = Failure.from(error);
    }
  },
  { immediate: true },
);

const menu = computed(() => {
  const disabled = file.kind === "deleted";
  const inFiles = { query: { panel: "files", file: file.path } };
  return [
    { label: "Open file", icon: FileText, disabled, run: () => router.push(inFiles) },
    {
      label: "Who wrote each line",
      icon: History,
      disabled,
      run: () => router.push(blameLocation(file.path)),
    },
    {
      label: "Revert file",
      icon: Undo2,
      disabled: !canRevert,
      run: () => router.push(undoLocation(scope, file.path)),
    },
  ];
});

function comment(line: DiffLine): void {
  if (getSelection()?.isCollapsed !== false) comments.open(file.path, line);
}
</script>

<template>
  <div role="group" :aria-label="file.path" class="border-b">
    <div class="sticky top-0 z-10 -mb-px flex items-center border-b bg-side pr-1 desk:pr-2">
      <button
        :aria-expanded="open"
        class="flex h-11 min-w-0 flex-1 items-center gap-1.5 pr-1 pl-2 text-left desk:h-9"
        @click="open = !open"
      >
        <ChevronRight :size="14" class="text-faint transition-transform" :class="{ 'rotate-90': open }" />
        <FileName :path="file.path" :kind="file.kind" :is-uncertain="file.isUncertain" />
        <LineCounts :added="file.added" :removed="file.removed" />
      </button>
      <Menu small :label="`Actions for ${file.path}`" :items="menu" />
    </div>
    <template v-if="open">
      <p v-if="failure" role="alert" class="px-4 py-3 text-sm text-bad">
        <Literals :text="failure.message" />
      </p>
      <div v-else-if="!loaded" :style="{ height: `${estimateDiffHeight(file)}px` }" class="overflow-clip">
        <Loading class="sticky top-11 py-1!" />
      </div>
      <p v-else-if="!loaded.diff" class="px-4 py-3 text-sm text-faint">
        {{ loaded.diff === null ? "Not text, or too large to show." : "No line differs." }}
      </p>
      <Diff
        v-else
        :diff="loaded.diff"
        :path="file.path"
        line-action="Comment on"
        class="pt-px"
        @line="comment"
      >
        <template #after="{ line }">
          <LineComment
            v-if="comments.all.value[keyOf(file.path, line)]"
            :comments
            :name="keyOf(file.path, line)"
          />
        </template>
      </Diff>
    </template>
  </div>
</template>
