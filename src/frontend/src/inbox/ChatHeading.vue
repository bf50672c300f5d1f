<script setup lang="ts">
import { Plus } from "@lucide/vue";
import { newChatLocation } from "@/shell/locations";
import type { Computer } from "@/state/computer";
import { hasSeveral } from "@/state/computers";
import IconButton from "@/ui/IconButton.vue";

/** A project's heading has its computer and its folder. */
defineProps<{ label: string; computer?: Computer; folder?: string }>();
</script>

<template>
  <div class="group flex h-10 items-end justify-between pl-2.5">
    <h2 class="eyebrow truncate pb-1.5" :title="folder">
      {{ label }}
      <span v-if="computer && hasSeveral" class="font-normal">on {{ computer.name.value }}</span>
    </h2>
    <IconButton
      v-if="computer && !computer.readOnly.value"
      small
      :icon="Plus"
      :label="`Start a chat in ${label}`"
      :to="newChatLocation(computer.serverId, folder)"
      class="group-hover:opacity-100 focus:opacity-100 pointer-fine:opacity-0"
    />
  </div>
</template>
