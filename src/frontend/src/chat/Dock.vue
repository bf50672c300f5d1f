<!-- All that lies under the transcript. -->
<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { computed, nextTick, useTemplateRef, watch } from "vue";
import { useRouter } from "vue-router";
import { Ansi } from "@/code/Ansi";
import type { Delivery } from "@/generated/protocol";
import { holdForSignIn } from "@/providers/offer";
import { newChatLocation } from "@/shell/locations";
import RecordNotice from "@/review/RecordNotice.vue";
import type { Chat } from "@/state/chat";
import type { Draft } from "@/state/draft";
import { isComposing } from "@/ui/keys";
import { hasOpenLayer } from "@/ui/layers";
import { attempt, toast } from "@/ui/toast";
import { projectOf } from "@/workspace/project";
import { chatSheets, forkChat } from "./actions";
import ModeButton from "./approvals/ModeButton.vue";
import { generalCommands, type OwnCommand } from "./commands";
import Composer from "./composer/Composer.vue";
import Queue from "./composer/Queue.vue";
import StopButton from "./composer/StopButton.vue";
import Questions from "./extensions/Questions.vue";
import Widgets from "./extensions/Widgets.vue";
import ModelButton from "./models/ModelButton.vue";
import { provideModels } from "./models/offered";
import Notices from "./Notices.vue";

const { chat, draft } = defineProps<{ chat: Chat; draft: Draft }>();
const emit = defineEmits<{ sent: [] }>();
const router = useRouter();

const { state, computer } = chat;
const models = provideModels(computer, () => state.value?.profiles);
const composer = useTemplateRef("composer");
const modelButton = useTemplateRef("modelButton");
const questions = computed(() => state.value?.questions ?? []);
const widgets = computed(() => state.value?.widgets ?? []);
const running = computed(
  () =>
    (state.value?.activity ?? "idle") !== "idle" ||
    questions.value.length > 0 ||
    chat.pending.all.value.some(({ status }) => status === "sending"),
);
/** A question takes the composer's place, unless that would interrupt the user's writing. */
const composing = computed(() => questions.value.length === 0 || !draft.isEmpty.value);

const OWN_COMMANDS: OwnCommand[] = [
  {
    name: "compact",
    description: "Summarise earlier messages to free up context",
    run: (words) => chat.compact(words || undefined),
  },
  ...generalCommands(computer, router, () => modelButton.value),
  {
    name: "name",
    description: "Rename this chat",
    run: (words) => (words ? chat.rename(words) : chatSheets.emit("rename")),
  },
  {
    name: "new",
    description: "Start a chat in this project",
    run: () =>
      router.push(newChatLocation(computer.serverId, state.value ? projectOf(state.value) : undefined)),
  },
  { name: "export", description: "Export this chat", isMinor: true, run: () => chatSheets.emit("export") },
  { name: "fork", description: "Go on in a new chat", isMinor: true, run: () => forkChat(chat, router) },
  { name: "tree", description: "Find a turn", isMinor: true, run: () => chatSheets.emit("outline") },
];

function stop(): void {
  if (computer.trouble.value && state.value) toast("Trying to reach the computer, to stop Pi.");
  void attempt(() => chat.abort());
}

const earlier = (): string[] =>
  chat.rows.value.flatMap((row) => (row.kind === "prompt" && !row.more && row.text) || []);

function send(delivery: Delivery): void {
  const retry = (): Promise<void> => sendWithUsableModel(delivery);
  if (!running.value && holdForSignIn(computer, models.value, draft.text.value, retry)) return;
  chat.send(draft, delivery);
  emit("sent");
}

/** After a sign-in, the chat's model may be of another provider. With none, Pi chooses by itself. */
async function sendWithUsableModel(delivery: Delivery): Promise<void> {
  const [used, usual] = [state.value?.model, models.value.reply.value?.defaultModel];
  if (used && usual && !models.value.find(used)) await chat.setModel(usual);
  send(delivery);
}

useEventListener("keydown", (event) => {
  const elsewhere = (event.target as Element).closest?.("[data-panel], nav");
  const meant = event.key === "Escape" && !event.defaultPrevented && !isComposing(event) && !event.repeat;
  if (meant && running.value && !elsewhere && !hasOpenLayer()) stop();
});
watch(composing, async () => {
  await nextTick();
  if (document.activeElement === document.body) composer.value?.focus();
});
</script>

<template>
  <div class="column pb-safe flex min-h-0 flex-col gap-1.5 max-desk:px-2 desk:pb-4">
    <Notices v-if="state" :chat :state />
    <RecordNotice />
    <Widgets :widgets="widgets.filter(({ belowEditor }) => !belowEditor)" />
    <Queue :chat @edit="composer?.focus()" />
    <Questions v-if="questions.length" :chat :questions :takes-focus="!composing">
      <StopButton v-if="!composing" @click="stop" />
    </Questions>
    <Composer
      v-show="composing"
      ref="composer"
      :computer
      :chat-id="chat.id"
      :draft
      :workspace="state?.workspace ?? null"
      :model="state?.model ?? null"
      :commands="(signal) => chat.commands(signal)"
      :own-commands="OWN_COMMANDS"
      :earlier
      :running="running && composing"
      :placeholder="running ? 'Steer Pi, or queue what comes next' : 'Reply to Pi'"
      @send="send"
      @stop="stop"
    >
      <ModelButton
        v-if="state"
        ref="modelButton"
        :computer
        :model="state.model"
        :level="state.thinkingLevel"
        :cost="state.cost"
        :context-tokens="state.contextTokens"
        @model="attempt(() => chat.setModel($event))"
        @level="attempt(() => chat.setThinking($event))"
      />
      <ModeButton
        v-if="state"
        :mode="state.approvalMode"
        :loosest="state.loosestApprovalMode"
        :grants="state.grants"
        @mode="attempt(() => chat.setApprovalMode($event))"
        @revoke="attempt(() => chat.revoke($event))"
      />
    </Composer>
    <Widgets :widgets="widgets.filter(({ belowEditor }) => belowEditor)" />
    <ul
      v-if="state?.statuses.length"
      aria-label="Extension status"
      class="flex max-h-10 flex-none flex-wrap gap-x-4 overflow-hidden px-3 text-xs/5 text-faint"
    >
      <li v-for="{ key, text } in state.statuses" :key class="truncate"><Ansi :text /></li>
    </ul>
  </div>
</template>
