<script setup lang="ts">
import { ArrowDownToLine, ArrowUpFromLine, Check, TriangleAlert, X } from "@lucide/vue";
import { computed } from "vue";
import { Failure } from "@/link/errors";
import Button from "@/ui/Button.vue";
import { formatBytes } from "@/ui/format";
import IconButton from "@/ui/IconButton.vue";
import Literals from "@/ui/Literals.vue";
import { Upload, type Transfer } from "./transfers";

const { transfer } = defineProps<{ transfer: Transfer }>();
const upload = computed(() => (transfer instanceof Upload ? transfer : null));
const state = computed(() => transfer.state.value);
const failure = computed(() => (state.value instanceof Failure ? state.value : null));
const isTaken = computed(() => failure.value?.code === "FILE_EXISTS");
const percent = computed(() => Math.floor((100 * transfer.moved.value) / (transfer.size.value || 1)));
const icon = computed(() => {
  if (failure.value) return TriangleAlert;
  return state.value === "done" ? Check : upload.value ? ArrowUpFromLine : ArrowDownToLine;
});
</script>

<template>
  <li class="relative pr-1 pl-3.5 desk:py-1 desk:pr-2">
    <div class="flex items-center gap-2.5 text-sm">
      <component
        :is="icon"
        :size="16"
        :class="isTaken ? 'text-warn' : failure ? 'text-bad' : 'text-accent'"
      />
      <span class="min-w-0 flex-1 truncate font-medium">{{ upload?.renamedTo.value ?? transfer.name }}</span>
      <span v-if="state === 'moving' && transfer.size.value" class="text-xs text-faint tabular-nums">
        {{ percent }}% of {{ formatBytes(transfer.size.value) }}
      </span>
      <span role="status" class="text-xs text-faint empty:hidden">{{
        state === "done" ? (upload ? "Uploaded" : "Downloaded") : ""
      }}</span>
      <IconButton
        small
        :icon="X"
        :label="`${state === 'done' ? 'Dismiss' : 'Cancel'} ${transfer.name}`"
        @click="transfer.dismiss()"
      />
    </div>
    <div v-if="failure" class="flex flex-wrap items-center gap-2 pr-2 pb-2.5 pl-6.5 desk:pb-1.5">
      <p role="alert" class="min-w-0 flex-1 basis-52 text-sm wrap-anywhere text-soft">
        <template v-if="isTaken">A file of this name is there already.</template>
        <Literals v-else :text="failure.withHint" />
      </p>
      <div v-if="isTaken" class="flex gap-2">
        <Button @click="upload?.decide('keepBoth')">Keep both</Button>
        <Button variant="danger" @click="upload?.decide('replace')">Replace</Button>
      </div>
      <Button v-else @click="transfer.start()">Try again</Button>
    </div>
    <div
      v-if="state === 'moving'"
      role="progressbar"
      :aria-label="transfer.name"
      :aria-valuenow="percent"
      class="absolute inset-x-0 top-0 h-0.5 origin-left bg-accent"
      :style="{ scale: `${percent}% 1` }"
    />
  </li>
</template>
