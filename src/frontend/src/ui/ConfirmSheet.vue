<!-- Asks before what cannot be undone, and stays open with the reason when that fails. -->
<script setup lang="ts">
import { shallowRef } from "vue";
import { Failure } from "@/link/errors";
import Button from "./Button.vue";
import FailureNotice from "./FailureNotice.vue";
import Sheet from "./Sheet.vue";

const { run } = defineProps<{ title: string; action: string; run: () => Promise<unknown> }>();
const emit = defineEmits<{ close: [] }>();
const busy = shallowRef(false);
const failure = shallowRef<Failure | null>(null);

async function confirm(): Promise<void> {
  [busy.value, failure.value] = [true, null];
  try {
    await run();
    emit("close");
  } catch (error) {
    [busy.value, failure.value] = [false, Failure.from(error)];
  }
}
</script>

<template>
  <Sheet open :title @update:open="$emit('close')">
    <p class="text-sm wrap-anywhere text-soft"><slot /></p>
    <FailureNotice v-if="failure" :failure class="mt-3" />
    <template #footer>
      <Button variant="quiet" @click="$emit('close')">Cancel</Button>
      <Button variant="danger" :busy @click="confirm">{{ action }}</Button>
    </template>
  </Sheet>
</template>
