<script setup lang="ts">
import { onMounted, shallowRef, useTemplateRef } from "vue";
import Button from "@/ui/Button.vue";
import { isComposing } from "@/ui/keys";
import { attempt } from "@/ui/toast";
import { isDesk, isTouch } from "@/ui/viewport";

const { busy, submit } = defineProps<{ busy: boolean; submit: (text: string) => Promise<void> }>();
const emit = defineEmits<{ cancel: [] }>();
const text = defineModel<string>({ required: true });

const field = useTemplateRef("field");
const sending = shallowRef(false);

async function send(): Promise<void> {
  if (busy || sending.value || !text.value.trim()) return;
  sending.value = true;
  await attempt(() => submit(text.value));
  sending.value = false;
}

function onKeydown(event: KeyboardEvent): void {
  if (isComposing(event)) return;
  const sends = event.ctrlKey || event.metaKey || (isDesk.value && !isTouch.value);
  if (event.key === "Escape") emit("cancel");
  else if (event.key === "Enter" && !event.shiftKey && sends) void send();
  else return;
  event.preventDefault();
}

onMounted(() => field.value?.focus({ preventScroll: true }));
</script>

<template>
  <form class="rounded-xl border border-accent/70 bg-raised shadow-lift" @submit.prevent="send">
    <textarea
      ref="field"
      :value="text"
      aria-label="Edited prompt"
      rows="3"
      class="block field-sizing-content max-h-[40vh] min-h-16 w-full resize-none px-3.5 pt-3 outline-none"
      @input="text = ($event.target as HTMLTextAreaElement).value"
      @keydown="onKeydown"
    />
    <div class="flex items-center gap-1.5 p-2 pl-3.5">
      <p class="flex-1 text-xs text-faint">The old version is kept. Files stay as they are.</p>
      <Button variant="quiet" @click="$emit('cancel')">Cancel</Button>
      <Button type="submit" variant="primary" :busy="sending" :disabled="busy || !text.trim()"
        >Ask again</Button
      >
    </div>
  </form>
</template>
