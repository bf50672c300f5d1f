<script setup lang="ts">
import { computed, onMounted, shallowRef, useTemplateRef } from "vue";
import type { SignInQuestion } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import Button from "@/ui/Button.vue";
import Field from "@/ui/Field.vue";
import { isTouch } from "@/ui/viewport";
import ChoiceButton from "./ChoiceButton.vue";

const { question, answer } = defineProps<{
  question: SignInQuestion;
  hostname: string;
  answer: (questionId: number, answer: string) => Promise<unknown>;
}>();

const form = useTemplateRef("form");
const text = shallowRef("");
const error = shallowRef<string | null>(null);
const busy = shallowRef(false);
const label = computed(() => question.message.replace(/:$/, ""));
const isSecret = computed(() => question.type === "secret");

async function submit(value: string): Promise<void> {
  [busy.value, error.value] = [true, null];
  try {
    await answer(question.id, value);
  } catch (caught) {
    [busy.value, error.value] = [false, Failure.from(caught).withHint];
  }
}

// A code is fetched first, so a keyboard would only cover the link to it.
onMounted(
  () => (isTouch.value && question.type === "manual_code") || form.value?.querySelector("input")?.focus(),
);
</script>

<template>
  <fieldset v-if="question.type === 'select'" :disabled="busy" class="flex min-w-0 flex-col gap-2">
    <legend class="mb-2 text-sm font-medium text-soft">{{ label }}</legend>
    <ChoiceButton
      v-for="(option, index) in question.options"
      :key="option.id"
      :label="option.label"
      :description="option.description"
      :focused="index === 0"
      @click="submit(option.id)"
    />
    <p v-if="error" role="alert" class="text-sm text-bad">{{ error }}</p>
  </fieldset>
  <form v-else ref="form" class="flex flex-col gap-3" @submit.prevent="submit(text)">
    <!-- Browsers do not offer to store a one-time code. -->
    <Field
      v-model="text"
      :label
      :error
      :hint="isSecret ? `Pi stores it on ${hostname}. It is never shown again.` : undefined"
      :type="isSecret ? 'password' : 'text'"
      :placeholder="question.placeholder"
      autocomplete="one-time-code"
      autocapitalize="off"
      autocorrect="off"
      spellcheck="false"
    />
    <Button
      type="submit"
      variant="primary"
      :busy
      :disabled="question.type !== 'text' && !text.trim()"
      class="desk:self-end"
    >
      Continue
    </Button>
  </form>
</template>
