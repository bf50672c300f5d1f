<script setup lang="ts">
import { KeyRound } from "@lucide/vue";
import type { Computer } from "@/state/computer";
import Button from "@/ui/Button.vue";
import Callout from "@/ui/Callout.vue";
import Literals from "@/ui/Literals.vue";

const { computer } = defineProps<{ computer: Computer }>();
const { reply, failure } = computer.models;
</script>

<template>
  <Callout v-if="failure || reply?.models.length === 0" tone="warning" :icon="KeyRound">
    <p class="font-medium">{{ failure ? "Pi could not list its models" : "Pi has no model to use yet" }}</p>
    <p class="max-h-32 overflow-y-auto whitespace-pre-wrap text-soft" tabindex="0">
      <Literals v-if="failure" :text="`${failure.message} ${failure.hint ?? ''}`" />
      <Literals
        v-else
        text="Run `pi` on your computer and sign in with `/login`, or set a provider's API key. What you type here is kept."
      />
    </p>
    <Button class="mt-2" @click="computer.models.refresh()">Check again</Button>
  </Callout>
</template>
