<script setup lang="ts">
import { shallowRef } from "vue";
import { useRouter } from "vue-router";
import { isPairingLink } from "@/link/pairing-link";
import Button from "@/ui/Button.vue";
import Field from "@/ui/Field.vue";

const router = useRouter();
const link = shallowRef("");
const error = shallowRef<string | null>(null);

function open(): void {
  const hash = link.value.slice(link.value.indexOf("#")).replace(/\s/g, "");
  if (isPairingLink(hash)) void router.replace({ path: "/", hash });
  else error.value = "That is not a pairing link. Copy all of it, with the part after the #.";
}
</script>

<template>
  <form class="flex flex-col gap-3" @submit.prevent="open">
    <Field
      v-model="link"
      label="Pairing link"
      :error
      placeholder="https://…/#transport=iroh&…"
      autocapitalize="off"
      spellcheck="false"
      @input="error = null"
    />
    <Button type="submit" variant="primary" class="desk:min-h-10" :disabled="!link.trim()">Continue</Button>
  </form>
</template>
