<!-- An image's address can carry data out, so nothing is fetched until the user asks. -->
<script setup lang="ts">
import { Image } from "@lucide/vue";
import { computed, shallowRef } from "vue";

const { url } = defineProps<{ url: string; description: string }>();
const host = computed(() => (/^https:/i.test(url) && URL.canParse(url) ? new URL(url).host : null));
const allowed = shallowRef<string>();
</script>

<template>
  <img v-if="allowed === url" :src="url" :alt="description" referrerpolicy="no-referrer" class="rounded-lg" />
  <button
    v-else-if="host"
    :title="url"
    class="inline-flex items-center gap-1.5 rounded-md border border-edge px-2 py-0.5 text-left text-sm text-soft hover:bg-hover"
    @click.prevent="allowed = url"
  >
    <Image :size="14" />Load {{ description || "image" }} from {{ host }}
  </button>
  <span v-else :title="url" class="text-soft">[{{ description || "image" }}]</span>
</template>
