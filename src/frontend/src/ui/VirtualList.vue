<!--
  Draws only the items near the viewport. Heights are kept by key and the scroll position is derived from
  an anchor item, so items may come, go and grow on both sides at once without moving what is being read.
-->
<script setup lang="ts" generic="Item extends ListItem">
import { useResizeObserver } from "@vueuse/core";
import { nextTick, onMounted, onUnmounted, onUpdated, shallowRef, useTemplateRef, watch } from "vue";
import { painted } from "@/state/frame";
import { ListLayout, type Anchor, type ListItem, type ListMemory } from "./list-layout";

const { items, estimate, follow, topmost, memory } = defineProps<{
  items: readonly Item[];
  /** An item's height in pixels until it has been measured. */
  estimate: (item: Item) => number;
  /** Start at the end, and stay there while the user does. */
  follow?: boolean;
  /** New items come at the top: stay there while the user does. */
  topmost?: boolean;
  /** Keeps the position and the heights for the next time that the list is shown. */
  memory?: ListMemory;
}>();
const emit = defineEmits<{ nearStart: []; nearEnd: [] }>();
defineSlots<{ default(props: { item: Item }): unknown }>();

/** Pixels from the end that still count as being there. */
const END_SLACK = 8;

const scroller = useTemplateRef("scroller");
const content = useTemplateRef("content");
const layout = new ListLayout<Item>((item) => estimate(item), memory?.heights);
const following = shallowRef(follow && !memory?.anchors.length);
const drawn = shallowRef({ items: [] as Item[], above: 0, below: 0 });
/** The items in view, first the one that holds the position; the others stand in if it goes. */
let anchors: Anchor[] = memory?.anchors ?? [];
let knownTop = 0;
/** The End key holds a list that does not follow at its end, until its items change. */
let isHeldAtEnd = false;
let viewHeight = window.innerHeight;
/** Set while new items are on their way to the screen. */
let painting: Promise<void> | null = null;

const wantedTop = (): number =>
  following.value ? Math.max(0, layout.height - viewHeight) : (layout.topFor(anchors) ?? knownTop);

function draw(): void {
  const top = wantedTop();
  const margin = painting ? 0 : viewHeight;
  const next = layout.slice(top - margin, top + viewHeight + margin);
  const last = drawn.value;
  const same =
    next.above === last.above &&
    next.below === last.below &&
    next.items.length === last.items.length &&
    next.items.every((item, index) => item === last.items[index]);
  if (!same) drawn.value = next;
  if (top < viewHeight) emit("nearStart");
  if (top + 2 * viewHeight > layout.height) emit("nearEnd");
}

/** What is in view does not wait for what lies around it. */
async function drawViewFirst(): Promise<void> {
  const ours = (painting = painted());
  draw();
  await ours;
  if (painting !== ours) return;
  painting = null;
  if (scroller.value) draw();
}

function settle(): void {
  if (!scroller.value || !content.value || scroller.value.clientHeight === 0) return;
  viewHeight = scroller.value.clientHeight;
  const elements = [...content.value.children] as HTMLElement[];
  layout.measure(elements.map((child) => [child.dataset.key ?? "", child.getBoundingClientRect().height]));
  const top = following.value ? scroller.value.scrollHeight - viewHeight : wantedTop();
  // Writing the position ends a touch scroll's momentum, so it is written only when it is off.
  if (Math.abs(scroller.value.scrollTop - top) >= 1) scroller.value.scrollTop = top;
  knownTop = scroller.value.scrollTop;
  if (following.value) anchors = layout.anchorsAt(knownTop, viewHeight);
  else if (follow && distanceToEnd(scroller.value) < 1) following.value = true;
  draw();
}

const distanceToEnd = (element: HTMLElement): number =>
  element.scrollHeight - element.clientHeight - element.scrollTop;

function noteScroll(): void {
  if (!scroller.value || scroller.value.scrollTop === knownTop) return;
  const movedUp = scroller.value.scrollTop < knownTop;
  const distance = distanceToEnd(scroller.value);
  knownTop = scroller.value.scrollTop;
  following.value = follow && (movedUp ? distance < 1 : following.value || distance < END_SLACK);
  anchors = topmost && knownTop <= 0 ? [] : layout.anchorsAt(knownTop, viewHeight);
  draw();
}

watch(
  () => items,
  () => {
    noteScroll();
    if (isHeldAtEnd) following.value = isHeldAtEnd = false;
    layout.setItems(items);
    if (drawn.value.items.some(({ key, fleeting }) => !fleeting && layout.has(key))) draw();
    else void drawViewFirst();
  },
  { immediate: true },
);
watch(
  () => follow,
  () => follow || (following.value = false),
);
onMounted(settle);
onUnmounted(() => memory?.keep(follow && following.value ? [] : anchors));
onUpdated(settle);
useResizeObserver([scroller, content], settle);

function scrollToEnd(): void {
  following.value = true;
  settle();
}

function scrollToKey(key: string, offset = 0): void {
  following.value = false;
  anchors = [{ key, offset }];
  draw();
  void nextTick(settle);
}

// The browser's own Home and End glide, and stop short as soon as an item on the way is measured.
function onEndKey(): void {
  isHeldAtEnd = !follow;
  scrollToEnd();
}

defineExpose({
  following,
  redraw: draw,
  keysInView: (): string[] => anchors.map(({ key }) => key),
  hold: (): void => void (following.value = false),
  scrollToEnd,
  scrollToKey,
});
</script>

<template>
  <div
    ref="scroller"
    class="overflow-x-hidden overflow-y-auto overscroll-contain [overflow-anchor:none]"
    @scroll.passive="noteScroll"
    @keydown.home.self.prevent="items[0] && scrollToKey(items[0].key)"
    @keydown.end.self.prevent="onEndKey"
  >
    <div ref="content" :style="{ paddingTop: `${drawn.above}px`, paddingBottom: `${drawn.below}px` }">
      <div v-for="item in drawn.items" :key="item.key" :data-key="item.key" class="flow-root">
        <slot :item />
      </div>
    </div>
  </div>
</template>
