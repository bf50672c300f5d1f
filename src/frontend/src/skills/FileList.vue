<script setup lang="ts">
import { FileTerminal, FileText } from "@lucide/vue";
import { RouterLink } from "vue-router";
import type { SkillFile } from "@/generated/protocol";
import { formatBytes } from "@/ui/format";

defineProps<{ files: SkillFile[]; current: string }>();
</script>

<template>
  <nav aria-label="Files of the skill">
    <RouterLink
      v-for="file in files"
      :key="file.path"
      :to="{ query: { file: file.path } }"
      replace
      :aria-current="file.path === current ? 'true' : 'false'"
      class="row py-1.5 aria-[current=true]:bg-hover aria-[current=true]:font-medium"
    >
      <component
        :is="file.executable ? FileTerminal : FileText"
        :size="16"
        :class="file.executable ? 'text-warn' : 'text-faint'"
      />
      <span class="min-w-0 flex-1 wrap-anywhere"
        >{{ file.path }}<span v-if="file.executable" class="sr-only">, executable</span></span
      >
      <span class="flex-none text-xs font-normal text-faint tabular-nums">{{ formatBytes(file.size) }}</span>
    </RouterLink>
  </nav>
</template>
