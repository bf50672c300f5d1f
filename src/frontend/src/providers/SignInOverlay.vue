<script setup lang="ts">
import { findComputer } from "@/state/computers";
import { lazy } from "@/ui/lazy";
import { begun, offer } from "./offer";

const SignInSheet = lazy(() => import("./SignInSheet.vue"));

const computer = begun.value && findComputer(begun.value.serverId);
if (computer) offer.value = { computer, provider: begun.value?.provider, method: "account" };
</script>

<template>
  <SignInSheet v-if="offer" :offer @close="offer = null" />
</template>
