<script setup lang="ts">
import { computedAsync } from "@vueuse/core";
import "temml/dist/Temml-Local.css";
import { useTemplateRef, watchPostEffect } from "vue";
import { typeset } from "./formula";

const { tex, block } = defineProps<{ tex: string; block: boolean }>();
const holder = useTemplateRef("holder");
const math = computedAsync(() => typeset(tex, block), null);

watchPostEffect(() => holder.value?.replaceChildren(math.value?.cloneNode(true) ?? tex));
</script>

<template>
  <span
    ref="holder"
    :class="{ 'math-block block py-1 text-[1.1em]': block }"
    :tabindex="block ? 0 : undefined"
  />
</template>

<style>
/* Stretching and stacking need a font with a MATH table; these are the systems' own. */
.prose math {
  font-family:
    "STIX Two Math", "Cambria Math", "Latin Modern Math", "DejaVu Math TeX Gyre", "Noto Sans Math", math;
}
</style>
