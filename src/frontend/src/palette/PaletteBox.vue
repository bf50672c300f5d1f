<script setup lang="ts">
import { Search } from "@lucide/vue";
import { computed, shallowRef, useId, watch } from "vue";
import { useRouter } from "vue-router";
import Snippet from "@/history/Snippet.vue";
import StateMark from "@/inbox/StateMark.vue";
import { isComposing } from "@/ui/keys";
import { attempt } from "@/ui/toast";
import { useGroups } from "./groups";
import type { Option } from "./options";

const emit = defineEmits<{ done: [] }>();
const router = useRouter();
const id = useId();
const typed = shallowRef("");
const { groups, isSettled } = useGroups(typed);

const options = computed(() => groups.value.flatMap((group) => group.options));
/** Held by key, so that answers which arrive later do not move the choice. */
const chosenKey = shallowRef<string>();
const active = computed(() => options.value.find(({ key }) => key === chosenKey.value) ?? options.value[0]);
const idOf = (option: Option): string => `${id}-${options.value.indexOf(option)}`;
/** Enter was pressed before the computer had answered. */
const isEntered = shallowRef(false);

watch(typed, () => ([chosenKey.value, isEntered.value] = [undefined, false]));
watch(isSettled, () => isSettled.value && isEntered.value && active.value && choose(active.value));

function move(event: KeyboardEvent, step: number): void {
  if (isComposing(event) || !active.value) return;
  event.preventDefault();
  const next = options.value.at((options.value.indexOf(active.value) + step) % options.value.length);
  if (!next) return;
  chosenKey.value = next.key;
  document.getElementById(idOf(next))?.scrollIntoView({ block: "nearest" });
}

function enter(event: KeyboardEvent): void {
  if (isComposing(event)) return;
  event.preventDefault();
  if (active.value?.isAwaited && !isSettled.value) isEntered.value = true;
  else if (active.value) choose(active.value);
}

function choose({ target }: Option): void {
  emit("done");
  void attempt("to" in target ? () => router.push(target.to) : target.run);
}
</script>

<template>
  <div class="palette-field flex flex-none items-center gap-2.5 border-b px-4">
    <Search :size="17" class="text-faint" />
    <input
      :value="typed"
      autofocus
      role="combobox"
      aria-label="Actions, chats and files"
      aria-autocomplete="list"
      aria-expanded="true"
      :aria-controls="id"
      :aria-activedescendant="active && idOf(active)"
      placeholder="Find an action, a chat, a message or a file"
      autocapitalize="off"
      autocomplete="off"
      spellcheck="false"
      class="h-12 min-w-0 flex-1 outline-none"
      @input="typed = ($event.target as HTMLInputElement).value"
      @keydown.down="move($event, 1)"
      @keydown.up="move($event, -1)"
      @keydown.enter="enter"
    />
  </div>
  <div
    :id
    role="listbox"
    aria-label="Matches"
    tabindex="0"
    class="h-[26rem] min-h-0 scroll-py-8 overflow-y-auto px-1.5 pb-1.5"
    @mousedown.prevent
  >
    <div v-for="group in groups" :key="group.name" role="group" :aria-label="group.name">
      <p aria-hidden="true" class="eyebrow px-2.5 pt-3 pb-1">{{ group.name }}</p>
      <div
        v-for="option in group.options"
        :id="idOf(option)"
        :key="option.key"
        role="option"
        :aria-selected="option === active"
        class="row cursor-pointer"
        :class="option === active ? 'bg-hover' : 'hover:bg-transparent'"
        @pointermove="chosenKey = option.key"
        @click="choose(option)"
      >
        <component :is="option.mark.icon" v-if="'icon' in option.mark" :size="16" class="text-faint" />
        <StateMark v-else :attention="option.mark.attention" />
        <Snippet v-if="option.snippet" :parts="option.snippet" class="min-w-0 flex-1 truncate text-soft" />
        <span v-else dir="auto" class="min-w-0 flex-1 truncate">{{ option.label }}</span>
        <span v-if="option.detail" class="max-w-[30%] flex-none truncate text-xs text-faint">{{
          option.detail
        }}</span>
        <span v-if="option.age" class="min-w-10 flex-none text-right text-xs text-faint">{{
          option.age
        }}</span>
      </div>
    </div>
  </div>
  <p aria-hidden="true" class="flex flex-none gap-4 border-t px-4 py-2 text-xs text-faint max-desk:hidden">
    <span>↑↓ to move</span><span>Enter to choose</span><span>Esc to close</span>
  </p>
</template>
