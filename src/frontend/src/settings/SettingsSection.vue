<script setup lang="ts">
import { useId } from "vue";
import FailureNotice from "@/ui/FailureNotice.vue";
import type { Failure } from "@/link/errors";

defineProps<{ title: string; note?: string; failure?: Failure | null }>();
const id = useId();
</script>

<template>
  <section :aria-labelledby="id">
    <h2 :id class="px-1 font-semibold">{{ title }}</h2>
    <p v-if="note" class="px-1 text-sm text-faint">{{ note }}</p>
    <FailureNotice v-if="failure" :failure class="mt-2.5" />
    <div class="mt-2.5 divide-y overflow-hidden rounded-xl border bg-raised empty:hidden"><slot /></div>
  </section>
</template>
