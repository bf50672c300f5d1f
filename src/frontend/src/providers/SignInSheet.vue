<script setup lang="ts">
import { ChevronLeft, KeyRound, UserRound } from "@lucide/vue";
import { useFocus } from "@vueuse/core";
import { computed, shallowRef, useTemplateRef } from "vue";
import type { Provider, SignInMethod } from "@/generated/protocol";
import Button from "@/ui/Button.vue";
import Sheet from "@/ui/Sheet.vue";
import { attempt } from "@/ui/toast";
import ChoiceButton from "./ChoiceButton.vue";
import type { Offer } from "./offer";
import ProviderPicker from "./ProviderPicker.vue";
import SignInSteps from "./SignInSteps.vue";

const { offer } = defineProps<{ offer: Offer }>();
const emit = defineEmits<{ close: [] }>();

const METHODS = {
  account: { icon: UserRound, label: "Sign in with an account" },
  key: { icon: KeyRound, label: "Use an API key" },
};

const provider = shallowRef<Provider | null>(offer.provider ?? null);
const chosen = shallowRef<SignInMethod | null>(offer.method ?? null);
const isDone = shallowRef(false);
const method = computed(() =>
  provider.value?.methods.length === 1 ? provider.value.methods[0]?.method : chosen.value,
);
const canGoBack = computed(() => !isDone.value && (chosen.value || (provider.value && !offer.provider)));

useFocus(useTemplateRef<HTMLElement>("finishing"), { initialValue: true });

function goBack(): void {
  if (chosen.value) chosen.value = null;
  else provider.value = null;
}

function finish(): void {
  const { send } = offer;
  emit("close");
  if (send) void attempt(send);
}
</script>

<template>
  <Sheet
    open
    :title="provider ? `Sign in to ${provider.name}` : 'Sign in to a provider'"
    @update:open="$emit('close')"
  >
    <template v-if="!provider">
      <p v-if="offer.send" class="mb-3 flex-none text-sm text-soft">
        Pi needs a model to answer. Your message is kept.
      </p>
      <ProviderPicker :computer="offer.computer" :search="offer.search" @choose="provider = $event" />
    </template>
    <SignInSteps v-else-if="method" :computer="offer.computer" :provider :method @done="isDone = true" />
    <div v-else class="flex flex-col gap-2">
      <ChoiceButton
        v-for="(offered, index) in provider.methods"
        :key="offered.method"
        v-bind="METHODS[offered.method]"
        :description="offered.label"
        :focused="index === 0"
        @click="chosen = offered.method"
      />
    </div>
    <template v-if="isDone || canGoBack || offer.send" #footer>
      <Button v-if="canGoBack" variant="quiet" :icon="ChevronLeft" class="mr-auto -ml-3" @click="goBack">
        Back
      </Button>
      <template v-else-if="isDone">
        <Button v-if="offer.send" variant="quiet" @click="$emit('close')">Not yet</Button>
        <Button ref="finishing" variant="primary" @click="finish">
          {{ offer.send ? "Send my message" : "Done" }}
        </Button>
      </template>
      <Button v-else variant="quiet" @click="finish">Send without signing in</Button>
    </template>
  </Sheet>
</template>
