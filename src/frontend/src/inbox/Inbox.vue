<script setup lang="ts">
import { SquarePen } from "@lucide/vue";
import { computed } from "vue";
import { RouterLink } from "vue-router";
import ProfileFilter from "@/profiles/ProfileFilter.vue";
import WatchingNote from "@/computers/WatchingNote.vue";
import { useCurrentComputer, useNewChatComputer } from "@/shell/computer";
import { newChatLocation } from "@/shell/locations";
import { destinationsOn } from "@/shell/navigation";
import Button from "@/ui/Button.vue";
import { isDesk } from "@/ui/viewport";
import AwayNote from "./AwayNote.vue";
import ChatList from "./ChatList.vue";
import InboxHeader from "./InboxHeader.vue";

const computer = useCurrentComputer();
const serverId = computed(() => computer.value.serverId);
const newChatOn = useNewChatComputer();
const newChat = computed(() => newChatOn.value && newChatLocation(newChatOn.value.serverId));
const prominent = computed(() => destinationsOn(computer.value).filter((it) => it.prominent));
const others = computed(() => destinationsOn(computer.value).filter((it) => !it.prominent));
</script>

<template>
  <InboxHeader />
  <div v-if="isDesk" class="flex flex-none gap-1.5 px-3 pt-1 pb-2">
    <Button v-if="newChat" :to="newChat" :icon="SquarePen" title="Ctrl+Shift+O" class="flex-1"
      >New chat</Button
    >
    <Button
      v-for="{ label, icon, to } in prominent"
      :key="label"
      :to="to(serverId)"
      :icon
      class="only:flex-1"
      >{{ label }}</Button
    >
  </div>
  <ProfileFilter class="px-3" />
  <ChatList />
  <AwayNote />
  <WatchingNote v-if="!isDesk && !newChat" :computer />
  <div v-if="!isDesk" data-toasts-above class="pb-safe flex flex-none gap-2 border-t px-3 pt-2">
    <Button v-for="{ label, icon, to } in prominent" :key="label" :to="to(serverId)" :icon class="flex-1">{{
      label
    }}</Button>
    <Button v-if="newChat" :to="newChat" :icon="SquarePen" variant="primary" class="flex-1">New chat</Button>
  </div>
  <div v-else-if="others.length" class="grid flex-none grid-cols-3 border-t p-1.5">
    <RouterLink
      v-for="{ label, icon, to } in others"
      :key="label"
      :to="to(serverId)"
      class="flex h-8 items-center gap-1.5 rounded-lg pl-2.5 text-[0.8125rem] text-soft hover:bg-hover"
      active-class="bg-hover text-ink"
    >
      <component :is="icon" :size="15" />{{ label }}
    </RouterLink>
  </div>
</template>
