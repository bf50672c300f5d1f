<script setup lang="ts">
import type { Answer, Question } from "@/generated/protocol";
import ApprovalForm from "../approvals/ApprovalForm.vue";
import QuestionForm from "./QuestionForm.vue";

defineProps<{ question: Question; answer: (answer: Answer) => Promise<unknown>; compact?: boolean }>();
</script>

<template>
  <ApprovalForm v-if="question.method === 'approval'" :question :answer :compact />
  <QuestionForm v-else :question :answer :compact />
</template>
