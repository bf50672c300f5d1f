<script setup lang="ts">
import { ArrowDown, MessageSquare } from "@lucide/vue";
import { refAutoReset, until } from "@vueuse/core";
import { computed, nextTick, provide, shallowReactive, shallowRef, useTemplateRef, watch } from "vue";
import { LINK_BASE } from "@/markdown/file-links";
import { useProgress } from "@/review/progress";
import type { Chat } from "@/state/chat";
import EmptyState from "@/ui/EmptyState.vue";
import type { ListHandle } from "@/ui/list-layout";
import Loading from "@/ui/Loading.vue";
import { useRouteQuery } from "@/ui/route-query";
import { attempt } from "@/ui/toast";
import VirtualList from "@/ui/VirtualList.vue";
import { chatEnd } from "../actions";
import AsideBar from "./AsideBar.vue";
import { ROW_CONTEXT } from "./context";
import { useFolds } from "./folds";
import {
  estimateHeight,
  hasEnded,
  isWork,
  ItemBuilder,
  keyOf,
  keyShowing,
  splitTurns,
  type Item,
} from "./items";
import ItemView from "./ItemView.vue";
import { placeIn } from "./place";
import { useVersions } from "./versions";

const { chat } = defineProps<{ chat: Chat }>();
const openedAt = useRouteQuery("at");

const START: Item = { kind: "start", key: "start", fleeting: true };
const END: Item = { kind: "end", key: "end", fleeting: true };
/** Pixels of what comes before that stay in view above a row that was jumped to. */
const JUMP_MARGIN = 24;

const { rows, state, hasOlder, hasNewer, aside } = chat;
const list = useTemplateRef<ListHandle>("list");
const { turns: changes } = useProgress();
const builder = new ItemBuilder();
const { unfolded, fold } = useFolds(chat);
const wholeTexts = shallowRef<ReadonlyMap<string, string>>(new Map());
const marked = refAutoReset<string | null>(null, 3000);

const isAtEnd = computed(() => !hasNewer.value && !aside.value);
const running = computed(
  () =>
    isAtEnd.value && !hasEnded(rows.value) && ["running", "stopping"].includes(state.value?.activity ?? ""),
);
const sending = computed(() =>
  isAtEnd.value ? chat.pending.all.value.filter(({ status }) => status === "sending") : [],
);
const workspace = computed(() => (chat.computer.readOnly.value ? undefined : state.value?.workspace));
const linkBase = computed(() =>
  workspace.value ? { folder: workspace.value, workspace: workspace.value } : null,
);
const following = computed(() => list.value?.following ?? true);
const items = computed<Item[]>(() => [
  ...(hasOlder.value ? [START] : []),
  ...builder.build(rows.value, {
    running: running.value && sending.value.length === 0,
    unfolded,
    changes: changes.value,
    wholeTexts: wholeTexts.value,
    hasOlder: hasOlder.value,
    hasNewer: hasNewer.value,
  }),
  ...sending.value.map((prompt): Item => ({ kind: "pending", key: prompt.requestId, prompt })),
  END,
]);
const place = placeIn(chat, items.value);

provide(ROW_CONTEXT, { chat, toggled: shallowReactive(new Map()), ...useVersions(chat) });
provide(LINK_BASE, () => linkBase.value);

async function load(side: "older" | "newer"): Promise<void> {
  if (!(side === "older" ? hasOlder : hasNewer).value) return;
  // A page of folded work adds no height, and then the next one is needed at once.
  if (await attempt(() => chat.load(side))) list.value?.redraw();
}

async function toEnd(): Promise<void> {
  // Else a reload would lead back to the row that a search had found.
  if (openedAt.value) openedAt.value = "";
  chat.toEnd();
  await nextTick();
  list.value?.scrollToEnd();
}

async function jumpTo(rowId: string, found: string[] = []): Promise<void> {
  await until(chat.fresh).toBe(true);
  if (!(await attempt(() => chat.jumpTo(rowId)))) return;
  const row = rows.value.find(({ id }) => id === rowId);
  if (!row) return;
  if (!items.value.some(({ key }) => key === keyOf(row))) unfolded.add(rowId);
  await nextTick();
  const key = keyShowing(items.value, row, found);
  marked.value = key;
  list.value?.scrollToKey(key, JUMP_MARGIN);
}

/** What the user opens grows downwards from where it is, even at the end. */
function holdOnUnfold({ target }: MouseEvent): void {
  if ((target as Element).closest("[aria-expanded=false]:not([aria-haspopup])")) list.value?.hold();
}

chatEnd.on(() => void toEnd());
watch(following, () => chat.setFollowing(following.value));
// Work that is being read does not fold away when its turn ends.
watch(running, () => {
  if (running.value || following.value) return;
  const inView = new Set(list.value?.keysInView());
  for (const row of splitTurns(rows.value).at(-1) ?? [])
    if (isWork(row) && inView.has(row.id)) unfolded.add(row.id);
});
watch(
  openedAt,
  (rowId) => rowId && void jumpTo(rowId, (history.state as { found?: string[] } | null)?.found),
  { immediate: true },
);
defineExpose({ toEnd, jumpTo });
</script>

<template>
  <div class="relative flex min-h-12 flex-1 flex-col">
    <VirtualList
      ref="list"
      v-slot="{ item }"
      role="log"
      aria-label="Transcript"
      aria-live="off"
      tabindex="0"
      class="min-h-0 flex-1 desk:[scrollbar-gutter:stable_both-edges]"
      :items
      :estimate="estimateHeight"
      :follow="isAtEnd"
      :memory="place"
      @near-start="load('older')"
      @near-end="load('newer')"
      @click.capture="holdOnUnfold"
    >
      <div
        class="column flow-root rounded-xl transition-colors duration-700 desk:px-9"
        :class="{ 'bg-accent-wash': item.key === marked }"
        :data-marked="item.key === marked || undefined"
      >
        <ItemView
          :item
          @fold="fold"
          @whole="(id, text) => (wholeTexts = new Map(wholeTexts).set(id, text))"
          @replaced="toEnd"
        />
      </div>
    </VirtualList>
    <div v-if="items.length === 1" class="pointer-events-none absolute inset-0 flex">
      <Loading v-if="!state" v-show="!chat.computer.refuses.value" label="Opening the chat" />
      <EmptyState
        v-else-if="state.activity === 'idle'"
        :icon="MessageSquare"
        title="Nothing here yet"
        :hint="chat.computer.readOnly.value ? null : 'Write to Pi below.'"
        class="appear-late"
      />
    </div>
    <AsideBar v-if="aside" :chat @leave="toEnd" />
    <button
      v-else-if="!following"
      class="absolute bottom-3 left-1/2 flex h-11 -translate-x-1/2 items-center gap-1.5 rounded-full border bg-raised pr-4 pl-3 text-sm font-medium shadow-lift hover:bg-sunken desk:h-8"
      @click="toEnd"
    >
      <ArrowDown :size="15" class="text-accent" />Latest
    </button>
  </div>
</template>
