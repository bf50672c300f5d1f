<script setup lang="ts">
import { ImageOff } from "@lucide/vue";
import { shallowRef, useTemplateRef } from "vue";
import type { Blob as BlobRef } from "@/generated/protocol";
import { useBlobUrl } from "@/state/blobs";
import Sheet from "@/ui/Sheet.vue";
import { useSeen } from "@/ui/sight";
import Spinner from "@/ui/Spinner.vue";
import { useRowContext } from "./context";

const { image } = defineProps<{ image: BlobRef }>();
const { chat } = useRowContext();

const seen = useSeen(useTemplateRef("frame"));
const enlarged = shallowRef(false);
const { url, failure } = useBlobUrl(chat, () => (seen.value ? image : null));
</script>

<template>
  <button
    ref="frame"
    :aria-label="failure ? failure.message : 'Enlarge image'"
    class="grid h-28 max-w-full min-w-20 place-items-center overflow-hidden rounded-lg border bg-sunken text-faint"
    :disabled="!url"
    @click="enlarged = true"
  >
    <ImageOff v-if="failure" :size="18" />
    <img v-else-if="url" :src="url" alt="Image" class="h-28 max-w-64 object-cover" />
    <Spinner v-else />
  </button>
  <Sheet v-model:open="enlarged" title="Image" wide>
    <img v-if="url" :src="url" alt="Image" class="mx-auto min-h-0 rounded-lg object-contain" />
  </Sheet>
</template>
