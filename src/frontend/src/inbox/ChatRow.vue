<script setup lang="ts">
import { GitBranch, SquareTerminal } from "@lucide/vue";
import { computed, onMounted } from "vue";
import { useLink, useRoute } from "vue-router";
import AnyQuestion from "@/chat/extensions/AnyQuestion.vue";
import { stripAnsi } from "@/code/Ansi";
import type { ChatSummary } from "@/generated/protocol";
import { chatPath } from "@/shell/locations";
import type { Computer } from "@/state/computer";
import { hasSeveral } from "@/state/computers";
import { useClock } from "@/ui/clock";
import { formatAge, formatProviderError, withoutMarkdown } from "@/ui/format";
import { isDesk } from "@/ui/viewport";
import { projectLabel } from "@/workspace/project";
import StateMark from "./StateMark.vue";

const { chat, computer, withProject } = defineProps<{
  chat: ChatSummary;
  computer: Computer;
  withProject: boolean;
}>();
const emit = defineEmits<{ drawn: [] }>();
const route = useRoute();
const path = computed(() => chatPath(computer.serverId, chat.chatId));
// Not a `RouterLink`, which would resolve every row's route again at each navigation.
const { navigate } = useLink({ to: path });
const now = useClock();

const isOpen = computed(
  () => route.params.chatId === chat.chatId && route.params.serverId === computer.serverId,
);
/** Beside live rows, one that is only remembered must not look live. */
const isStale = computed(() => hasSeveral.value && !!computer.trouble.value);
const age = computed(() => formatAge(chat.updatedAt, now.value));
const place = computed(() => {
  const host = hasSeveral.value && computer.name.value;
  return withProject ? [projectLabel(chat), host].filter(Boolean).join(" on ") : "";
});
const detail = computed(() => {
  if (isStale.value && (chat.question || chat.attention === "working")) return "Not connected";
  if (chat.question && computer.readOnly.value) return stripAnsi(chat.question.title);
  if (chat.attention === "idle" || chat.question || !chat.detail) return null;
  return chat.attention === "failed" ? formatProviderError(chat.detail) : withoutMarkdown(chat.detail);
});

/** A finger that comes down may only mean to scroll. */
function prefetch({ pointerType }: PointerEvent): void {
  if (pointerType === "mouse") computer.chats.prefetch(chat.chatId);
}

onMounted(() => emit("drawn"));
</script>

<template>
  <div class="rounded-lg" :class="{ 'bg-raised shadow-[0_0_0_1px_var(--line)]': isOpen }">
    <a
      :href="path"
      :aria-current="isOpen ? 'page' : undefined"
      :data-attention="chat.attention"
      class="grid grid-cols-[1rem_1fr_auto] items-center gap-x-2.5 rounded-lg px-2.5 py-2.5 desk:gap-x-2 desk:px-2 desk:py-1.5 desk:text-sm"
      :class="{ 'hover:bg-hover': !isOpen }"
      @pointerdown.left.exact="prefetch"
      @click="navigate"
    >
      <StateMark :attention="chat.attention" :class="{ 'opacity-60 grayscale **:animate-none': isStale }" />
      <span
        class="truncate"
        :class="chat.attention === 'idle' ? !isOpen && 'desk:text-soft' : 'font-semibold'"
      >
        {{ chat.title || "Untitled" }}
      </span>
      <span class="flex items-center gap-1.5 text-xs text-faint tabular-nums">
        <span v-if="chat.inTerminal && !isStale" role="img" aria-label="In a terminal" title="In a terminal">
          <SquareTerminal :size="14" class="text-accent" />
        </span>
        <span v-if="chat.project" role="img" aria-label="In its own worktree" title="In its own worktree">
          <GitBranch :size="13" />
        </span>
        {{ age }}
      </span>
      <span
        v-if="place || detail"
        class="dotted col-span-2 col-start-2 truncate text-sm text-faint desk:text-xs/5"
      >
        <span :class="{ 'font-medium text-soft': detail && !isDesk }">{{ place }}</span>{{
          place && detail ? " · " : ""
        }}<span :class="{ 'text-bad': chat.attention === 'failed' }">{{ detail }}</span>
      </span>
    </a>
    <AnyQuestion
      v-if="chat.question && !isOpen && !isStale && !computer.readOnly.value"
      :key="chat.question.id"
      compact
      :question="chat.question"
      :answer="(answer) => computer.answer(chat.chatId, chat.question!.id, answer)"
      class="pr-2.5 pb-2.5 pl-9 desk:pr-2 desk:pl-8"
    />
  </div>
</template>
