<!-- The files of a previewed skill: a list, and the chosen one's text. -->
<script setup lang="ts">
import { ChevronsUpDown, FileQuestionMark } from "@lucide/vue";
import { computed, shallowRef, useTemplateRef, watch } from "vue";
import Code from "@/code/Code.vue";
import type { SkillPreview } from "@/generated/protocol";
import Markdown from "@/markdown/Markdown.vue";
import Button from "@/ui/Button.vue";
import EmptyState from "@/ui/EmptyState.vue";
import FailedState from "@/ui/FailedState.vue";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import { useRouteQuery } from "@/ui/route-query";
import Sheet from "@/ui/Sheet.vue";
import { isDesk } from "@/ui/viewport";
import { linkTo } from "./context";
import FileList from "./FileList.vue";

const { serverId, provider, skillId, preview } = defineProps<{
  serverId: string;
  provider: string;
  skillId: string;
  preview: SkillPreview;
}>();

const MAIN_FILE = "SKILL.md";
const FRONT_MATTER = /^\uFEFF?---.*?[\r\n]---/s;
/** Link definitions and titles, which Pi would read and formatting would hide. */
const HIDDEN_BY_FORMATTING = /^[ >*+-]{0,20}\[[^\]]{1,999}\]:|\]\([^)\s]{0,999}\s+["'(]/m;
/** Longer Markdown is shown as source, which is drawn only as it is scrolled to. */
const MOST_RENDERED_CHARS = 200_000;

const asked = useRouteQuery("file");
const path = computed(() => asked.value || MAIN_FILE);
const files = computed(() =>
  preview.files.toSorted((a, b) => Number(b.path === MAIN_FILE) - Number(a.path === MAIN_FILE)),
);
const choosing = shallowRef(false);
const prefersSource = shallowRef<boolean | null>(null);

const {
  value: file,
  failure,
  reload,
} = useLoaded<{ text: string | null }>(async (signal) => {
  if (path.value === MAIN_FILE) return { text: preview.instructions };
  const request = {
    type: "skills.preview.file",
    provider,
    skillId,
    contentHash: preview.contentHash,
    path: path.value,
  } as const;
  return linkTo(serverId).query(request, "skills.previewed.file", signal);
});
const canRender = computed(
  () => /\.md$/i.test(path.value) && (file.value?.text?.length ?? Infinity) < MOST_RENDERED_CHARS,
);

const asSource = computed(() => prefersSource.value ?? HIDDEN_BY_FORMATTING.test(file.value?.text ?? ""));

const viewer = useTemplateRef("viewer");
watch(path, () => {
  choosing.value = false;
  if ((viewer.value?.getBoundingClientRect().top ?? 0) < 0) viewer.value?.scrollIntoView();
});
</script>

<template>
  <div class="flex items-start gap-5">
    <FileList
      v-if="isDesk"
      :files
      :current="path"
      class="sticky top-2 -ml-2.5 max-h-[80dvh] w-60 flex-none overflow-y-auto"
    />
    <section
      ref="viewer"
      :aria-label="path"
      class="min-w-0 flex-1 overflow-clip border-t desk:rounded-xl desk:border"
    >
      <div class="sticky top-0 z-10 flex items-center gap-1 border-b bg-side px-1 desk:min-h-10 desk:pl-4">
        <h2 class="flex min-w-0 flex-1 font-mono text-code font-medium">
          <span v-if="isDesk" class="truncate">{{ path }}</span>
          <button
            v-else
            type="button"
            aria-haspopup="dialog"
            class="flex min-h-11 min-w-0 items-center gap-2 px-3"
            @click="choosing = true"
          >
            <span class="truncate">{{ path }}</span>
            <span class="flex-none font-sans text-xs font-normal text-faint"
              >{{ files.findIndex((it) => it.path === path) + 1 }} of {{ files.length }}</span
            >
            <ChevronsUpDown :size="16" class="text-faint" />
          </button>
        </h2>
        <Button v-if="canRender" variant="quiet" @click="prefersSource = !asSource">{{
          asSource ? "Formatted" : "Source"
        }}</Button>
      </div>
      <FailedState v-if="failure" :error="failure" :retry="reload" />
      <Loading v-else-if="!file" />
      <EmptyState
        v-else-if="file.text === null"
        :icon="FileQuestionMark"
        title="This file is not text"
        hint="It is installed as it is."
      />
      <Markdown
        v-else-if="canRender && !asSource"
        :key="path"
        :text="path === MAIN_FILE ? file.text.replace(FRONT_MATTER, '') : file.text"
        class="p-4 desk:p-6"
      />
      <Code v-else :key="`source ${path}`" :code="file.text" :path numbered class="py-3" />
    </section>
  </div>
  <Sheet v-model:open="choosing" title="Files">
    <FileList :files :current="path" class="-mx-2.5" @click="choosing = false" />
  </Sheet>
</template>
