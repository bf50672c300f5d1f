<script setup lang="ts">
import type { Component } from "vue";
import { RouterLink, type RouteLocationRaw } from "vue-router";
import Spinner from "./Spinner.vue";

const {
  variant = "plain",
  type = "button",
  icon = undefined,
  to = undefined,
} = defineProps<{
  variant?: "primary" | "plain" | "quiet" | "danger";
  type?: "button" | "submit";
  icon?: Component;
  /** Makes it a link. */
  to?: RouteLocationRaw;
  busy?: boolean;
  disabled?: boolean;
}>();

const VARIANTS = {
  primary: "bg-accent text-on-accent hover:brightness-110",
  plain: "border border-edge bg-raised hover:bg-sunken",
  quiet: "text-soft hover:bg-hover hover:text-ink",
  danger: "border border-bad/40 bg-bad-wash text-bad hover:border-bad",
};
</script>

<template>
  <component
    :is="to ? RouterLink : 'button'"
    v-bind="to ? { to } : { type, disabled: disabled || busy }"
    class="inline-flex min-h-11 items-center justify-center gap-1.5 rounded-lg px-3.5 text-[0.9375rem] font-medium outline-offset-2 select-none disabled:opacity-45 desk:min-h-8 desk:px-3 desk:text-sm"
    :class="VARIANTS[variant]"
  >
    <Spinner v-if="busy" />
    <component :is="icon" v-else-if="icon" :size="16" />
    <slot />
  </component>
</template>
