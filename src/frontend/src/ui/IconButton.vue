<script setup lang="ts">
import type { Component } from "vue";
import { RouterLink, type RouteLocationRaw } from "vue-router";

defineProps<{
  icon: Component;
  label: string;
  /** Makes it a link. */
  to?: RouteLocationRaw;
  active?: boolean;
  /** For the quiet actions beside a message. */
  small?: boolean;
}>();
</script>

<template>
  <component
    :is="to ? RouterLink : 'button'"
    v-bind="to ? { to } : { type: 'button' }"
    :aria-label="label"
    :title="label"
    class="inline-grid size-11 flex-none place-items-center rounded-lg hover:bg-hover disabled:opacity-35"
    :class="[
      active ? 'bg-hover text-accent' : small ? 'text-faint hover:text-ink' : 'text-soft hover:text-ink',
      small ? 'desk:size-7' : 'desk:size-8',
    ]"
  >
    <component :is="icon" :class="small ? 'size-4 desk:size-3.5' : 'size-5 desk:size-[1.0625rem]'" />
  </component>
</template>
