<script setup lang="ts">
import { X } from "@lucide/vue";
import { watch } from "vue";
import { RouterLink, useRoute, useRouter } from "vue-router";
import IconButton from "@/ui/IconButton.vue";
import { panels, type Panel, type PanelProps } from "./panels";

defineProps<{ panel: Panel; subject: PanelProps }>();
const route = useRoute();
const router = useRouter();

let isClosing = false;

/** Goes back over all that was opened in the panel, so that Back does not bring it up again. */
function close(): void {
  const closed = router.resolve({ query: {} });
  const { back } = router.options.history.state;
  const before = typeof back === "string" && back !== route.fullPath ? router.resolve(back) : null;
  isClosing = before?.path === closed.path && !!before.query.panel;
  if (isClosing || back === closed.fullPath) router.back();
  else void router.replace(closed);
}

watch(
  () => route.fullPath,
  () => isClosing && route.query.panel && close(),
);
</script>

<template>
  <section
    data-panel
    :aria-label="panel.label"
    class="absolute inset-0 z-20 flex min-w-0 flex-col bg-page xl:static xl:w-[min(50%,100%-35rem)] xl:flex-none xl:border-l"
  >
    <div class="flex h-12 flex-none items-center gap-1 border-b px-1 desk:px-2">
      <RouterLink
        v-for="tab in panels"
        :key="tab.id"
        :to="{ query: { ...route.query, panel: tab.id } }"
        replace
        :aria-current="tab === panel ? 'true' : 'false'"
        class="flex h-11 items-center gap-1.5 rounded-lg px-3 text-sm font-medium desk:h-8"
        :class="tab === panel ? 'bg-hover' : 'text-faint hover:text-ink'"
      >
        <component :is="tab.icon" :size="15" />{{ tab.label }}
      </RouterLink>
      <IconButton class="ml-auto" :icon="X" label="Close panel" @click="close" />
    </div>
    <div class="flex min-h-0 flex-1 flex-col"><component :is="panel.component" v-bind="subject" /></div>
  </section>
</template>
