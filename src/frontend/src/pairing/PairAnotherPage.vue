<script setup lang="ts">
import PageHeader from "@/ui/PageHeader.vue";
import PasteLink from "./PasteLink.vue";
</script>

<template>
  <PageHeader title="Add a computer" />
  <div class="flex min-h-0 flex-1 overflow-y-auto"><PasteLink /></div>
</template>
