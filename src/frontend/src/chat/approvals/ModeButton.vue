<script setup lang="ts">
import { shallowRef } from "vue";
import type { ApprovalMode, Grant } from "@/generated/protocol";
import { lazy } from "@/ui/lazy";
import { MODES } from "./modes";

const ModeSheet = lazy(() => import("./ModeSheet.vue"));

defineProps<{ mode: ApprovalMode; loosest?: ApprovalMode | null; grants?: Grant[] }>();
defineEmits<{ mode: [mode: ApprovalMode]; revoke: [grant: Grant] }>();

const open = shallowRef(false);
</script>

<template>
  <button
    aria-haspopup="dialog"
    :aria-expanded="open"
    :aria-label="`Approvals: ${MODES[mode].label}`"
    class="flex h-11 min-w-11 flex-none items-center justify-center gap-1.5 rounded-lg px-2 text-sm font-medium hover:bg-hover desk:h-8 desk:text-[0.8125rem]"
    :class="mode === 'auto' ? 'text-warn' : 'text-soft'"
    @click="open = true"
  >
    <component :is="MODES[mode].icon" class="size-4.5 desk:size-4" />
    <span :class="{ 'max-desk:hidden': mode === 'guarded' }">{{ MODES[mode].label }}</span>
  </button>
  <ModeSheet
    v-if="open"
    v-model:open="open"
    :mode
    :loosest
    :grants
    @mode="$emit('mode', $event)"
    @revoke="$emit('revoke', $event)"
  />
</template>
