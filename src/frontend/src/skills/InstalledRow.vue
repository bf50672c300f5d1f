<script setup lang="ts">
import { RefreshCw, Trash2 } from "@lucide/vue";
import { computed } from "vue";
import { RouterLink } from "vue-router";
import type { InstalledSkill } from "@/generated/protocol";
import IconButton from "@/ui/IconButton.vue";
import Literals from "@/ui/Literals.vue";
import { placeOf } from "./context";
import { skillPath, updatePath } from "./locations";
import { whySkipped } from "./status";

const { serverId, skill } = defineProps<{ serverId: string; skill: InstalledSkill }>();
defineEmits<{ uninstall: [] }>();

const reason = computed(() => whySkipped(serverId, skill.status));
const page = computed(() => {
  const { provider, skillId } = skill;
  return provider && skillId ? skillPath(serverId, { provider, skillId }) : null;
});
</script>

<template>
  <article :aria-label="skill.name" class="border-b pb-3">
    <div class="flex min-h-11 items-center gap-2 desk:min-h-10">
      <h3 class="min-w-0 truncate font-semibold desk:text-[0.9375rem]">
        <RouterLink v-if="page" :to="page" class="block truncate py-2.5 hover:underline desk:py-1">{{
          skill.name
        }}</RouterLink>
        <template v-else>{{ skill.name }}</template>
      </h3>
      <span
        v-if="skill.edited"
        class="flex-none rounded-full bg-accent-wash px-2 py-0.5 text-xs font-medium text-accent"
        >Edited</span
      >
      <span
        v-if="skill.status.state !== 'active'"
        class="flex-none rounded-full bg-warn-wash px-2 py-0.5 text-xs font-medium text-warn"
        >Not loaded</span
      >
      <div v-if="skill.managed" class="-mr-3 ml-auto flex desk:-mr-1">
        <IconButton
          :icon="RefreshCw"
          small
          :label="`Check ${skill.name} for an update`"
          :to="updatePath(serverId, skill.installationId)"
        />
        <IconButton :icon="Trash2" small :label="`Uninstall ${skill.name}`" @click="$emit('uninstall')" />
      </div>
    </div>
    <div class="-mt-1.5 flex flex-col gap-1 text-sm wrap-anywhere">
      <p v-if="skill.description" class="line-clamp-2 text-soft">{{ skill.description }}</p>
      <p v-if="reason" class="text-warn"><Literals :text="reason" /></p>
      <p class="font-mono text-xs text-faint">{{ placeOf(serverId, skill) }}</p>
    </div>
  </article>
</template>
