<!-- Whatever Pi tells and asks during one sign-in. -->
<script setup lang="ts">
import { Check } from "@lucide/vue";
import { whenever } from "@vueuse/core";
import { computed } from "vue";
import type { Provider, SignInMethod } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import Button from "@/ui/Button.vue";
import { counted } from "@/ui/counted";
import Spinner from "@/ui/Spinner.vue";
import { useSignIn } from "./sign-in";
import SignInFailure from "./SignInFailure.vue";
import SignInNotice from "./SignInNotice.vue";
import SignInQuestion from "./SignInQuestion.vue";

const { computer, provider, method } = defineProps<{
  computer: Computer;
  provider: Provider;
  method: SignInMethod;
}>();
const emit = defineEmits<{ done: [] }>();

const { state, failure, start, answer } = useSignIn(computer, provider, method);
const { models } = computer;
const status = computed(() => {
  const last = state.value?.notices.at(-1);
  if (!computer.online.value) return `Waiting for ${computer.name.value}`;
  if (last?.type === "progress") return last.message;
  return last?.type === "device_code" ? "Waiting for you to approve it" : "Working";
});
const outcome = computed(() => {
  const count = models.all.value.filter((model) => model.provider === provider.id).length;
  const first = models.find(models.reply.value?.defaultModel);
  const added = count ? counted(count, "model") : "no models yet";
  return `Pi lists ${added} from ${provider.name}.${first ? ` New chats start with ${first.name}.` : ""}`;
});

whenever(
  () => state.value?.done,
  () => emit("done"),
);
</script>

<template>
  <div v-if="failure" class="flex flex-col gap-3">
    <SignInFailure :failure />
    <Button variant="primary" class="desk:self-end" @click="start">Try again</Button>
  </div>
  <div v-else-if="state?.done" role="status" class="flex items-start gap-3 py-2">
    <span class="grid size-9 flex-none place-items-center rounded-full bg-good-wash text-good">
      <Check :size="18" />
    </span>
    <div>
      <p class="font-medium">{{ method === "key" ? "Saved" : "Signed in" }}</p>
      <p class="text-sm text-soft">{{ outcome }}</p>
    </div>
  </div>
  <div v-else class="flex flex-col gap-4">
    <template v-for="notice in state?.notices" :key="notice.type">
      <SignInNotice v-if="notice.type !== 'progress'" :notice />
    </template>
    <SignInQuestion
      v-if="state?.question"
      :key="state.question.id"
      :question="state.question"
      :hostname="computer.name.value"
      :answer
    />
    <p v-else role="status" class="flex min-h-11 items-center gap-2 text-sm text-faint">
      <Spinner />{{ status }}
    </p>
  </div>
</template>
