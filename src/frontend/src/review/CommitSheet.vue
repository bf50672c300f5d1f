<script setup lang="ts">
import { useLocalStorage, useSessionStorage } from "@vueuse/core";
import { computed, shallowRef, watch } from "vue";
import type { ChangedFile } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import Button from "@/ui/Button.vue";
import { counted } from "@/ui/counted";
import FailedState from "@/ui/FailedState.vue";
import FailureNotice from "@/ui/FailureNotice.vue";
import Field from "@/ui/Field.vue";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import Sheet from "@/ui/Sheet.vue";
import { toast } from "@/ui/toast";
import { isTouch } from "@/ui/viewport";
import FilePicker from "./FilePicker.vue";
import { useProgress } from "./progress";

const { workspace, suggested } = defineProps<{ workspace: string; suggested: ChangedFile[] | null }>();
const emit = defineEmits<{ committed: [] }>();
const open = defineModel<boolean>("open", { required: true });
const { link, serverId } = useProgress().chat.computer;

const message = useLocalStorage(`commit:${serverId}/${workspace}`, "", {
  writeDefaults: false,
  flush: "sync",
});
const {
  value: changes,
  failure,
  reload,
} = useLoaded((signal) =>
  link.query({ type: "review.changes", workspace, scope: { of: "workingTree" } }, "review.changes", signal),
);
/** Why a file goes into a commit only when the user ticks it. An export holds a whole conversation. */
function caution({ path, kind, looksSecret }: ChangedFile): string | undefined {
  if (/(^|\/)artifacts\/runs\/\d{8}T\d{6}Z/.test(path)) return "export";
  return looksSecret && kind === "added" ? "may hold secrets" : undefined;
}
const files = computed(() => (changes.value?.files ?? []).map((file) => ({ ...file, note: caution(file) })));
const ticked = shallowRef<ReadonlySet<string>>(new Set());
/** Like the message, these outlast the sheet: a look at the diffs must not put a file back into the commit. */
const leftOut = useSessionStorage<string[]>(`commit-without:${serverId}/${workspace}`, [], {
  writeDefaults: false,
  flush: "sync",
});
const paths = computed(() => files.value.map(({ path }) => path).filter((path) => ticked.value.has(path)));
const busy = shallowRef(false);
const refusal = shallowRef<Failure | null>(null);

watch(changes, () => {
  const unwanted = new Set([
    ...leftOut.value,
    ...files.value.flatMap(({ path, note }) => (note ? path : [])),
  ]);
  const certain = (suggested ?? files.value).filter(
    ({ path, isUncertain }) => !isUncertain && !unwanted.has(path),
  );
  ticked.value = new Set(certain.map(({ path }) => path));
});

function tick(chosen: ReadonlySet<string>): void {
  leftOut.value = [...leftOut.value, ...ticked.value].filter((path) => !chosen.has(path));
  ticked.value = chosen;
}

const isReady = computed(() => paths.value.length > 0 && message.value.trim() !== "");

async function commit(): Promise<void> {
  if (busy.value || !isReady.value) return;
  [busy.value, refusal.value] = [true, null];
  try {
    const request = { type: "git.commit", workspace, paths: paths.value, message: message.value } as const;
    toast(`Committed ${(await link.request(request, "git.committed")).commit}`);
    [message.value, leftOut.value] = ["", []];
    emit("committed");
    open.value = false;
  } catch (error) {
    refusal.value = Failure.from(error);
  } finally {
    busy.value = false;
  }
}
</script>

<template>
  <Sheet v-model:open="open" title="Commit">
    <FailedState v-if="failure" :error="failure" :retry="reload" />
    <p v-else-if="changes?.files.length === 0" class="text-sm text-soft">The files match the last commit.</p>
    <div v-else class="flex flex-col gap-3">
      <FilePicker v-if="changes" :model-value="ticked" :files @update:model-value="tick" />
      <Loading v-else />
      <Field
        v-model="message"
        label="Commit message"
        multiline
        rows="3"
        :autofocus="!isTouch"
        hint="Each file goes in whole, as it is now."
        @keydown.ctrl.enter="commit"
        @keydown.meta.enter="commit"
      />
      <FailureNotice v-if="refusal" :failure="refusal" class="whitespace-pre-wrap" />
    </div>
    <template #footer>
      <Button variant="primary" :busy :disabled="!isReady" @click="commit">
        Commit {{ counted(paths.length, "file") }}
      </Button>
    </template>
  </Sheet>
</template>
