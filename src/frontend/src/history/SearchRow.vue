<script setup lang="ts">
import { ChevronDown, ChevronRight, GitBranch } from "@lucide/vue";
import { RouterLink } from "vue-router";
import { chatPath } from "@/shell/locations";
import { hasSeveral } from "@/state/computers";
import { formatAge, formatMoment } from "@/ui/format";
import { projectLabel } from "@/workspace/project";
import { hitLocation } from "./search";
import type { SearchRow } from "./search-rows";
import Snippet from "./Snippet.vue";

defineProps<{ row: SearchRow; query: string }>();
defineEmits<{ moreTitles: [] }>();
</script>

<template>
  <h2 v-if="row.kind === 'heading'" class="eyebrow px-2.5 pt-5">{{ row.text }}</h2>

  <button
    v-else-if="row.kind === 'moreTitles'"
    type="button"
    class="row gap-0.5 text-sm font-medium text-accent desk:min-h-8"
    @click="$emit('moreTitles')"
  >
    More titles<ChevronDown :size="15" />
  </button>

  <RouterLink
    v-else-if="row.kind === 'chat'"
    :to="chatPath(row.computer.serverId, row.chat.chatId)"
    class="row"
    :class="{ 'mt-2': row.hasHits }"
  >
    <span dir="auto" class="min-w-0 flex-1 truncate font-semibold">{{ row.chat.title }}</span>
    <span class="flex max-w-[45%] flex-none gap-1 text-xs whitespace-nowrap text-faint">
      <span class="truncate">
        <template v-if="hasSeveral">{{ row.computer.name.value }} · </template>
        {{ projectLabel(row.chat) }}
      </span>
      · {{ formatAge(row.chat.updatedAt, row.computer.now()) }}
    </span>
  </RouterLink>

  <div v-else class="ml-2.5 border-l pl-1">
    <RouterLink
      v-if="row.kind === 'hit'"
      :to="hitLocation(row.computer.serverId, row.chat.chatId, row.hit)"
      class="row flex-col items-stretch gap-0.5 py-1.5"
    >
      <Snippet
        :parts="row.hit.snippet"
        class="line-clamp-3 text-[0.9375rem]/snug wrap-anywhere text-soft desk:line-clamp-2 desk:text-sm"
      />
      <span class="flex items-center gap-1 text-xs text-faint">
        {{ row.hit.isPrompt ? "You" : "Pi" }} · {{ formatMoment(row.hit.at) }}
        <template v-if="row.hit.abandoned"> · <GitBranch :size="12" /> on an earlier branch</template>
      </span>
    </RouterLink>
    <RouterLink
      v-else
      :to="{ query: { q: query, on: row.computer.serverId, in: row.chat.chatId } }"
      class="row gap-0.5 text-sm font-medium text-accent desk:min-h-8"
    >
      More in this chat<ChevronRight :size="15" />
    </RouterLink>
  </div>
</template>
