<!-- All of what a waiting call would do. Nothing is cut off sideways, where it could be missed. -->
<script setup lang="ts">
import { ChevronsDown } from "@lucide/vue";
import { useResizeObserver, useScroll } from "@vueuse/core";
import { useTemplateRef } from "vue";
import type { Approval } from "@/generated/protocol";
import { formatBytes } from "@/ui/format";
import { lazy } from "@/ui/lazy";

const Diff = lazy(() => import("@/code/Diff.vue"));

defineProps<{ approval: Approval; compact?: boolean }>();

const box = useTemplateRef("box");
const { arrivedState, measure } = useScroll(box, { offset: { bottom: 8 } });
useResizeObserver(box, measure);
</script>

<template>
  <div
    ref="box"
    tabindex="0"
    class="overflow-y-auto rounded-lg border bg-sunken font-mono text-code"
    :class="compact ? 'max-h-32 flex-none' : 'min-h-9'"
  >
    <template v-if="approval.action.kind === 'change'">
      <Diff
        v-if="approval.action.diff"
        :diff="approval.action.diff"
        :path="approval.action.path"
        class="py-1"
      />
      <p v-else class="px-3 py-2 font-sans text-faint">No lines to show.</p>
    </template>
    <pre
      v-else
      class="wrap-anywhere whitespace-pre-wrap"
      :class="compact ? 'px-2 py-1.5' : 'px-3 py-2.5 text-[0.8125rem]/5'"
    ><span v-if="approval.action.kind === 'command'" aria-hidden="true" class="text-faint select-none">$ </span>{{
      approval.action.kind === "command" ? approval.action.command : approval.action.arguments
    }}</pre>
    <div v-if="!arrivedState.bottom" class="pointer-events-none sticky bottom-0 h-0">
      <span
        class="absolute right-1.5 bottom-1.5 flex items-center gap-0.5 rounded-full border border-edge bg-raised py-0.5 pr-2 pl-1 font-sans text-xs font-medium text-soft"
      >
        <ChevronsDown :size="14" />More below
      </span>
    </div>
  </div>
  <p v-if="approval.omittedBytes" class="flex-none text-xs text-warn">
    The last {{ formatBytes(approval.omittedBytes) }} are too much to show.
  </p>
</template>
