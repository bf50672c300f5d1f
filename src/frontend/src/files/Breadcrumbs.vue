<script setup lang="ts">
import { ChevronRight } from "@lucide/vue";
import { computed } from "vue";
import { RouterLink, useRoute } from "vue-router";
import { folderLocation } from "./locations";

const { path, workspace } = defineProps<{ path: string; workspace: string }>();
const route = useRoute();

/** From the workspace down, or from the top for a path outside it. */
const crumbs = computed(() => {
  const names = path.split("/");
  const all = names.map((name, index) => ({ name, path: names.slice(0, index + 1).join("/") }));
  const start = all.findIndex((crumb) => crumb.path === workspace);
  return all.slice(Math.max(start, 0)).filter(({ name }) => name);
});
</script>

<template>
  <!-- Reversed, so that a long path starts scrolled to its end. -->
  <nav
    aria-label="Path"
    tabindex="0"
    class="flex min-w-0 flex-1 flex-row-reverse self-stretch overflow-x-auto text-sm whitespace-nowrap mask-l-from-[calc(100%-0.5rem)] [scrollbar-width:none]"
  >
    <div class="mr-auto flex items-center">
      <template v-for="crumb in crumbs.slice(0, -1)" :key="crumb.path">
        <RouterLink
          :to="folderLocation(route.query, crumb.path)"
          aria-current="false"
          class="flex h-11 items-center rounded-md px-1.5 text-faint hover:bg-hover hover:text-ink desk:h-7"
        >
          {{ crumb.name }}
        </RouterLink>
        <ChevronRight :size="13" class="text-faint" />
      </template>
      <h2 class="px-1.5 font-medium">{{ crumbs.at(-1)?.name }}</h2>
    </div>
  </nav>
</template>
