<script lang="ts">
/** On a phone the inbox leaves the page while a chat is open. */
const memory = new ListMemory();
</script>

<script setup lang="ts">
import { computed } from "vue";
import { filteredInbox, profileFilter } from "@/profiles/filter";
import { computers, hasSeveral } from "@/state/computers";
import type { Inbox } from "@/state/inbox";
import FailedState from "@/ui/FailedState.vue";
import { ListMemory } from "@/ui/list-layout";
import Loading from "@/ui/Loading.vue";
import { attempt } from "@/ui/toast";
import { isDesk } from "@/ui/viewport";
import VirtualList from "@/ui/VirtualList.vue";
import { projectOf } from "@/workspace/project";
import { filteredChats } from "./all-chats";
import ChatHeading from "./ChatHeading.vue";
import ChatRow from "./ChatRow.vue";
import { byProject, byState, type Entry, type InboxItem } from "./sections";

const inboxes = computed(() => computers.value.map(filteredInbox));
const items = computed(() => (isDesk.value ? byProject : byState)(filteredChats.value));
const indexing = computed(() => inboxes.value.map(({ indexing }) => indexing.value).find(Boolean));
const failed = computed(() => computers.value.find(({ inbox }) => inbox.failure.value));
const estimate = ({ kind }: InboxItem): number => (kind === "heading" ? 40 : isDesk.value ? 32 : 62);

const loadOlder = (inbox: Inbox): void => void (inbox.hasOlder.value && attempt(() => inbox.loadOlder()));

/** One computer's page may end long before the list does, and its older chats belong among the others'. */
function noteDrawn({ computer, chat }: Entry): void {
  const inbox = filteredInbox(computer);
  if (chat.chatId === inbox.oldest.value?.chatId) loadOlder(inbox);
}
</script>

<template>
  <VirtualList
    v-if="items.length"
    :items
    :estimate
    :memory
    topmost
    class="min-h-0 flex-1 px-1.5"
    @near-end="inboxes.forEach(loadOlder)"
  >
    <template #default="{ item }">
      <ChatRow
        v-if="item.kind === 'chat'"
        :chat="item.chat"
        :computer="item.computer"
        :with-project="item.withProject"
        @drawn="noteDrawn(item)"
      />
      <ChatHeading
        v-else
        :label="item.label"
        :computer="item.project?.computer"
        :folder="item.project && projectOf(item.project.chat)"
      />
    </template>
  </VirtualList>
  <template v-else-if="!failed">
    <Loading v-if="indexing || !inboxes.some(({ loaded }) => loaded.value)" label="Loading chats" />
    <p v-else-if="profileFilter !== null" class="flex-1 px-4 py-3 text-sm text-faint">
      No chats here. Choose “All” to see the others.
    </p>
    <p v-else class="flex-1 px-4 py-3 text-sm text-faint">
      {{
        computers.every(({ readOnly }) => readOnly.value)
          ? "Chats will be listed here."
          : "Your chats will be listed here, and those that need you come first."
      }}
    </p>
  </template>
  <FailedState v-if="failed" :error="failed.inbox.failure.value" :retry="() => failed?.inbox.retry()">
    <p v-if="hasSeveral" class="order-first w-full text-sm text-faint">On {{ failed.name.value }}</p>
  </FailedState>
  <div v-if="indexing" class="flex-none px-4 py-2 text-xs text-faint">
    <p class="flex justify-between tabular-nums">
      <span>Reading your history</span>{{ indexing.done.toLocaleString() }} of
      {{ indexing.total.toLocaleString() }}
    </p>
    <div
      role="progressbar"
      aria-label="Reading your history"
      :aria-valuenow="indexing.done"
      :aria-valuemax="indexing.total"
      class="mt-1.5 h-0.5 rounded-full bg-line"
    >
      <div
        class="h-full rounded-full bg-accent"
        :style="{ width: `${(100 * indexing.done) / indexing.total}%` }"
      />
    </div>
  </div>
</template>
