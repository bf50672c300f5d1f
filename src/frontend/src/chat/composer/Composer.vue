<script setup lang="ts">
import { ArrowUp, CornerDownRight, ImagePlus, ListEnd } from "@lucide/vue";
import { until, useEventListener, useFileDialog } from "@vueuse/core";
import { computed, nextTick, onMounted, shallowRef, useTemplateRef } from "vue";
import type { Delivery, ModelRef, SlashCommand } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import type { Draft } from "@/state/draft";
import Button from "@/ui/Button.vue";
import IconButton from "@/ui/IconButton.vue";
import { isComposing } from "@/ui/keys";
import { lazy } from "@/ui/lazy";
import Literals from "@/ui/Literals.vue";
import { useActiveOption } from "@/ui/options";
import Options from "@/ui/Options.vue";
import { attempt } from "@/ui/toast";
import { isDesk, isTouch } from "@/ui/viewport";
import { commandIn, shellCommandIn, type OwnCommand } from "../commands";
import { useModels } from "../models/offered";
import { useAttaching } from "./attach";
import Attachments from "./Attachments.vue";
import { useCompletion, type Suggestion } from "./completion";
import { useRecall } from "./recall";
import StopButton from "./StopButton.vue";

const ShellSheet = lazy(() => import("./ShellSheet.vue"));

const {
  computer,
  chatId = undefined,
  draft,
  workspace,
  commands,
  running,
  eager,
  ownCommands,
  earlier = () => [],
} = defineProps<{
  computer: Computer;
  /** Absent for a chat that has not begun. */
  chatId?: string;
  draft: Draft;
  workspace: string | null;
  placeholder: string;
  model: ModelRef | null;
  commands: (signal: AbortSignal) => Promise<SlashCommand[]>;
  ownCommands: OwnCommand[];
  /** The prompts that ↑ recalls, oldest first. */
  earlier?: () => string[];
  running?: boolean;
  roomy?: boolean;
  /** Takes the focus even where that brings up a keyboard. */
  eager?: boolean;
}>();
const emit = defineEmits<{ send: [delivery: Delivery]; stop: [] }>();

/** The last is a button whose sheet is still being fetched. */
const TAKES_LETTERS =
  "input:not([type=checkbox]), textarea, select, dialog, [aria-label=Question], [data-panel], [aria-haspopup][aria-expanded=true]";

const { text, images, isEmpty, notice } = draft;
const models = useModels(computer);
const field = useTemplateRef("field");
const typing = shallowRef<{ text: string; caret: number } | null>(null);
/** Null unless the text is as the user's typing left it, so that a recalled prompt suggests nothing. */
const caret = computed(() => (typing.value?.text === text.value ? typing.value.caret : null));
const shell = shallowRef<{ command: string; delivery: Delivery } | null>(null);
const entersSend = computed(() => isDesk.value && !isTouch.value);
const recall = useRecall(text, () => earlier());
const { preparing, dragging, attach, onPaste } = useAttaching(draft);
const picker = useFileDialog({ accept: "image/*", reset: true });
const { trigger, suggestions, problem, dismiss } = useCompletion(text, caret, {
  computer,
  ownCommands,
  workspace: () => workspace,
  commands: (signal) => commands(signal),
});
const { active, onKey: onSuggestionKey } = useActiveOption(
  suggestions,
  (suggestion) => void complete(suggestion),
);

const focus = (): void => void (isTouch.value || field.value?.focus());

// Not `v-model`, which waits for a composition to end: Android keyboards compose every word, the last one too.
function noteTyping(): void {
  if (!field.value) return;
  text.value = field.value.value;
  typing.value = { text: text.value, caret: field.value.selectionStart };
}

async function complete({ insert }: Suggestion): Promise<void> {
  if (!trigger.value) return;
  const { start, end } = trigger.value;
  const after = text.value.slice(end);
  text.value = text.value.slice(0, start) + insert + (insert.endsWith(" ") ? after.replace(/^ /, "") : after);
  typing.value = { text: text.value, caret: start + insert.length };
  await nextTick();
  field.value?.setSelectionRange(caret.value, caret.value);
}

async function send(delivery: Delivery): Promise<void> {
  if (preparing.value > 0) await until(preparing).toBe(0);
  if (isEmpty.value) return;
  const typed = text.value;
  const shellCommand = workspace && shellCommandIn(typed);
  if (shellCommand) return void (shell.value = { command: shellCommand, delivery });
  const command = commandIn(typed, ownCommands);
  if (!command) return emit("send", delivery);
  text.value = "";
  if (!(await attempt(command))) text.value = typed + text.value;
}

function sendAsText(): void {
  if (shell.value) emit("send", shell.value.delivery);
  shell.value = null;
}

function forgetCommand(): void {
  [text.value, shell.value] = ["", null];
}

function onKeydown(event: KeyboardEvent): void {
  if (isComposing(event)) return;
  const suggestion = suggestions.value[active.value];
  const isTypedOut = event.key === "Enter" && suggestion?.insert.trim() === text.value;
  if (!isTypedOut && onSuggestionKey(event)) return;
  if (handle(event, suggestion)) event.preventDefault();
}

