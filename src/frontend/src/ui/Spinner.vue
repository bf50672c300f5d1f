<template>
  <span
    aria-hidden="true"
    class="inline-block size-3 flex-none animate-spin rounded-full border-2 border-current/25 border-t-current border-r-current"
  />
</template>
