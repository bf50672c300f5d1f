<script setup lang="ts">
import { Trash2, Undo2 } from "@lucide/vue";
import { shallowRef } from "vue";
import { useRouter } from "vue-router";
import type { DeletedChat } from "@/generated/protocol";
import { useCurrentComputer } from "@/shell/computer";
import ComputerPicker from "@/shell/ComputerPicker.vue";
import Button from "@/ui/Button.vue";
import EmptyState from "@/ui/EmptyState.vue";
import IconButton from "@/ui/IconButton.vue";
import { useLoaded } from "@/ui/loaded";
import PageHeader from "@/ui/PageHeader.vue";
import Sheet from "@/ui/Sheet.vue";
import { attempt, toast } from "@/ui/toast";
import VirtualList from "@/ui/VirtualList.vue";
import WhenLoaded from "@/ui/WhenLoaded.vue";
import { projectLabel } from "@/workspace/project";
import { deletions, eraseChat, restoreChat, shortTitle } from "./deletion";

const DAY_MS = 86_400_000;

const router = useRouter();
const computer = useCurrentComputer();

const loaded = useLoaded(async (signal) => {
  const { link } = computer.value;
  const reply = await link.query({ type: "history.deleted.list" }, "history.deleted.listed", signal);
  return reply.chats.map((chat) => ({ key: chat.deletionId, ...chat }));
});
deletions.on(loaded.reload);

const toErase = shallowRef<DeletedChat | null>(null);

function timeLeft({ expiresAt }: DeletedChat): string {
  const days = Math.round((expiresAt - computer.value.now()) / DAY_MS);
  return days > 1 ? `${days} days left` : "last day";
}

async function restore(chat: DeletedChat): Promise<void> {
  const path = await restoreChat(computer.value, chat);
  toast(`Restored “${shortTitle(chat)}”`, { action: { label: "Open", run: () => router.push(path) } });
}

async function erase(chat: DeletedChat): Promise<void> {
  toErase.value = null;
  await eraseChat(computer.value, chat);
}

/** A failure usually means that another device was first, so the list is out of date. */
async function change(action: typeof erase, chat: DeletedChat): Promise<void> {
  if (!(await attempt(() => action(chat)))) loaded.reload();
}
</script>

<template>
  <PageHeader title="Deleted chats">
    <template #subtitle><ComputerPicker :server-id="computer.serverId" page="deleted" named /></template>
  </PageHeader>
  <WhenLoaded v-slot="{ value: chats }" :loaded>
    <EmptyState
      v-if="chats.length === 0"
      :icon="Trash2"
      title="No deleted chats"
      hint="A chat that you delete waits here for 30 days, in case you want it back."
    />
    <template v-else>
      <p class="column flex-none pt-4 pb-2 text-sm text-soft desk:pt-6">
        Each is kept for 30 days, then erased.
      </p>
      <VirtualList v-slot="{ item }" :items="chats" :estimate="() => 64" class="min-h-0 flex-1">
        <div role="group" :aria-label="item.title" class="column">
          <div class="flex items-center gap-1 border-t py-2.5">
            <div class="min-w-0 flex-1 pr-2">
              <p dir="auto" class="truncate font-medium desk:text-sm">{{ item.title }}</p>
              <p class="truncate text-xs text-faint">{{ projectLabel(item) }} · {{ timeLeft(item) }}</p>
            </div>
            <Button :icon="Undo2" @click="change(restore, item)">Restore</Button>
            <IconButton :icon="Trash2" label="Erase now" class="-mr-2 desk:mr-0" @click="toErase = item" />
          </div>
        </div>
      </VirtualList>
    </template>
  </WhenLoaded>

  <Sheet :open="toErase !== null" title="Erase this chat?" @update:open="toErase = null">
    <p v-if="toErase" class="text-sm wrap-anywhere text-soft">
      “{{ shortTitle(toErase) }}” is removed from the computer and cannot be restored.
    </p>
    <template #footer>
      <Button autofocus @click="toErase = null">Keep it</Button>
      <Button variant="danger" @click="toErase && change(erase, toErase)">Erase</Button>
    </template>
  </Sheet>
</template>
