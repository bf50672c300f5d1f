<!-- A tool call that waits, docked in the composer's place or in a row of the inbox. -->
<script setup lang="ts">
import { useEventListener, useSessionStorage, useTimeout } from "@vueuse/core";
import { computed, nextTick, shallowRef, useId, useTemplateRef } from "vue";
import type { Answer, Decision, Question } from "@/generated/protocol";
import Button from "@/ui/Button.vue";
import Field from "@/ui/Field.vue";
import { isComposing } from "@/ui/keys";
import Literals from "@/ui/Literals.vue";
import { attempt } from "@/ui/toast";
import ActionView from "./ActionView.vue";

const { question, answer, compact } = defineProps<{
  question: Extract<Question, { method: "approval" }>;
  answer: (answer: Answer) => Promise<unknown>;
  compact?: boolean;
}>();

/** A tap this soon after the form came up was aimed at whatever lay there before. */
const STRAY_TAP_MS = 400;

const id = useId();
const form = useTemplateRef("form");
const isSeen = useTimeout(STRAY_TAP_MS);
const busy = shallowRef(false);
const storageKey = `regy.answer.${question.id}`;
/** Null until Deny is pressed. */
const reason = useSessionStorage<string | null>(storageKey, null);
const granted = computed(() => new Intl.ListFormat("en").format(question.grants.map(({ label }) => label)));
/** A read's title says all that its arguments do. */
const showsAction = computed(() => question.action.kind !== "call" || !question.title.startsWith("Read "));

async function decide(decision: Decision): Promise<void> {
  if (busy.value) return;
  busy.value = true;
  if (await attempt(() => answer({ approval: decision }))) sessionStorage.removeItem(storageKey);
  else busy.value = false;
}

async function setReason(text: string | null): Promise<void> {
  reason.value = text;
  await nextTick();
  form.value?.querySelector<HTMLElement>("input, button")?.focus();
}

// Not one of the composer's keys, since a question takes the focus from there unannounced.
useEventListener(
  () => (compact ? null : form.value?.closest("section")),
  "keydown",
  (event: KeyboardEvent) => {
    const isMeant = event.key === "Enter" && event.shiftKey && (event.ctrlKey || event.metaKey);
    if (!isMeant || reason.value !== null) return;
    event.preventDefault();
    if (isSeen.value && !event.repeat) void decide({ choice: "once" });
  },
);

function deny(event: Event): void {
  if (!(event instanceof KeyboardEvent && isComposing(event)))
    void decide({ choice: "deny", reason: reason.value ?? "" });
}
</script>

<template>
  <div
    ref="form"
    role="group"
    :aria-labelledby="id"
    class="flex min-h-0 flex-col"
    :class="compact ? 'gap-2' : 'gap-2.5'"
  >
    <p
      :id
      class="flex-none wrap-anywhere"
      :class="
        compact
          ? ['text-sm text-soft desk:text-[0.8125rem]', { 'sr-only': question.action.kind === 'command' }]
          : 'font-semibold'
      "
    >
      {{ question.title }}
    </p>
    <ActionView v-if="showsAction" :approval="question" :compact />
    <ul
      tabindex="0"
      aria-label="Why it asks"
      class="flex min-h-6 flex-col gap-1 overflow-y-auto text-soft"
      :class="compact ? 'max-h-28 text-sm desk:text-xs/5' : 'max-h-36 shrink-[0.2] text-sm'"
    >
      <li v-for="{ rule, explanation } in question.concerns" :key="rule" class="wrap-anywhere">
        <span class="mr-1.5 rounded-sm bg-warn-wash px-1.5 py-0.5 font-mono text-xs font-medium text-warn"
          ><span class="sr-only">Rule </span>{{ rule }}</span
        >
        <Literals :text="explanation" />
      </li>
    </ul>
    <div
      v-if="reason !== null"
      class="flex flex-none flex-col gap-1.5"
      :class="{ 'desk:flex-row': !compact }"
    >
      <div class="min-w-0 flex-1">
        <Field
          v-model="reason"
          label="Reason"
          hide-label
          placeholder="Why, or what to do instead (optional)"
          enterkeyhint="send"
          @keydown.enter.prevent="deny"
          @keydown.esc.prevent="setReason(null)"
        />
      </div>
      <div class="flex gap-1.5 *:flex-1" :class="{ 'desk:*:flex-none': !compact }">
        <Button :disabled="busy" @click="setReason(null)">Back</Button>
        <Button variant="danger" :disabled="busy" @click="deny">Deny</Button>
      </div>
    </div>
    <div v-else class="flex flex-none flex-col gap-1.5">
      <div
        class="flex flex-wrap gap-1.5 *:flex-auto *:px-2! *:whitespace-nowrap"
        :class="{ 'desk:*:min-h-10': !compact }"
      >
        <Button :disabled="busy" @click="setReason('')">Deny…</Button>
        <Button
          v-if="!compact"
          :disabled="busy || !isSeen"
          :aria-describedby="`${id}-grants`"
          @click="decide({ choice: 'chat' })"
        >
          Allow for this chat
        </Button>
        <Button
          variant="primary"
          :title="compact ? undefined : 'Ctrl+Shift+Enter'"
          :disabled="busy || !isSeen"
          @click="decide({ choice: 'once' })"
          >Allow once</Button
        >
      </div>
      <p
        v-if="!compact"
        :id="`${id}-grants`"
        tabindex="0"
        class="max-h-15 overflow-y-auto text-xs/5 wrap-anywhere text-faint"
      >
        “For this chat” allows <Literals :text="granted" />.
      </p>
    </div>
  </div>
</template>
