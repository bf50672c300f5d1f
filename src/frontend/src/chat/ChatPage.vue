<script lang="ts">
void painted().then(warmUp);
</script>

<script setup lang="ts">
import { useCurrentComputer } from "@/shell/computer";
import { painted } from "@/state/frame";
import ChatView from "./ChatView.vue";
import { warmUp } from "./warm-up";

defineProps<{ serverId: string; chatId: string }>();
const computer = useCurrentComputer();
</script>

<template>
  <ChatView :key="chatId" :computer :chat-id />
</template>
