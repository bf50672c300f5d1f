<!-- Always names the host, so that the user knows where a password will go. -->
<script setup lang="ts">
import { ExternalLink } from "@lucide/vue";
import { computed } from "vue";
import CopyButton from "@/ui/CopyButton.vue";
import { webAddress } from "./describe";

const { url } = defineProps<{ url: string; label?: string | null }>();
const address = computed(() => webAddress(url));
</script>

<template>
  <div v-if="address" class="flex items-center gap-1">
    <a
      :href="address.href"
      target="_blank"
      rel="noopener noreferrer"
      class="flex min-h-11 min-w-0 flex-1 items-center justify-center gap-2 rounded-lg border border-accent/40 bg-accent-wash px-3 text-[0.9375rem] font-medium text-accent outline-offset-2 hover:border-accent desk:min-h-9 desk:text-sm"
    >
      {{ label ? `${label} (${address.host})` : `Open ${address.host}` }}<ExternalLink :size="15" />
    </a>
    <CopyButton :text="address.href" label="Copy the address" />
  </div>
  <code v-else>{{ url }}</code>
</template>
