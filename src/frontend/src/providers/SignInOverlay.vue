<script setup lang="ts">
import { defineAsyncComponent } from "vue";
import { offer } from "./offer";

const SignInSheet = defineAsyncComponent(() => import("./SignInSheet.vue"));
</script>

<template>
  <SignInSheet v-if="offer" :offer @close="offer = null" />
</template>
