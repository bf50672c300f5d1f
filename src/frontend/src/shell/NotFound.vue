<script setup lang="ts">
import { Compass } from "@lucide/vue";
import Button from "@/ui/Button.vue";
import EmptyState from "@/ui/EmptyState.vue";
import PageHeader from "@/ui/PageHeader.vue";
</script>

<template>
  <PageHeader title="Not found" />
  <EmptyState :icon="Compass" title="There is no page at this address" hint="The link may be cut short.">
    <Button to="/">Go to your chats</Button>
  </EmptyState>
</template>
