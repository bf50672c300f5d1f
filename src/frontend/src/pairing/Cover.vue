<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <div class="m-auto flex w-full max-w-sm flex-col gap-5 px-6 py-10">
    <img src="../shell/mark.svg" alt="Regy" class="size-11" />
    <h1 class="text-[1.75rem]/8 font-semibold tracking-tight wrap-anywhere">{{ title }}</h1>
    <slot />
  </div>
</template>
