<script setup lang="ts">
import { AtSign, Download, File, FileImage, FileQuestion, Folder, Link2, Lock } from "@lucide/vue";
import { computed } from "vue";
import { RouterLink, useRoute } from "vue-router";
import type { FileEntry } from "@/generated/protocol";
import { formatBytes } from "@/ui/format";
import type { MenuItem } from "@/ui/menu";
import Menu from "@/ui/Menu.vue";
import { isImage } from "./contents";
import { fileLocation, folderLocation } from "./locations";

export interface Entry extends FileEntry {
  /** Its whole path. */
  key: string;
  /** Where a found file lies. */
  folder?: string;
}

const { entry } = defineProps<{ entry: Entry }>();
const emit = defineEmits<{ mention: [path: string]; download: [path: string] }>();
const route = useRoute();

const ICONS = { folder: Folder, file: File, special: FileQuestion, denied: Lock };
const NOTES = { special: "Not a file", denied: "Not allowed" };

const note = computed(() => (entry.kind === "special" || entry.kind === "denied" ? NOTES[entry.kind] : null));
const to = computed(() => (entry.kind === "folder" ? folderLocation : fileLocation)(route.query, entry.key));
const menu = computed((): MenuItem[] => [
  { label: "Mention in chat", icon: AtSign, run: () => emit("mention", entry.key) },
  ...(entry.kind === "file"
    ? [{ label: "Download", icon: Download, run: () => emit("download", entry.key) }]
    : []),
]);
</script>

<template>
  <div
    class="group mx-1 flex items-center rounded-lg desk:mx-2"
    :class="note ? 'pr-8.5 desk:pr-4.5' : 'hover:bg-hover'"
  >
    <component
      :is="note ? 'div' : RouterLink"
      v-bind="note ? {} : { to, 'aria-current': 'false' }"
      class="flex h-11 min-w-0 flex-1 items-center gap-2.5 rounded-lg pl-2.5 desk:h-8 desk:pl-1.5 desk:text-sm"
      :class="{ 'pr-2.5 text-faint': note }"
    >
      <component
        :is="entry.kind === 'file' && isImage(entry.name) ? FileImage : ICONS[entry.kind]"
        :size="16"
        :class="entry.kind === 'folder' ? 'fill-accent-wash text-accent' : 'text-faint'"
      />
      <span class="max-w-4/5 flex-none truncate">{{ entry.name }}</span>
      <Link2
        v-if="entry.isLink"
        :size="13"
        role="img"
        aria-label="link"
        :aria-hidden="false"
        class="text-faint"
      />
      <span class="min-w-0 flex-1 truncate text-xs text-faint">{{ entry.folder }}</span>
      <span class="pr-1 text-xs whitespace-nowrap text-faint tabular-nums">{{
        note ?? (entry.size === null ? "" : formatBytes(entry.size))
      }}</span>
    </component>
    <Menu
      v-if="!note"
      small
      :label="`Actions for ${entry.name}`"
      :items="menu"
      class="group-hover:opacity-100 focus-visible:opacity-100 aria-expanded:opacity-100 pointer-fine:opacity-0"
    />
  </div>
</template>
