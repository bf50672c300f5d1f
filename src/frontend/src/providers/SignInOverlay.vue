<script setup lang="ts">
import { lazy } from "@/ui/lazy";
import { offer } from "./offer";

const SignInSheet = lazy(() => import("./SignInSheet.vue"));
</script>

<template>
  <SignInSheet v-if="offer" :offer @close="offer = null" />
</template>
