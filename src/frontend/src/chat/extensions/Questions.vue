<script setup lang="ts">
import { ChevronRight } from "@lucide/vue";
import { computed, onMounted, shallowRef, useTemplateRef } from "vue";
import type { Question } from "@/generated/protocol";
import type { Chat } from "@/state/chat";
import StateMark from "@/inbox/StateMark.vue";
import AnyQuestion from "./AnyQuestion.vue";

const { questions, takesFocus } = defineProps<{ chat: Chat; questions: Question[]; takesFocus: boolean }>();

const card = useTemplateRef("card");
const chosenId = shallowRef<string>();
const index = computed(() =>
  Math.max(
    0,
    questions.findIndex(({ id }) => id === chosenId.value),
  ),
);
const question = computed(() => questions[index.value]);

// The card and not a button, so that a key meant for the composer answers nothing.
onMounted(
  () =>
    takesFocus &&
    !document.activeElement?.closest("section, dialog, nav [role=group]") &&
    card.value?.focus(),
);
</script>

<template>
  <section
    v-if="question"
    ref="card"
    aria-label="Question"
    tabindex="-1"
    class="flex max-h-[max(18rem,var(--visible-height,100dvh)*0.62)] min-h-0 flex-col rounded-2xl border border-signal/70 bg-raised p-3.5 pt-1.5 shadow-lift outline-none"
  >
    <div class="flex min-h-11 flex-none items-center gap-2 text-sm font-medium text-warn desk:min-h-9">
      <StateMark attention="needsYou" aria-hidden="true" />
      <span class="flex-1">{{
        question.method === "approval" ? "Pi needs your approval" : "Pi is asking"
      }}</span>
      <button
        v-if="questions.length > 1"
        class="flex items-center self-stretch rounded-lg pl-2 text-soft tabular-nums hover:bg-hover"
        @click="chosenId = questions[(index + 1) % questions.length]?.id"
      >
        {{ index + 1 }} of {{ questions.length }}<span class="sr-only">, next question</span
        ><ChevronRight :size="16" class="mx-1" />
      </button>
      <span class="-mr-1.5"><slot /></span>
    </div>
    <AnyQuestion :key="question.id" :question :answer="(answer) => chat.answer(question!.id, answer)" />
  </section>
</template>
