<!-- Work hangs on a thread that runs down from its prompt. -->
<template>
  <div class="relative pl-7 before:absolute before:inset-y-0 before:left-[7.5px] before:w-px before:bg-line">
    <span
      v-if="$slots.knot"
      class="absolute top-2.5 left-0 grid h-4 w-4 place-items-center bg-page text-faint desk:top-1.5"
    >
      <slot name="knot" />
    </span>
    <slot />
  </div>
</template>
