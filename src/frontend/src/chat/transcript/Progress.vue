<!-- The last line of a turn that is running, that broke off, or that was rewound. -->
<script setup lang="ts">
import { Play, Redo2 } from "@lucide/vue";
import { computed } from "vue";
import Button from "@/ui/Button.vue";
import Countdown from "@/ui/Countdown.vue";
import { formatProviderError } from "@/ui/format";
import { attempt } from "@/ui/toast";
import { useRowContext } from "./context";
import Elapsed from "./Elapsed.vue";
import { hasEnded } from "./items";

const { chat, rewound } = useRowContext();
const { state } = chat;

const LABELS = {
  idle: "",
  starting: "Starting Pi",
  running: "Working",
  compacting: "Compacting",
  stopping: "Stopping",
};

const label = computed(() =>
  state.value?.questions.length
    ? `Waiting for ${chat.computer.readOnly.value ? "an" : "your"} answer`
    : LABELS[state.value?.activity ?? "idle"],
);
const since = computed(() => chat.rows.value.findLast((row) => row.kind === "prompt" && !row.steer)?.at);
const started = computed(
  () =>
    state.value?.activity === "running" &&
    !hasEnded(chat.rows.value) &&
    !chat.pending.all.value.some(({ status }) => status === "sending"),
);
const isAtRest = computed(() => !chat.aside.value && chat.pending.all.value.length === 0);
const brokeOff = computed(() => {
  const last = chat.rows.value.at(-1);
  const isBroken =
    last?.kind === "step"
      ? ["failed", "retried"].includes(last.outcome)
      : last?.kind === "notice" && last.notice === "cut";
  return isBroken && isAtRest.value;
});
</script>

<template>
  <p v-if="state?.retry" class="flex h-11 items-center gap-3 text-sm" :title="state.retry.error">
    <span class="mx-1 size-2 flex-none rounded-full bg-signal" />
    <span class="flex-none text-warn"
      >Retrying in <Countdown :until="state.retry.at" /> ({{ state.retry.attempt }} of
      {{ state.retry.maxAttempts }})</span
    >
    <span class="truncate text-faint">{{ formatProviderError(state.retry.error) }}</span>
  </p>
  <p v-else-if="label" class="dotted flex h-11 items-center gap-3 text-sm text-faint">
    <span
      class="mx-1 size-2 rounded-full"
      :class="state?.questions.length ? 'bg-signal' : 'animate-pulse bg-accent'"
    />
    <span
      >{{ label }}<template v-if="started && since"> · <Elapsed :since /></template
    ></span>
  </p>
  <p v-else-if="rewound && isAtRest" class="mt-3 flex items-center gap-3 text-sm text-faint desk:ml-7">
    Rewound to here.
    <Button v-if="!chat.computer.readOnly.value" :icon="Redo2" @click="attempt(() => chat.branch(rewound!))"
      >Go forward</Button
    >
  </p>
  <Button
    v-else-if="brokeOff && !chat.computer.readOnly.value"
    :icon="Play"
    class="mt-3 ml-7"
    @click="chat.sendMessage({ text: 'Go on.', images: [] })"
    >Go on</Button
  >
</template>
