<script setup lang="ts">
import { Check, Download, Star } from "@lucide/vue";
import { computed } from "vue";
import { RouterLink } from "vue-router";
import type { CatalogSkill } from "@/generated/protocol";
import { formatCount } from "@/ui/format";
import { skillPath } from "./locations";

const { provider } = defineProps<{
  serverId: string;
  provider: string;
  skill: CatalogSkill;
  installed: boolean;
}>();
const measure = computed(() =>
  provider === "skills_sh" ? { icon: Download, unit: "installs" } : { icon: Star, unit: "stars" },
);
</script>

<template>
  <div class="column">
    <RouterLink
      :to="skillPath(serverId, { provider, skillId: skill.id })"
      class="-mx-2.5 flex flex-col gap-0.5 rounded-lg px-2.5 py-3 hover:bg-hover"
    >
      <span class="flex items-baseline gap-2">
        <span class="truncate font-semibold desk:text-[0.9375rem]">{{ skill.name }}</span>
        <span class="min-w-0 flex-1 truncate text-sm text-faint">{{ skill.author }}</span>
        <span
          v-if="installed"
          class="flex flex-none items-center gap-1 self-center text-xs font-medium text-accent"
        >
          <Check :size="14" />Installed
        </span>
        <span
          v-if="skill.popularity !== null"
          class="flex flex-none items-center gap-1 self-center text-xs text-faint tabular-nums"
        >
          <component :is="measure.icon" :size="13" />{{ formatCount(skill.popularity) }}
          <span class="sr-only">{{ measure.unit }}</span>
        </span>
      </span>
      <span class="line-clamp-2 text-sm wrap-anywhere text-soft">{{ skill.description || skill.id }}</span>
    </RouterLink>
    <div class="border-b" />
  </div>
</template>
