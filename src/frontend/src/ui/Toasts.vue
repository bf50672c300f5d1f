<script setup lang="ts">
import { CircleAlert, X } from "@lucide/vue";
import { useTemplateRef, watch } from "vue";
import { useRoute } from "vue-router";
import Button from "./Button.vue";
import IconButton from "./IconButton.vue";
import Literals from "./Literals.vue";
import { attempt, dismissToast, toasts, type Toast } from "./toast";

const route = useRoute();
const stack = useTemplateRef("stack");

// Showing the popover anew lifts it over any open sheet.
watch([toasts, stack], () => {
  stack.value?.togglePopover(false);
  stack.value?.togglePopover(true);
});

// A mere confirmation is about the page that it was given on, and would cover the next one's first row.
watch(
  () => route.path,
  () => toasts.value.filter(({ action, failed }) => !action && !failed).forEach(dismissToast),
  { flush: "sync" },
);

function act(shown: Toast): void {
  dismissToast(shown);
  if (shown.action) void attempt(shown.action.run);
}
</script>

<template>
  <!-- A phone has no room beside a page's toolbars, so these start below them. A panel has two. -->
  <div
    ref="stack"
    popover="manual"
    aria-live="polite"
    class="toasts pointer-events-none inset-x-0 bottom-auto mx-auto flex w-[min(28rem,100vw-1.5rem)] flex-col gap-2 overflow-visible bg-transparent text-ink desk:top-14"
    :class="route.query.panel ? 'top-40' : 'top-26'"
  >
    <div
      v-for="shown in toasts"
      :key="shown.message"
      class="pointer-events-auto flex items-center gap-2.5 rounded-xl border bg-raised py-1 pr-1 pl-3.5 text-sm shadow-float"
    >
      <CircleAlert v-if="shown.failed" :size="16" class="text-bad" />
      <div class="min-w-0 flex-1 py-1.5 wrap-anywhere">
        <p class="font-medium"><Literals :text="shown.message" /></p>
        <p v-if="shown.hint" class="text-soft"><Literals :text="shown.hint" /></p>
      </div>
      <Button v-if="shown.action" @click="act(shown)">{{ shown.action.label }}</Button>
      <IconButton small :icon="X" label="Dismiss" @click="dismissToast(shown)" />
    </div>
  </div>
</template>

<style>
/* A phone's inbox has what needs the user at its top. */
body:has([data-toasts-above]) .toasts {
  top: auto;
  bottom: calc(4.5rem + env(safe-area-inset-bottom));
}
</style>
