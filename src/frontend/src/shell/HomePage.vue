<script setup lang="ts">
import { computed } from "vue";
import NewChat from "@/chat/NewChat.vue";
import Inbox from "@/inbox/Inbox.vue";
import InboxHeader from "@/inbox/InboxHeader.vue";
import { computers } from "@/state/computers";
import { isDesk } from "@/ui/viewport";
import { useCurrentComputer } from "./computer";

const computer = useCurrentComputer();
const hasNoChats = computed(() =>
  computers.value.every(
    ({ inbox, trouble }) =>
      inbox.loaded.value &&
      inbox.chats.value.length === 0 &&
      !inbox.indexing.value &&
      trouble.value?.kind !== "revoked",
  ),
);
</script>

<template>
  <template v-if="isDesk || hasNoChats">
    <h1 v-if="isDesk" class="sr-only">Regy</h1>
    <InboxHeader v-else with-new-chat />
    <NewChat :key="computer.serverId" :computer />
  </template>
  <Inbox v-else />
</template>
