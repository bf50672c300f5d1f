<script setup lang="ts">
import { X } from "@lucide/vue";
import { useTextareaAutosize } from "@vueuse/core";
import { computed, useTemplateRef, watchPostEffect } from "vue";
import IconButton from "@/ui/IconButton.vue";
import type { Comments } from "./comments";

const { comments, name } = defineProps<{ comments: Comments; name: string }>();
const { all, opened } = comments;

const field = useTemplateRef("field");
const text = computed({
  get: () => all.value[name]?.text ?? "",
  set: (typed) => all.value[name] && (all.value[name].text = typed),
});

useTextareaAutosize({ element: field, input: text });
watchPostEffect(() => {
  if (opened.value !== name || !field.value) return;
  field.value.focus();
  opened.value = null;
});
</script>

<template>
  <div
    class="flex items-start border-y bg-raised py-1 pr-1 pl-3 font-sans shadow-[inset_2px_0_var(--accent)]"
  >
    <textarea
      ref="field"
      :value="text"
      rows="1"
      :aria-label="`Comment on line ${all[name]?.line}`"
      placeholder="What should change here?"
      class="min-w-0 flex-1 resize-none overflow-hidden px-1 py-2.5 text-base outline-none desk:py-1 desk:text-sm"
      @input="text = ($event.target as HTMLTextAreaElement).value"
    />
    <IconButton small :icon="X" label="Delete comment" @click="comments.remove(name)" />
  </div>
</template>
