<script setup lang="ts">
import { Box, GitBranch, SquareTerminal } from "@lucide/vue";
import { computed } from "vue";
import { useRoute, useRouter } from "vue-router";
import StateMark from "@/inbox/StateMark.vue";
import ProfileTag from "@/profiles/ProfileTag.vue";
import { panelsOn } from "@/shell/panels";
import type { Chat } from "@/state/chat";
import { hasSeveral } from "@/state/computers";
import { pageBefore } from "@/ui/history";
import IconButton from "@/ui/IconButton.vue";
import Menu from "@/ui/Menu.vue";
import PageHeader from "@/ui/PageHeader.vue";
import { isDesk } from "@/ui/viewport";
import { projectLabel, type Place } from "@/workspace/project";
import { chatActions, outlineAction } from "./actions";

const { chat } = defineProps<{ chat: Chat; title: string; place?: Place }>();
const route = useRoute();
const router = useRouter();

const { state } = chat;
/** A phone has no room for the results beside a hit. */
const results = computed(() => {
  const before = route.query.at && !isDesk.value ? pageBefore(router) : null;
  return before?.path === "/search" ? before.fullPath : undefined;
});
const isNarrow = computed(() => !isDesk.value || !!route.query.panel);
/** The project and the sandbox's word then make room for the profile's name. */
const isCrowded = computed(() => isNarrow.value && !!state.value?.profiles?.length);
const menu = computed(() => [
  ...(isDesk.value
    ? []
    : [
        outlineAction,
        ...panelsOn(chat.computer).map(({ id, label, icon }) => ({
          label,
          icon,
          run: () => router.push({ query: { panel: id } }),
        })),
      ]),
  ...chatActions(chat, router),
]);
</script>

<template>
  <PageHeader :title :back="results">
    <template #subtitle>
      <span
        v-if="place"
        class="max-w-2/5 truncate desk:max-w-48"
        :class="isCrowded ? 'min-w-8' : 'flex-none'"
        :title="place.workspace"
        >{{ projectLabel(place) }}</span
      >
      <span v-if="hasSeveral" class="-ml-0.5 truncate">on {{ chat.computer.name.value }}</span>
      <ProfileTag
        v-if="state?.profiles?.length"
        :profiles="state.profiles"
        :short="isNarrow"
        class="ml-0.5 max-w-2/5 flex-none desk:max-w-36"
      />
      <span
        v-if="state?.sandboxed"
        class="ml-0.5 flex flex-none items-center gap-0.5 text-soft"
        title="Pi and this chat’s terminals run in the sandbox"
      >
        <Box :size="12" /><span :class="{ 'sr-only': isCrowded }">Sandboxed</span>
      </span>
      <template v-if="state?.branch">
        <GitBranch :size="12" class="ml-0.5" /><span class="-ml-0.5 shrink-3 truncate">{{
          state.branch
        }}</span>
      </template>
      <span v-if="state?.terminal" class="ml-0.5 flex flex-none items-center gap-1 self-center text-accent">
        <SquareTerminal :size="12" /><span>in a terminal</span>
      </span>
    </template>
    <StateMark v-if="state && state.attention !== 'idle'" :attention="state.attention" class="mx-1.5" />
    <template v-if="state">
      <template v-if="isDesk">
        <IconButton :icon="outlineAction.icon" :label="outlineAction.label" @click="outlineAction.run" />
        <template v-if="!route.query.panel">
          <IconButton
            v-for="{ id, label, icon } in panelsOn(chat.computer)"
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
