<script setup lang="ts">
import { useRoute } from "vue-router";
import { isPairingLink } from "./link/pairing-link";
import Pairing from "./pairing/Pairing.vue";
import PasteLink from "./pairing/PasteLink.vue";
import Shell from "./shell/Shell.vue";
import { computers } from "./state/computers";
import Toasts from "./ui/Toasts.vue";
import { trackKeyboard } from "./ui/viewport";

const route = useRoute();

trackKeyboard();
</script>

<template>
  <div
    class="fixed inset-x-0 top-(--visible-top,0px) flex h-(--visible-height,100%) flex-col pt-[env(safe-area-inset-top)] pr-[env(safe-area-inset-right)] pl-[env(safe-area-inset-left)]"
  >
    <main v-if="isPairingLink(route.hash) || computers.length === 0" class="flex flex-1 overflow-y-auto">
      <Pairing v-if="isPairingLink(route.hash)" :key="route.hash" :link="route.hash" />
      <PasteLink v-else />
    </main>
    <Shell v-else />
  </div>
  <Toasts />
</template>
