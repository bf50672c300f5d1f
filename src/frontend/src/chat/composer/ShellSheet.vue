<!-- In Pi's terminal interface, `!command` runs. Sent from here, it would reach the model as text. -->
<script setup lang="ts">
import { shallowRef } from "vue";
import { useRouter } from "vue-router";
import { Failure } from "@/link/errors";
import type { Link } from "@/link/link";
import Button from "@/ui/Button.vue";
import FailureNotice from "@/ui/FailureNotice.vue";
import Sheet from "@/ui/Sheet.vue";

const {
  link,
  serverId,
  workspace,
  chatId = undefined,
  command,
} = defineProps<{
  link: Link;
  serverId: string;
  workspace: string;
  /** Absent for a chat that has not begun. */
  chatId?: string;
  command: string;
}>();
const emit = defineEmits<{ close: []; ran: []; send: [] }>();
const router = useRouter();
const busy = shallowRef(false);
const failure = shallowRef<Failure | null>(null);

async function run(): Promise<void> {
  [busy.value, failure.value] = [true, null];
  try {
    const name = /^[^\p{Cc}]{1,40}/u.exec(command)?.[0];
    const created = await link.request(
      { type: "terminal.create", command: ["bash", "-c", command], name, cwd: workspace, chatId },
      "terminal.created",
    );
    const terminal = created.terminal.terminalId;
    emit("ran");
    await router.push(
      chatId
        ? { query: { panel: "terminal", terminal } }
        : { path: `/h/${serverId}/terminal`, query: { workspace, terminal } },
    );
  } catch (error) {
    [busy.value, failure.value] = [false, Failure.from(error)];
  }
}
</script>

<template>
  <Sheet open title="Run this command?" @update:open="$emit('close')">
    <p class="rounded-lg bg-sunken px-3 py-2 font-mono text-code wrap-anywhere whitespace-pre-wrap">
      {{ command }}
    </p>
    <p class="mt-3 text-sm text-soft">
      It runs in a terminal{{ chatId ? "" : ", outside any sandbox or worktree" }}. Pi sees the output only if
      you select it there and send it to the chat.
    </p>
    <FailureNotice v-if="failure" :failure class="mt-3" />
    <template #footer>
      <Button variant="quiet" @click="$emit('send')">Send to Pi as text</Button>
      <Button variant="primary" autofocus :busy @click="run">Run</Button>
    </template>
  </Sheet>
</template>
