<script setup lang="ts">
import { ChevronLeft, ChevronRight, Copy, GitFork, Pencil } from "@lucide/vue";
import { useSessionStorage } from "@vueuse/core";
import { computed, shallowRef } from "vue";
import { useRouter } from "vue-router";
import { returnToDrafts } from "@/state/draft";
import { copyText } from "@/ui/clipboard";
import { formatMoment } from "@/ui/format";
import IconButton from "@/ui/IconButton.vue";
import Menu from "@/ui/Menu.vue";
import { attempt } from "@/ui/toast";
import { openFork } from "../actions";
import BlobImage from "./BlobImage.vue";
import { useRowContext } from "./context";
import PromptEditor from "./PromptEditor.vue";
import PromptText from "./PromptText.vue";
import type { RowOf } from "./summary";
import { imagesOf, textOf } from "./whole-text";

const { row } = defineProps<{ row: RowOf<"prompt"> }>();
const emit = defineEmits<{ replaced: [] }>();
const { chat, versions } = useRowContext();
const router = useRouter();
const { readOnly } = chat.computer;

/** Null while it is not being edited. Stored, because the row may leave the DOM. */
const edited = useSessionStorage<string | null>(`regy.edit.${chat.id}.${row.id}`, null, { flush: "sync" });
/** Its time shows only then, and the first time that a page formats takes milliseconds. */
const wasVisited = shallowRef(false);
const busy = computed(() => chat.state.value?.activity !== "idle");
const siblings = computed(() => versions.value.get(row.id) ?? []);
const position = computed(() => siblings.value.indexOf(row.id));
const menu = computed(() => [
  ...(readOnly.value
    ? []
    : [
        { label: "Edit", icon: Pencil, disabled: busy.value, run: edit },
        { label: "Fork from here", icon: GitFork, run: fork },
      ]),
  { label: "Copy", icon: Copy, run: async () => copyText(await textOf(chat, row)) },
]);

async function edit(): Promise<void> {
  edited.value = await textOf(chat, row);
}

async function replace(text: string): Promise<void> {
  chat.sendMessage({ text, images: await imagesOf(chat, row) }, { replaces: row.id });
  edited.value = null;
  emit("replaced");
}

/** The new chat has all that came before, and this prompt in its composer. */
async function fork(): Promise<void> {
  const { serverId } = chat.computer;
  const [chatId, text, images] = await Promise.all([
    chat.fork(row.id),
    textOf(chat, row),
    imagesOf(chat, row),
  ]);
  await returnToDrafts(serverId, [
    { id: chatId, draftName: chatId, message: { text, images }, reason: null },
  ]);
  await openFork(chat, chatId, router);
}

function showVersion(step: number): void {
  const rowId = siblings.value[position.value + step];
  if (rowId) void attempt(() => chat.branch(rowId));
}
</script>

<template>
  <PromptEditor
    v-if="edited !== null && !readOnly"
    v-model="edited"
    :busy
    :submit="replace"
    @cancel="edited = null"
  />
  <div v-else class="group relative pr-8" @mouseenter="wasVisited = true" @focusin="wasVisited = true">
    <PromptText :id="row.id" :text="row.text" :more="row.more" :steer="row.steer">
      <div v-if="row.images.length" class="mt-2 flex flex-wrap gap-2">
        <BlobImage v-for="image in row.images" :key="image.ref" :image />
      </div>
      <div
        v-if="siblings.length > 1 && !readOnly"
        role="group"
        aria-label="Versions"
        class="-ml-3.5 flex items-center text-[0.8125rem] text-soft tabular-nums desk:-ml-2"
      >
        <IconButton
          small
          :icon="ChevronLeft"
          label="Previous version"
          :disabled="busy || position === 0"
          @click="showVersion(-1)"
        />
        {{ position + 1 }}/{{ siblings.length }}
        <IconButton
          small
          :icon="ChevronRight"
          label="Next version"
          :disabled="busy || position === siblings.length - 1"
          @click="showVersion(1)"
        />
      </div>
    </PromptText>
    <div
      class="absolute -top-2.5 -right-3 flex items-center rounded-lg group-hover:opacity-100 focus-within:opacity-100 has-aria-expanded:opacity-100 pointer-fine:opacity-0 desk:-top-0.5 desk:right-0 desk:pointer-fine:bg-page"
    >
      <span v-if="wasVisited" class="px-2 text-xs text-faint max-desk:hidden pointer-coarse:hidden">{{
        formatMoment(row.at)
      }}</span>
      <Menu small label="Prompt menu" :items="menu" />
    </div>
  </div>
</template>
