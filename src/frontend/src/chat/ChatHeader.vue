<script setup lang="ts">
import { GitBranch, Pencil, TableOfContents } from "@lucide/vue";
import { computed } from "vue";
import { useRoute, useRouter } from "vue-router";
import StateMark from "@/inbox/StateMark.vue";
import { panels } from "@/shell/panels";
import type { Chat } from "@/state/chat";
import { baseName } from "@/ui/format";
import IconButton from "@/ui/IconButton.vue";
import Menu from "@/ui/Menu.vue";
import PageHeader from "@/ui/PageHeader.vue";
import { isDesk } from "@/ui/viewport";
import { chatActions } from "./actions";

const { chat } = defineProps<{ chat: Chat; title: string; workspace?: string }>();
const emit = defineEmits<{ rename: []; outline: [] }>();
const route = useRoute();
const router = useRouter();

const { state } = chat;
const menu = computed(() => [
  ...(isDesk.value
    ? []
    : [
        { label: "Outline", icon: TableOfContents, run: () => emit("outline") },
        ...panels.map(({ id, label, icon }) => ({
          label,
          icon,
          run: () => router.push({ query: { panel: id } }),
        })),
      ]),
  { label: "Rename", icon: Pencil, run: () => emit("rename") },
  ...chatActions(chat, router),
]);
</script>

<template>
  <PageHeader :title>
    <template #subtitle>
      <span v-if="workspace" class="truncate" :title="workspace">{{ baseName(workspace) }}</span>
      <template v-if="state?.branch">
        <GitBranch :size="12" class="ml-0.5" /><span class="-ml-0.5 truncate">{{ state.branch }}</span>
      </template>
    </template>
    <StateMark v-if="state && state.attention !== 'idle'" :attention="state.attention" class="mx-1.5" />
    <template v-if="state">
      <template v-if="isDesk">
        <IconButton :icon="TableOfContents" label="Outline" @click="$emit('outline')" />
        <template v-if="!route.query.panel">
          <IconButton
            v-for="{ id, label, icon } in panels"
            :key="id"
            :icon
            :label
            :to="{ query: { panel: id } }"
            aria-current-value="false"
          />
        </template>
      </template>
      <Menu label="Chat menu" :items="menu" />
    </template>
  </PageHeader>
</template>
