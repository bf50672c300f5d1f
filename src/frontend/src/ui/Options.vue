<!-- The list of `useActiveOption`. Option n has the id `${id}-${n}`, for `aria-activedescendant`. -->
<script setup lang="ts" generic="Option">
import { watch } from "vue";

const { id, active } = defineProps<{
  id: string;
  label: string;
  options: readonly Option[];
  active: number;
}>();
defineEmits<{ choose: [option: Option] }>();
defineSlots<{ default(props: { option: Option }): unknown }>();

watch(
  () => active,
  () => document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" }),
);
</script>

<template>
  <ul
    :id
    role="listbox"
    :aria-label="label"
    tabindex="0"
    class="overflow-y-auto overscroll-contain"
    @mousedown.prevent
  >
    <li
      v-for="(option, index) in options"
      :id="`${id}-${index}`"
      :key="index"
      role="option"
      :aria-selected="index === active"
      class="row cursor-pointer"
      :class="{ 'pointer-fine:bg-hover': index === active }"
      @click="$emit('choose', option)"
    >
      <slot :option />
    </li>
  </ul>
</template>
