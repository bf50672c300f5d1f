<!-- One place where a skill is installed, and whether Pi loads it there. -->
<script setup lang="ts">
import { CircleCheck, TriangleAlert } from "@lucide/vue";
import { computed } from "vue";
import type { InstalledSkill } from "@/generated/protocol";
import Button from "@/ui/Button.vue";
import Callout from "@/ui/Callout.vue";
import Literals from "@/ui/Literals.vue";
import { projectName } from "./context";
import { installedLocation, updatePath } from "./locations";
import { whySkipped } from "./status";
import TrustNotice from "./TrustNotice.vue";

const { serverId, skill } = defineProps<{ serverId: string; skill: InstalledSkill; outdated: boolean }>();
defineEmits<{ changed: [] }>();
const reason = computed(() => whySkipped(serverId, skill.status));
</script>

<template>
  <Callout :tone="reason ? 'warning' : 'info'" :icon="reason ? TriangleAlert : CircleCheck">
    <p class="font-medium">
      Installed in {{ skill.workspace ? projectName(skill.workspace) : "every project" }}
    </p>
    <p v-if="skill.status.state !== 'untrusted'" class="text-soft">
      <Literals :text="reason ?? `Pi uses it when it fits, or on \`/skill:${skill.name}\`.`" />
    </p>
    <template #action>
      <Button v-if="outdated" :to="updatePath(serverId, skill.installationId)">Review update</Button>
      <Button v-else variant="quiet" :to="installedLocation(serverId, skill.workspace)">Manage</Button>
    </template>
  </Callout>
  <TrustNotice
    v-if="skill.status.state === 'untrusted'"
    :server-id
    :workspace="skill.status.workspace"
    @trusted="$emit('changed')"
  />
</template>