function handle(
  { key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent,
  suggestion?: Suggestion,
): boolean {
  if (shiftKey) return false;
  const at = field.value?.selectionStart ?? 0;
  if (key === "ArrowUp") return !text.value.slice(0, at).includes("\n") && recall(1);
  if (key === "ArrowDown") return !text.value.slice(at).includes("\n") && recall(-1);
  if (key === "Tab" && suggestion) void complete(suggestion);
  else if (key === "Escape" && (suggestion || problem.value)) dismiss();
  else if (key === "Enter" && (entersSend.value || altKey || ctrlKey || metaKey))
    void send(running && !altKey ? "steer" : "queue");
  else return false;
  return true;
}

// Typing that nothing else takes goes to the composer.
useEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
  const isLetter = /^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey;
  if (isLetter && !(target as Element).closest(TAKES_LETTERS)) focus();
});
picker.onChange((files) => void attach(files ?? []));
onMounted(() => (eager ? field.value?.focus() : focus()));
defineExpose({ focus });
</script>

<template>
  <div
    class="relative flex-none rounded-2xl border bg-raised shadow-lift"
    :class="dragging ? 'border-dashed border-accent' : 'border-edge has-[textarea:focus]:border-accent/70'"
  >
    <div
      v-if="suggestions.length || problem"
      class="absolute inset-x-0 bottom-full z-10 mb-2 rounded-xl border bg-raised p-1 shadow-float"
    >
      <p v-if="problem" role="status" class="px-2.5 py-2 text-sm text-bad"><Literals :text="problem" /></p>
      <Options
        v-if="suggestions.length"
        id="suggestions"
        v-slot="{ option }"
        label="Suggestions"
        :options="suggestions"
        :active
        class="max-h-[min(18rem,30dvh)]"
        @choose="complete"
      >
        <span class="max-w-3/4 flex-none truncate font-mono text-code font-medium">{{ option.label }}</span>
        <span class="truncate text-sm text-faint">{{ option.detail }}</span>
      </Options>
    </div>
    <p
      v-if="notice"
      role="alert"
      tabindex="0"
      class="max-h-28 overflow-y-auto px-3.5 pt-3 text-sm wrap-anywhere text-bad"
    >
      Not sent: <Literals :text="notice" />
    </p>
    <Attachments v-if="images.length || preparing" :draft :preparing />
    <p
      v-if="images.length && models.find(model)?.takesImages === false"
      role="alert"
      class="px-3.5 pt-2 text-sm text-warn"
    >
      {{ model?.id }} cannot see images. Choose another model to have them read.
    </p>
    <!-- The hidden copy of the text gives the field its height. -->
    <div
      class="relative max-h-[calc(var(--visible-height,100dvh)*0.33)] overflow-hidden *:px-3.5 *:pt-3 *:pb-1 *:text-base *:wrap-anywhere"
    >
      <div aria-hidden="true" class="invisible whitespace-pre-wrap" :class="{ 'min-h-22': roomy }">
        {{ `${text.slice(0, 4000)} ` }}
      </div>
      <textarea
        ref="field"
        :value="text"
        aria-label="Message"
        aria-autocomplete="list"
        :aria-controls="suggestions.length ? 'suggestions' : undefined"
        :aria-activedescendant="suggestions.length ? `suggestions-${active}` : undefined"
        :placeholder="dragging ? 'Drop images here' : placeholder"
        class="absolute inset-0 size-full resize-none outline-none"
        @keydown="onKeydown"
        @input="noteTyping"
        @click="noteTyping"
        @keyup.left="noteTyping"
        @keyup.right="noteTyping"
        @blur="typing = null"
        @paste="onPaste"
      />
    </div>
    <!-- A press here must not take the focus, or a phone's keyboard would close. -->
    <div class="flex flex-wrap items-center px-0.5 pb-0.5 desk:gap-1 desk:p-2 desk:pt-1" @mousedown.prevent>
      <div class="flex min-w-0 flex-1 items-center">
        <IconButton :icon="ImagePlus" label="Attach images" @click="picker.open()" />
        <slot />
      </div>
      <div
        v-if="running && !isEmpty"
        class="flex gap-1.5 max-desk:order-last max-desk:w-full max-desk:px-1.5 max-desk:pb-1.5 max-desk:*:flex-1 desk:mr-0.5"
      >
        <Button :icon="ListEnd" title="After this turn (Alt+Enter)" @click="send('queue')">Queue</Button>
        <Button
          :icon="CornerDownRight"
          variant="primary"
          title="Into this turn (Enter)"
          @click="send('steer')"
          >Steer</Button
        >
      </div>
      <!-- Stop takes the place of Send, so the second tap of a double tap is ignored. -->
      <StopButton v-if="running" @click="$event.detail > 1 || $emit('stop')" />
      <button
        v-else
        aria-label="Send"
        :disabled="isEmpty"
        class="group grid size-11 flex-none place-items-center rounded-xl desk:size-8"
        @click="send('queue')"
      >
        <span
          class="grid size-9 place-items-center rounded-[0.625rem] bg-accent text-on-accent group-disabled:bg-hover group-disabled:text-faint desk:size-8"
        >
          <ArrowUp :size="18" class="stroke-[2.25]" />
        </span>
      </button>
    </div>
    <ShellSheet
      v-if="shell && workspace"
      :link="computer.link"
      :server-id="computer.serverId"
      :workspace
      :chat-id
      :command="shell.command"
      @close="shell = null"
      @ran="forgetCommand"
      @send="sendAsText"
    />
  </div>
</template>
