<script setup lang="ts">
import { useCurrentComputer } from "@/shell/computer";
import PageHeader from "@/ui/PageHeader.vue";
import { isDesk } from "@/ui/viewport";
import NewChat from "./NewChat.vue";

defineProps<{ serverId: string }>();
const computer = useCurrentComputer();
</script>

<template>
  <h1 v-if="isDesk" class="sr-only">Regy</h1>
  <PageHeader v-else title="Start a chat" />
  <NewChat :computer />
</template>
