<template>
  <span
    aria-hidden="true"
    class="inline-block size-3 flex-none animate-spin rounded-full border-[1.75px] border-current/25 border-t-current"
  />
</template>
