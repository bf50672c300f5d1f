<template>
  <button
    type="button"
    aria-label="Stop"
    title="Stop (Esc)"
    class="group grid size-11 flex-none place-items-center rounded-xl desk:size-8"
  >
    <span class="grid size-9 place-items-center rounded-[0.625rem] bg-ink group-hover:opacity-85 desk:size-8">
      <span class="size-2.5 rounded-xs bg-page" />
    </span>
  </button>
</template>
