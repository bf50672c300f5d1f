<script setup lang="ts">
import { shallowRef } from "vue";
import { Failure } from "@/link/errors";
import type { Chat } from "@/state/chat";
import Button from "@/ui/Button.vue";
import Field from "@/ui/Field.vue";
import Sheet from "@/ui/Sheet.vue";

const { chat } = defineProps<{ chat: Chat }>();
const open = defineModel<boolean>("open", { required: true });

const name = shallowRef(chat.state.value?.title ?? "");
const error = shallowRef<string | null>(null);
const busy = shallowRef(false);

async function save(): Promise<void> {
  busy.value = true;
  try {
    await chat.rename(name.value.trim());
    open.value = false;
  } catch (caught) {
    const { message, hint } = Failure.from(caught);
    error.value = `${message} ${hint ?? ""}`;
  }
  busy.value = false;
}
</script>

<template>
  <Sheet v-model:open="open" title="Rename chat">
    <form class="flex items-start gap-2" @submit.prevent="save">
      <div class="min-w-0 flex-1">
        <Field v-model="name" label="Name" hide-label :error autofocus @focus="$event.target.select()" />
      </div>
      <Button type="submit" variant="primary" :busy :disabled="!name.trim()" class="desk:min-h-9"
        >Save</Button
      >
    </form>
  </Sheet>
</template>
