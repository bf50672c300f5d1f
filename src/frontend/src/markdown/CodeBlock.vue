<script setup lang="ts">
import Code from "@/code/Code.vue";
import CopyButton from "@/ui/CopyButton.vue";

defineProps<{
  code: string;
  language: string;
  /** All of the code, when this is only a part of it. */
  whole?: () => string;
  continued?: boolean;
  cut?: boolean;
}>();
</script>

<template>
  <div
    class="code-block border-x bg-sunken"
    :class="[continued ? 'mt-0!' : 'rounded-t-lg border-t', !cut && 'rounded-b-lg border-b pb-3']"
  >
    <div v-if="!continued" class="flex h-8 items-center justify-between pl-3.5 desk:pr-1">
      <span class="truncate font-mono text-xs text-faint">{{ language }}</span>
      <CopyButton label="Copy code" :text="() => (whole?.() ?? code).replace(/\n$/, '')" />
    </div>
    <Code :code :language />
  </div>
</template>
