<script setup lang="ts">
import { computed, provide } from "vue";
import { useRouter } from "vue-router";
import { useCurrentComputer } from "@/shell/computer";
import { settingsPath } from "@/shell/locations";
import { computers } from "@/state/computers";
import { CLOCK } from "@/ui/clock";
import PageHeader from "@/ui/PageHeader.vue";
import Select from "@/ui/Select.vue";
import { sections } from "./sections";

const router = useRouter();
const computer = useCurrentComputer().value;
const choices = computed(() =>
  computers.value.map(({ serverId, host }) => ({
    value: serverId,
    label: `${host.value.username}@${host.value.hostname}`,
  })),
);

provide(CLOCK, () => computer.now());
</script>

<template>
  <PageHeader title="Settings" :subtitle="choices.length > 1 ? null : computer.host.value.hostname">
    <Select
      v-if="choices.length > 1"
      label="Computer"
      :model-value="computer.serverId"
      :options="choices"
      class="max-w-1/2"
      @update:model-value="router.replace(settingsPath($event))"
    />
  </PageHeader>
  <div class="min-h-0 flex-1 overflow-y-auto">
    <div class="mx-auto flex max-w-170 flex-col gap-7 px-4 pt-5 pb-12 desk:gap-8 desk:px-7 desk:pt-8">
      <component :is="section" v-for="(section, index) in sections" :key="index" :computer />
    </div>
  </div>
</template>
