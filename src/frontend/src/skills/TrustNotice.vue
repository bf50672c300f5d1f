<script setup lang="ts">
import { ShieldAlert } from "@lucide/vue";
import { shallowRef } from "vue";
import Button from "@/ui/Button.vue";
import Callout from "@/ui/Callout.vue";
import { attempt } from "@/ui/toast";
import { linkTo, projectName } from "./context";

const { serverId, workspace } = defineProps<{ serverId: string; workspace: string }>();
const emit = defineEmits<{ trusted: [] }>();
const busy = shallowRef(false);

async function trust(): Promise<void> {
  busy.value = true;
  if (await attempt(() => linkTo(serverId).request({ type: "skills.trust", workspace }))) emit("trusted");
  busy.value = false;
}
</script>

<template>
  <Callout tone="warning" :icon="ShieldAlert">
    <p class="font-medium">Pi skips the skills of {{ projectName(workspace) }} until you trust it.</p>
    <p class="text-soft">Trust also lets Pi run the extensions of that folder and of all folders in it.</p>
    <Button class="mt-2" :busy @click="trust">Trust this project</Button>
  </Callout>
</template>
