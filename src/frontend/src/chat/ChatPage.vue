<script setup lang="ts">
import { useCurrentComputer } from "@/shell/computer";
import ChatView from "./ChatView.vue";

defineProps<{ serverId: string; chatId: string }>();
const computer = useCurrentComputer();
</script>

<template>
  <ChatView :key="chatId" :computer :chat-id />
</template>
