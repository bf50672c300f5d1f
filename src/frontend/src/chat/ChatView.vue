<script setup lang="ts">
import { useMediaQuery } from "@vueuse/core";
import { computed, provide, shallowRef, useTemplateRef, watch } from "vue";
import { useRoute, useRouter } from "vue-router";
import { stripAnsi } from "@/code/Ansi";
import { STATES } from "@/inbox/states";
import { useInView } from "@/notifications/in-view";
import { provideProgress } from "@/review/progress";
import { newChatLocation } from "@/shell/locations";
import { panelsOn } from "@/shell/panels";
import SidePanel from "@/shell/SidePanel.vue";
import { useTabSubject } from "@/shell/tab-title";
import { useChat } from "@/state/chat";
import type { Computer } from "@/state/computer";
import AskSheet from "@/ui/AskSheet.vue";
import Button from "@/ui/Button.vue";
import { CLOCK } from "@/ui/clock";
import FailedState from "@/ui/FailedState.vue";
import { lazy } from "@/ui/lazy";
import { chatSheets } from "./actions";
import ChatHeader from "./ChatHeader.vue";
import Dock from "./Dock.vue";
import OutlineSheet from "./OutlineSheet.vue";
import Transcript from "./transcript/Transcript.vue";
import WatchingDock from "./WatchingDock.vue";

const ExportSheet = lazy(() => import("@/evidence/ExportSheet.vue"));

const { computer, chatId } = defineProps<{ computer: Computer; chatId: string }>();
const route = useRoute();
const router = useRouter();
const { chat, draft } = useChat(computer, chatId);
const { state, failure } = chat;
const { readOnly } = computer;

const transcript = useTemplateRef("transcript");
const renaming = shallowRef(false);
const outlining = shallowRef(false);
const exporting = shallowRef(false);
/** Tailwind's `xl`, from which a panel stands beside the chat rather than over it. */
const roomForPanel = useMediaQuery("(min-width: 80rem)");
const panel = computed(() => panelsOn(computer).find(({ id }) => id === route.query.panel));
const listed = computed(() =>
  state.value?.title ? undefined : computer.inbox.chats.value.find((other) => other.chatId === chatId),
);
const title = computed(() => state.value?.title || listed.value?.title || "Chat");
const attention = computed(() => state.value?.attention ?? "idle");

chatSheets.on((sheet) => ({ rename: renaming, outline: outlining, export: exporting }[sheet].value = true));
useInView(computer.link, chatId);
provideProgress(chat);
// Timers stand still while the link is broken, since what they time may have ended.
provide(CLOCK, () =>
  chat.shownAsOf.value ? chat.shownAsOf.value + computer.link.clockOffsetMs : computer.now(),
);
useTabSubject(() => ({
  title: stripAnsi(state.value?.windowTitle ?? "") || title.value,
  attention: attention.value,
}));
// A deleted chat is listed again once any device has restored it.
watch(
  () => !!listed.value,
  (isListed) => isListed && failure.value && chat.retry(),
);
watch(chat.neverStarted, (never) => never && void router.replace(newChatLocation(computer.serverId)));
</script>

<template>
  <div class="relative flex min-h-0 flex-1">
    <div class="flex min-w-0 flex-1 flex-col" :inert="!!panel && !!state && !roomForPanel">
      <ChatHeader :chat :title :place="state ?? listed" />
      <FailedState v-if="failure" :error="failure" :retry="() => chat.retry()">
        <Button v-if="!readOnly" :to="newChatLocation(computer.serverId)" variant="quiet"
          >Start another chat</Button
        >
      </FailedState>
      <template v-else>
        <Transcript ref="transcript" :chat />
        <WatchingDock v-if="readOnly" :chat />
        <Dock v-else :chat :draft @sent="transcript?.toEnd()" />
      </template>
      <p aria-live="polite" class="sr-only">
        {{ attention === "idle" ? "Pi is ready" : `Pi: ${STATES[attention].label}` }}
      </p>
    </div>
    <SidePanel
      v-if="panel && state"
      :panel
      :subject="{
        serverId: computer.serverId,
        chatId,
        workspace: state.workspace,
        sandboxed: state.sandboxed,
      }"
    />
  </div>
  <AskSheet
    v-model:open="renaming"
    title="Rename chat"
    label="Name"
    action="Save"
    :initial="title"
    :submit="(name) => chat.rename(name)"
  />
  <ExportSheet v-if="exporting" :chat @close="exporting = false" />
  <OutlineSheet v-if="outlining" v-model:open="outlining" :chat @jump="transcript?.jumpTo($event)" />
</template>
