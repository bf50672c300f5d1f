<!-- A few radio buttons side by side, for a `fieldset` or a `radiogroup` that names them. -->
<script setup lang="ts" generic="Value extends string">
import { useId } from "vue";

defineProps<{ choices: readonly Value[]; chosen: Value }>();
defineEmits<{ choose: [value: Value] }>();
const name = useId();
</script>

<template>
  <div class="flex rounded-lg bg-hover p-0.5">
    <label
      v-for="choice in choices"
      :key="choice"
      class="relative grid h-10 flex-auto place-items-center rounded-md text-sm text-soft capitalize has-checked:bg-accent has-checked:font-medium has-checked:text-on-accent has-focus-visible:outline-2 has-focus-visible:outline-offset-1 has-focus-visible:outline-accent desk:h-7"
    >
      <input
        type="radio"
        :name
        class="absolute inset-0 size-full cursor-pointer opacity-0"
        :checked="choice === chosen"
        @change="$emit('choose', choice)"
      />
      {{ choice }}
    </label>
  </div>
</template>
