<script setup lang="ts">
import { CircleAlert, CornerDownRight, ListEnd, Pencil, X } from "@lucide/vue";
import { computed, useTemplateRef, watch } from "vue";
import type { Chat } from "@/state/chat";
import type { PendingPrompt } from "@/state/pending";
import { counted } from "@/ui/counted";
import IconButton from "@/ui/IconButton.vue";
import { attempt } from "@/ui/toast";

const { chat } = defineProps<{ chat: Chat }>();
const emit = defineEmits<{ edit: [] }>();

const LOOKS = {
  steering: { label: "Steering", icon: CornerDownRight },
  queued: { label: "Queued", icon: ListEnd },
  unsent: { label: "Not sent", icon: CircleAlert },
};

/** A command that an extension has taken never joins the queue. */
const isTakenCommand = ({ text, inOutbox, requestId }: PendingPrompt): boolean =>
  text.startsWith("/") &&
  !inOutbox &&
  !chat.state.value?.queue.some((queued) => queued.requestId === requestId);

/** Until the computer has it, it is neither steering nor queued. */
const transit = computed(() => (chat.computer.online.value ? "Sending" : "Not sent yet"));
const waiting = computed(() =>
  chat.pending.all.value.flatMap((prompt) =>
    prompt.status === "sending" || isTakenCommand(prompt) ? [] : [{ ...prompt, ...LOOKS[prompt.status] }],
  ),
);

const list = useTemplateRef("list");
// Else a message that joins a full list seems to be gone.
watch(
  () => waiting.value.at(-1)?.requestId,
  () => list.value?.scrollTo({ top: list.value.scrollHeight }),
  { flush: "post" },
);

async function edit(requestId: string): Promise<void> {
  if (await attempt(() => chat.pending.withdraw(requestId, "draft"))) emit("edit");
}
</script>

<template>
  <ul
    v-if="waiting.length"
    ref="list"
    aria-label="Waiting messages"
    class="max-h-36 flex-none divide-y overflow-y-auto rounded-xl bg-sunken"
  >
    <li
      v-for="prompt in waiting"
      :key="prompt.requestId"
      class="flex items-center pl-3 text-sm desk:py-0.5 desk:pr-1"
      :title="prompt.reason ?? undefined"
    >
      <span class="flex flex-none items-center gap-2 text-faint">
        <component :is="prompt.icon" :size="15" />
        {{ prompt.inOutbox ? transit : prompt.label }}
      </span>
      <span class="min-w-0 flex-1 truncate px-2.5">{{ prompt.text.slice(0, 300) }}</span>
      <span v-if="prompt.imageCount" class="flex-none text-faint"
        >+{{ counted(prompt.imageCount, "image") }}</span
      >
      <IconButton small :icon="Pencil" label="Edit" @click="edit(prompt.requestId)" />
      <IconButton
        small
        :icon="X"
        label="Remove"
        @click="attempt(() => chat.pending.withdraw(prompt.requestId, 'nowhere'))"
      />
    </li>
  </ul>
</template>
