<!-- What an undo or a revert would do. Nothing changes until the user agrees. -->
<script setup lang="ts">
import { CircleCheck } from "@lucide/vue";
import { computed, shallowRef, watch } from "vue";
import { useRouter } from "vue-router";
import type { MergeFile, ReviewScope, UndoFile } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import MergeView from "@/merge/MergeView.vue";
import { conflictsOf } from "@/merge/sections";
import { useSettlement } from "@/merge/settlement";
import Button from "@/ui/Button.vue";
import { counted } from "@/ui/counted";
import EmptyState from "@/ui/EmptyState.vue";
import FailedState from "@/ui/FailedState.vue";
import FailureNotice from "@/ui/FailureNotice.vue";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import { attempt, toast } from "@/ui/toast";
import BackBar from "./BackBar.vue";
import FilePicker from "./FilePicker.vue";
import { goBack, undoLocation } from "./locations";
import { useProgress } from "./progress";
import { rewind } from "./rewind";
import SkippedFiles from "./SkippedFiles.vue";
import { titleOf } from "./words";

const {
  workspace,
  scope,
  path = undefined,
} = defineProps<{ workspace: string; scope: ReviewScope; path?: string }>();
const router = useRouter();
const { chat } = useProgress();
const { link, serverId } = chat.computer;

/** Of the files without a conflict; the list above them names all. */
const MOST_DIFFS = 30;

const {
  value: preview,
  failure,
  reload,
} = useLoaded((signal) =>
  link.query({ type: "review.preview", workspace, scope, path }, "review.preview", signal),
);
const step = computed(() => preview.value?.step);
const files = computed(() => preview.value?.files ?? []);
const ticked = shallowRef<ReadonlySet<string>>(new Set());
const chosen = computed(() => files.value.filter(({ merge }) => ticked.value.has(merge.path)));
const isConflicted = (file: MergeFile): boolean => file.contested || conflictsOf(file).length > 0;
const shown = computed(() => {
  const all = chosen.value.map(({ merge }) => merge);
  return [...all.filter(isConflicted), ...all.filter((file) => !isConflicted(file)).slice(0, MOST_DIFFS)];
});
const contestedStamps = computed(() =>
  files.value.flatMap(({ merge, stamp }) => (merge.contested ? stamp : [])),
);
const settlement = useSettlement(`${serverId}/${workspace}/${JSON.stringify([scope, path])}`, () => ({
  id: contestedStamps.value.join(),
  files: shown.value,
}));

const wording = computed(() => {
  if (path) return { verb: "Revert", title: "Revert this file", done: "Reverted", side: "Reverted" };
  if (!step.value || step.value.kind === "turn")
    return { verb: "Undo", title: "Undo this turn", done: "Undone", side: "Without the turn" };
  return { verb: "Restore", title: "Restore what was undone", done: "Restored", side: "Restored" };
});
const promptRow = computed(() => (!path && step.value?.chatId === chat.id && step.value.rowId) || null);
const rewinds = shallowRef(false);
const busy = shallowRef(false);
const refusal = shallowRef<Failure | null>(null);

function noteOn({ merge }: UndoFile): string {
  if (isConflicted(merge)) return "conflict";
  if (!merge.theirs) return "is deleted";
  return merge.ours ? "" : "comes back";
}

async function apply(): Promise<void> {
  [busy.value, refusal.value] = [true, null];
  const answers = new Map(settlement.resolutions.value.map((answer) => [answer.path, answer.choices]));
  const choices = chosen.value.map(({ merge, stamp }) => ({
    path: merge.path,
    stamp,
    choices: answers.get(merge.path) ?? [],
  }));
  try {
    const undone = await link.request(
      { type: "review.undo", workspace, scope, path, files: choices },
      "review.undone",
    );
    const again = router.resolve(undoLocation({ of: "step", step: undone.step })).fullPath;
    settlement.forget();
    toast(`${wording.value.done}: ${counted(choices.length, "file")}`, {
      action: { label: "Take back", run: () => router.push(again) },
    });
    const rowId = rewinds.value && promptRow.value;
    if (rowId) await attempt(() => rewind(chat, rowId));
    goBack(router, scope);
  } catch (error) {
    refusal.value = Failure.from(error);
    reload();
  } finally {
    busy.value = false;
  }
}

// A new preview keeps the user's ticks, and leaves what is uncertain to them.
watch(files, (now, before) => {
  const seen = new Set(before.map(({ merge }) => merge.path));
  const isTicked = ({ merge, isUncertain }: UndoFile): boolean =>
    seen.has(merge.path) ? ticked.value.has(merge.path) : !isUncertain;
  ticked.value = new Set(now.filter(isTicked).map(({ merge }) => merge.path));
});
</script>

<template>
  <BackBar @back="goBack(router, scope)">{{ wording.title }}</BackBar>
  <FailedState v-if="failure" :error="failure" :retry="reload" />
  <Loading v-else-if="!preview" label="Working out what would change" />
  <template v-else-if="files.length === 0">
    <SkippedFiles :files="preview.skipped" open class="flex-none border-b px-4" />
    <EmptyState :icon="CircleCheck" title="Nothing is left to take back">
      <Button @click="goBack(router, scope)">Done</Button>
    </EmptyState>
  </template>
  <MergeView
    v-else
    :files="shown"
    :settlement
    :names="{ ours: 'Later edit', theirs: wording.side, base: 'Before the later edit' }"
    :action="`${wording.verb} ${counted(chosen.length, 'file')}`"
    :busy
    :disabled="chosen.length === 0"
    label="Preview"
    @apply="apply"
  >
    <div class="flex flex-col gap-3">
      <div class="text-sm">
        <p v-if="step?.kind === 'turn'" class="line-clamp-2 font-medium wrap-anywhere">{{ titleOf(step) }}</p>
        <p class="text-soft">
          {{
            scope.of === "workingTree"
              ? "The file goes back to the last commit, without your own edits too."
              : "Only these changes go. Later edits, yours or another chat's, stay."
          }}
          You can take this back.
        </p>
      </div>
      <FilePicker
        v-model="ticked"
        :files="
          files.map((file) => ({ path: file.merge.path, isUncertain: file.isUncertain, note: noteOn(file) }))
        "
      />
      <p v-if="files.some(({ isUncertain }) => isUncertain)" class="text-sm text-soft">
        An uncertain file changed while another chat was at work, so the change may be that chat's.
      </p>
      <SkippedFiles :files="preview.skipped" open />
      <label v-if="promptRow" class="flex min-h-11 items-center gap-2.5 px-3.25 text-sm desk:min-h-8">
        <input v-model="rewinds" type="checkbox" class="size-4.5 flex-none accent-accent desk:size-4" />
        <span>
          Rewind the conversation too
          <span v-if="rewinds" class="block text-faint"
            >Pi forgets this turn and all after it. Its prompt returns to the composer.</span
          >
        </span>
      </label>
    </div>
    <template #notice><FailureNotice v-if="refusal" :failure="refusal" class="mb-2" /></template>
  </MergeView>
</template>
