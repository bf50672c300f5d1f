<script setup lang="ts">
import { GitBranch } from "@lucide/vue";
import { computed, shallowRef } from "vue";
import type { Chat } from "@/state/chat";
import FailedState from "@/ui/FailedState.vue";
import Field from "@/ui/Field.vue";
import { formatMoment } from "@/ui/format";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import Sheet from "@/ui/Sheet.vue";
import { isDesk, isTouch } from "@/ui/viewport";
import VirtualList from "@/ui/VirtualList.vue";

const { chat } = defineProps<{ chat: Chat }>();
const emit = defineEmits<{ jump: [rowId: string] }>();
const open = defineModel<boolean>("open", { required: true });

const query = shallowRef("");
const { value: turns, failure, reload } = useLoaded(async (signal) => (await chat.outline(signal)).turns);
const items = computed(() =>
  (turns.value ?? [])
    .map((turn, index) => ({ ...turn, key: turn.rowId, number: index + 1 }))
    .filter(({ text }) => text.toLowerCase().includes(query.value.trim().toLowerCase())),
);

function jump(rowId: string | undefined): void {
  if (!rowId) return;
  open.value = false;
  emit("jump", rowId);
}
</script>

<template>
  <Sheet v-model:open="open" title="Outline">
    <form class="mb-2" @submit.prevent="jump(items[0]?.rowId)">
      <Field
        v-model="query"
        label="Filter prompts"
        hide-label
        placeholder="Filter prompts"
        :autofocus="!isTouch"
      />
    </form>
    <FailedState v-if="failure" :error="failure" :retry="reload" />
    <Loading v-else-if="!turns" />
    <p v-else-if="items.length === 0" class="py-4 text-sm text-faint">No prompt matches.</p>
    <VirtualList
      v-else
      v-slot="{ item }"
      :items
      :estimate="() => (isDesk ? 36 : 44)"
      follow
      class="-mx-2.5 max-h-[55vh] min-h-0"
    >
      <button class="row" @click="jump(item.rowId)">
        <span class="min-w-5 flex-none text-right text-xs text-faint tabular-nums">{{ item.number }}</span>
        <span class="flex-1 truncate">{{ item.text || "Image" }}</span>
        <GitBranch v-if="item.versions.length" :size="13" class="text-faint" />
        <span class="flex-none text-xs text-faint tabular-nums">{{ formatMoment(item.at) }}</span>
      </button>
    </VirtualList>
  </Sheet>
</template>
