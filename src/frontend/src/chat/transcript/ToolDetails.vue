<!-- Shut, a command shows its last lines and an edit the start of its diff. Open, a tool shows everything. -->
<script setup lang="ts">
import { computed } from "vue";
import { Ansi, stripAnsi } from "@/code/Ansi";
import Code from "@/code/Code.vue";
import Diff from "@/code/Diff.vue";
import CopyButton from "@/ui/CopyButton.vue";
import BlobImage from "./BlobImage.vue";
import type { Tool } from "./summary";
import { useWholeText } from "./whole-text";

const { row, open } = defineProps<{ row: Tool; open: boolean }>();
defineEmits<{ open: [] }>();

const TAIL_LINES = 6;
const DIFF_LINES = 24;
/** What Pi tells the model of a command that printed nothing. */
const SILENCE = "(no output)";

const wholeOutput = useWholeText(() => open && row.status !== "running" && row.more);
const wholeDiff = useWholeText(() => open && row.diff?.more);
const wholeArguments = useWholeText(() => open && row.arguments?.more);

const isCommand = computed(() => row.name === "bash");
const failed = computed(() => row.status === "failed" || row.status === "denied");
const output = computed(() => {
  const text = (wholeOutput.value ?? row.text).trimEnd();
  if (isCommand.value && text === SILENCE) return "";
  if (open) return row.diff && !failed.value ? "" : text;
  if (!isCommand.value && !failed.value && row.status !== "running") return "";
  return text
    .slice(-4000)
    .split("\n")
    .filter((line) => line.trim())
    .slice(-TAIL_LINES)
    .join("\n");
});
// While the call waits, its question shows the diff.
const diffLines = computed(() =>
  failed.value || (row.status === "waiting" && !open) ? [] : (row.diff?.text.trimEnd().split("\n") ?? []),
);
const diff = computed(
  () => wholeDiff.value ?? diffLines.value.slice(0, open ? undefined : DIFF_LINES).join("\n"),
);
const args = computed(() => open && (wholeArguments.value ?? row.arguments?.text));
</script>

<template>
  <div v-if="output || diff || args || open" class="pt-0.5 pb-2">
    <div class="relative divide-y overflow-hidden rounded-lg border bg-sunken font-mono text-code">
      <pre
        v-if="open && isCommand"
        class="py-2 pr-10 pl-3.5 wrap-anywhere whitespace-pre-wrap"
      ><span class="text-faint select-none">$ </span>{{ row.subject }}</pre>
      <Code v-if="args" :code="args" language="json" class="max-h-64 py-2" />
      <Diff v-if="diff" :diff :path="row.path" :context="open ? undefined : 1" class="py-1" />
      <button
        v-if="!open && diff && (diffLines.length > DIFF_LINES || row.diff?.more)"
        aria-expanded="false"
        class="block h-9 w-full font-sans text-soft hover:bg-hover desk:h-7"
        @click="$emit('open')"
      >
        Show the whole change
      </button>
      <template v-if="output">
        <Code
          v-if="open && row.name === 'read' && !failed"
          :code="output"
          :path="row.path ?? ''"
          class="max-h-[60vh] py-2"
        />
        <pre
          v-else-if="open"
          tabindex="0"
          class="max-h-[60vh] overflow-y-auto px-3.5 py-2 wrap-anywhere whitespace-pre-wrap text-soft"
        ><Ansi :text="output" /></pre>
        <div v-else class="px-3.5 py-2">
          <div class="flex max-h-[8lh] flex-col justify-end overflow-hidden">
            <pre class="wrap-anywhere whitespace-pre-wrap text-soft"><Ansi :text="output" /></pre>
          </div>
        </div>
        <CopyButton
          v-if="open"
          class="absolute top-1 right-1 border-0 max-desk:-top-1 max-desk:right-0"
          label="Copy output"
          :text="() => stripAnsi(output)"
        />
      </template>
      <p v-else-if="open && !diff" class="px-3.5 py-2 font-sans text-faint">No output</p>
    </div>
  </div>
  <div v-if="row.images.length" class="flex flex-wrap gap-2 pb-2">
    <BlobImage v-for="image in row.images" :key="image.ref" :image />
  </div>
</template>
