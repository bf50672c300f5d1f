<!-- A row of links that each set one parameter of the address. -->
<script setup lang="ts">
import { RouterLink, useRoute } from "vue-router";

defineProps<{
  label: string;
  parameter: string;
  choices: { id: string; label: string }[];
  current: string;
}>();
const route = useRoute();
</script>

<template>
  <nav :aria-label="label" class="flex rounded-lg bg-hover p-0.5">
    <RouterLink
      v-for="choice in choices"
      :key="choice.id"
      :to="{ query: { ...route.query, [parameter]: choice.id } }"
      replace
      :aria-current="choice.id === current ? 'true' : 'false'"
      class="grid h-10 flex-1 place-items-center rounded-md px-3 text-sm font-medium whitespace-nowrap desk:h-7 desk:text-[0.8125rem]"
      :class="choice.id === current ? 'bg-raised shadow-[0_0_0_1px_var(--edge)]' : 'text-soft hover:text-ink'"
    >
      {{ choice.label }}
    </RouterLink>
  </nav>
</template>
