<script setup lang="ts">
import { computed, onMounted, shallowRef, useTemplateRef } from "vue";
import type { Provider } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import FailedState from "@/ui/FailedState.vue";
import Loading from "@/ui/Loading.vue";
import { useActiveOption } from "@/ui/options";
import Options from "@/ui/Options.vue";
import { isTouch } from "@/ui/viewport";
import { METHOD_NAMES, searchProviders } from "./describe";

const { computer, search = "" } = defineProps<{ computer: Computer; search?: string }>();
const emit = defineEmits<{ choose: [provider: Provider] }>();

const { reply, failure } = computer.providers;
const field = useTemplateRef("field");
const query = shallowRef(search);
const options = computed(() => searchProviders(reply.value?.providers ?? [], query.value));
const { active, onKey } = useActiveOption(options, (provider) => emit("choose", provider));

computer.providers.follow();
onMounted(() => isTouch.value || field.value?.focus());
</script>

<template>
  <FailedState v-if="failure" :error="failure" :retry="() => computer.providers.refresh()" />
  <div v-else class="flex h-107 min-h-0 flex-col">
    <input
      ref="field"
      :value="query"
      role="combobox"
      aria-label="Search providers"
      aria-controls="providers"
      :aria-expanded="options.length > 0"
      :aria-activedescendant="options.length ? `providers-${active}` : undefined"
      placeholder="Search providers"
      :autofocus="!isTouch"
      autocapitalize="off"
      spellcheck="false"
      class="input mb-2 flex-none"
      @input="query = ($event.target as HTMLInputElement).value"
      @keydown="onKey"
    />
    <Loading v-if="!reply" label="Asking Pi for its providers" />
    <Options
      v-else-if="options.length"
      id="providers"
      v-slot="{ option }"
      label="Providers"
      :options
      :active
      class="-mx-2.5"
      @choose="$emit('choose', $event)"
    >
      <span class="min-w-0 flex-1 truncate font-medium">{{ option.name }}</span>
      <span v-if="option.usable" class="text-[0.8125rem] text-good">Signed in</span>
      <span v-else class="text-[0.8125rem] text-faint">
        {{ option.methods.map(({ method }) => METHOD_NAMES[method]).join(" or ") }}
      </span>
    </Options>
    <p v-else role="status" class="py-3 text-sm text-faint">
      No provider matches. Others, and local servers, go in Pi’s <code>models.json</code>.
    </p>
  </div>
</template>
