<!-- One of Pi's four dialogs, docked in the composer's place or in a row of the inbox. -->
<script setup lang="ts">
import { useSessionStorage } from "@vueuse/core";
import { computed, shallowRef, useId } from "vue";
import { Ansi, stripAnsi } from "@/code/Ansi";
import type { Answer, Question } from "@/generated/protocol";
import Button from "@/ui/Button.vue";
import Field from "@/ui/Field.vue";
import { isComposing } from "@/ui/keys";
import { attempt } from "@/ui/toast";
import Countdown from "@/ui/Countdown.vue";

const { question, answer, compact } = defineProps<{
  question: Exclude<Question, { method: "approval" }>;
  answer: (answer: Answer) => Promise<unknown>;
  compact?: boolean;
}>();

const OPTIONS_IN_A_ROW = 6;

const titleId = useId();
const title = computed(() => question.title.split("\n"));
const details = computed(() =>
  [...title.value.slice(1), question.method === "confirm" ? question.message : ""].join("\n").trim(),
);
const busy = shallowRef(false);
const typed = useSessionStorage<string | null>(`regy.answer.${question.id}`, null);
const value = computed({
  get: () => typed.value ?? (question.method === "editor" ? question.prefill : ""),
  set: (text: string) => (typed.value = text),
});

async function give(given: Answer): Promise<void> {
  if (busy.value) return;
  busy.value = true;
  if (await attempt(() => answer(given))) sessionStorage.removeItem(`regy.answer.${question.id}`);
  else busy.value = false;
}

/** The next question comes up in the same place, and must not get the second half of a double click. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button")) return;
  event.stopPropagation();
  event.preventDefault();
}

function submitOnEnter(event: KeyboardEvent): void {
  if (question.method === "editor" && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  if (!isComposing(event)) void give({ value: value.value });
}
</script>

<template>
  <div
    role="group"
    :aria-labelledby="titleId"
    class="flex min-h-0 flex-col"
    :class="compact ? 'gap-1.5' : 'gap-3'"
    @click.capture="ignoreRepeat"
  >
    <div
      :tabindex="0"
      class="min-h-6 overflow-y-auto wrap-anywhere whitespace-pre-wrap"
      :class="{ 'max-h-32 text-sm desk:text-[0.8125rem]': compact }"
    >
      <p :id="titleId" :class="compact ? 'text-soft' : 'font-semibold'"><Ansi :text="title[0] ?? ''" /></p>
      <p v-if="details" class="text-soft" :class="{ 'mt-1': !compact }">
        <Ansi :text="details" />
      </p>
    </div>
    <div
      v-if="question.method === 'select'"
      class="flex gap-1.5"
      :class="compact ? 'flex-wrap' : 'min-h-11 flex-col overflow-y-auto'"
    >
      <Button
        v-for="(option, index) in compact ? question.options.slice(0, OPTIONS_IN_A_ROW) : question.options"
        :key="index"
        :disabled="busy"
        class="shrink-0 py-1 text-left wrap-anywhere -outline-offset-2!"
        :class="compact ? 'max-w-full grow' : 'justify-start! desk:min-h-10'"
        @click="give({ value: option })"
      >
        {{ stripAnsi(option) }}
      </Button>
      <p v-if="compact && question.options.length > OPTIONS_IN_A_ROW" class="w-full text-xs text-faint">
        {{ question.options.length - OPTIONS_IN_A_ROW }} more in the chat
      </p>
    </div>
    <Field
      v-else-if="question.method !== 'confirm'"
      v-model="value"
      label="Your answer"
      hide-label
      :multiline="question.method === 'editor'"
      :rows="question.method === 'editor' ? (compact ? 3 : 6) : undefined"
      :placeholder="question.method === 'input' ? question.placeholder : undefined"
      @keydown.enter="submitOnEnter"
    />
    <div v-if="!compact || question.method !== 'select'" class="flex flex-none items-center gap-1.5">
      <template v-if="!compact">
        <Button variant="quiet" :disabled="busy" @click="give({ cancelled: true })">Skip</Button>
        <span v-if="question.expiresAt" class="text-sm whitespace-nowrap text-faint"
          ><Countdown :until="question.expiresAt" /> left</span
        >
      </template>
      <div
        class="ml-auto flex flex-1 gap-1.5 *:flex-1"
        :class="{ 'desk:max-w-56 desk:*:min-h-10': !compact }"
      >
        <template v-if="question.method === 'confirm'">
          <Button :disabled="busy" @click="give({ confirmed: false })">No</Button>
          <Button variant="primary" :disabled="busy" @click="give({ confirmed: true })">Yes</Button>
        </template>
        <Button
          v-else-if="question.method !== 'select'"
          variant="primary"
          :disabled="busy"
          @click="give({ value })"
          >Answer</Button
        >
      </div>
    </div>
  </div>
</template>
