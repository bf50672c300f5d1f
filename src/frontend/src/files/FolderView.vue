<script setup lang="ts">
import { CornerLeftUp, FolderOpen, FolderPlus, Search, SearchX, Upload as UploadIcon } from "@lucide/vue";
import { useDropZone, useEventListener, useFileDialog } from "@vueuse/core";
import { computed, shallowRef, useTemplateRef, watch } from "vue";
import { useRoute, useRouter } from "vue-router";
import type { Link } from "@/link/link";
import AskSheet from "@/ui/AskSheet.vue";
import Button from "@/ui/Button.vue";
import EmptyState from "@/ui/EmptyState.vue";
import FailedState from "@/ui/FailedState.vue";
import IconButton from "@/ui/IconButton.vue";
import { isComposing } from "@/ui/keys";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import { toast } from "@/ui/toast";
import { isDesk } from "@/ui/viewport";
import VirtualList from "@/ui/VirtualList.vue";
import Breadcrumbs from "./Breadcrumbs.vue";
import EntryRow, { type Entry } from "./EntryRow.vue";
import { fileLocation, folderLocation } from "./locations";
import { Download, Upload, uploadsDone } from "./transfers";

const { link, path, workspace } = defineProps<{ link: Link; path: string; workspace: string }>();
const emit = defineEmits<{ mention: [path: string] }>();
const query = defineModel<string>("query", { required: true });
const route = useRoute();
const router = useRouter();
const isAskingName = shallowRef(false);
const wanted = computed(() => query.value.trim());

const listing = useLoaded((signal) => link.query({ type: "file.list", path }, "file.listed", signal));
const found = useLoaded(async (signal) =>
  wanted.value
    ? link.query({ type: "workspace.find", workspace, query: wanted.value }, "workspace.found", signal)
    : null,
);
const shown = computed(() => (wanted.value ? found : listing));
const folder = computed(() => listing.value.value);

const entries = computed<Entry[] | undefined>((previous) => {
  if (!wanted.value)
    return folder.value?.entries.map((entry) => ({ ...entry, key: `${folder.value?.path}/${entry.name}` }));
  // The last matches stay while the next are on their way, so that typing does not flicker.
  if (!found.value.value) return previous;
  return found.value.value.matches.map((match) => ({
    key: `${workspace}/${match.path}`.replace(/\/$/, ""),
    name: match.name,
    folder: match.path.replace(/\/?[^/]+\/?$/, ""),
    kind: match.isDirectory ? "folder" : "file",
    isLink: false,
    size: null,
  }));
});

watch(uploadsDone, listing.reload);
useEventListener("focus", listing.reload);

function upload(files: Iterable<File> | null): void {
  for (const file of files ?? []) void new Upload(link, folder.value?.path ?? path, file).start();
}

const picker = useFileDialog({ reset: true });
picker.onChange(upload);
const { isOverDropZone } = useDropZone(useTemplateRef("view"), (files, event) => {
  // A dropped folder is not meant for the composer either.
  event.stopPropagation();
  if ([...(event.dataTransfer?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory))
    toast("Folders cannot be uploaded.", { hint: "Drop the files in it, or an archive.", failed: true });
  else upload(files);
});

async function makeFolder(name: string): Promise<void> {
  if (name.includes("/")) throw new Error("A name cannot contain a slash.");
  await link.request({ type: "file.makeFolder", path: `${folder.value?.path}/${name}` });
  listing.reload();
}

function openFirst(event: KeyboardEvent): void {
  const first = found.value.value && !isComposing(event) ? entries.value?.[0] : undefined;
  if (first)
    void router.push((first.kind === "folder" ? folderLocation : fileLocation)(route.query, first.key));
}
</script>

<template>
  <div ref="view" class="relative flex min-h-0 flex-1 flex-col">
    <div class="flex h-11 flex-none items-center border-b px-1 desk:h-10 desk:gap-0.5 desk:px-2">
      <IconButton
        :icon="CornerLeftUp"
        label="Parent folder"
        :to="folder?.parent ? folderLocation(route.query, folder.parent) : undefined"
        :disabled="!folder?.parent || undefined"
        aria-current="false"
      />
      <Breadcrumbs :path="folder?.path ?? path" :workspace />
      <IconButton :icon="FolderPlus" label="New folder" :disabled="!folder" @click="isAskingName = true" />
      <IconButton :icon="UploadIcon" label="Upload files" :disabled="!folder" @click="picker.open()" />
    </div>
    <label class="relative mx-3 my-2 flex flex-none items-center desk:mx-2">
      <Search :size="15" class="pointer-events-none absolute left-2.5 text-faint" />
      <input
        :value="query"
        type="search"
        aria-label="Find a file"
        placeholder="Find a file in this project"
        autocapitalize="off"
        autocorrect="off"
        spellcheck="false"
        enterkeyhint="go"
        class="input border-transparent bg-sunken pl-8!"
        @input="query = ($event.target as HTMLInputElement).value"
        @keydown.enter="openFirst"
      />
    </label>

    <FailedState v-if="shown.failure.value" :error="shown.failure.value" :retry="shown.reload">
      <Button v-if="path !== workspace" :to="folderLocation(route.query, workspace)"
        >Back to the project</Button
      >
    </FailedState>
    <Loading v-else-if="!entries" />
    <VirtualList
      v-else-if="entries.length > 0"
      :key="wanted || folder?.path"
      v-slot="{ item }"
      :items="entries"
      :estimate="() => (isDesk ? 32 : 44)"
      class="min-h-0 flex-1"
    >
      <EntryRow
        :entry="item"
        @mention="emit('mention', $event)"
        @download="new Download(link, $event).start()"
      />
    </VirtualList>
    <EmptyState
      v-else-if="wanted"
      :icon="SearchX"
      title="No file matches"
      hint="Try fewer letters. Files that git ignores are left out."
    />
    <EmptyState
      v-else
      :icon="FolderOpen"
      title="This folder is empty"
      hint="Drop files here, or choose some."
    >
      <Button :icon="UploadIcon" @click="picker.open()">Choose files</Button>
    </EmptyState>
    <p v-if="!wanted && folder?.omitted" class="flex-none border-t px-3.5 py-2 text-xs text-faint">
      {{ folder.omitted.toLocaleString() }} more not shown. Find them by name.
    </p>

    <div
      v-if="isOverDropZone"
      class="pointer-events-none absolute inset-2 grid place-items-center rounded-xl border-2 border-dashed border-accent bg-accent-wash/90 font-medium text-accent"
    >
      Drop to upload here
    </div>
    <AskSheet
      v-model:open="isAskingName"
      title="New folder"
      label="Name"
      action="Create"
      :submit="makeFolder"
    />
  </div>
</template>
