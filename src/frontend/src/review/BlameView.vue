<!-- A file's lines under the prompts that wrote them. -->
<script setup lang="ts">
import { ArrowUpRight } from "@lucide/vue";
import { computed } from "vue";
import { RouterLink, useRouter, type RouteLocationRaw } from "vue-router";
import Diff from "@/code/Diff.vue";
import type { ReviewStep } from "@/generated/protocol";
import { chatPath } from "@/shell/locations";
import FailedState from "@/ui/FailedState.vue";
import { formatMoment } from "@/ui/format";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import VirtualList from "@/ui/VirtualList.vue";
import BackBar from "./BackBar.vue";
import FileName from "./FileName.vue";
import { changesLocation, goBack } from "./locations";
import { useProgress } from "./progress";
import { titleOf } from "./words";

const { workspace, path } = defineProps<{ workspace: string; path: string }>();
const router = useRouter();
const { link, serverId } = useProgress().chat.computer;

const {
  value: blame,
  failure,
  reload,
} = useLoaded((signal) => link.query({ type: "review.blame", workspace, path }, "review.blame", signal));

const runs = computed(() => {
  const steps = new Map(blame.value?.steps.map((step) => [step.id, step]));
  let next = 1;
  return (blame.value?.runs ?? []).map(({ step, isUncertain, lines }) => {
    const start = next;
    next += lines.length;
    const diff = `@@ -${start} +${start} @@\n ${lines.join("\n ")}\n`;
    return { key: `${start}`, step: steps.get(step ?? 0), isUncertain, diff, count: lines.length };
  });
});

const placeOf = ({ id, chatId, rowId }: ReviewStep): RouteLocationRaw =>
  chatId && rowId
    ? { path: chatPath(serverId, chatId), query: { at: rowId } }
    : changesLocation({ of: "step", step: id }, path);

function jump(step: ReviewStep | undefined): void {
  if (step && getSelection()?.isCollapsed !== false) void router.push(placeOf(step));
}
</script>

<template>
  <BackBar @back="goBack(router)"><FileName :path /></BackBar>
  <FailedState v-if="failure" :error="failure" :retry="reload" />
  <Loading v-else-if="!blame" />
  <VirtualList
    v-else
    v-slot="{ item }"
    role="region"
    aria-label="Who wrote each line"
    tabindex="0"
    class="min-h-0 flex-1"
    :items="runs"
    :estimate="({ count }) => 32 + 20 * count"
  >
    <RouterLink
      v-if="item.step"
      :to="placeOf(item.step)"
      aria-current-value="false"
      class="sticky top-0 z-10 flex h-8 items-center gap-2 border-y bg-side px-3 text-xs hover:text-accent desk:h-7"
    >
      <span class="truncate font-medium">{{ titleOf(item.step) }}</span>
      <span v-if="item.isUncertain" class="font-medium text-warn">uncertain</span>
      <span class="ml-auto flex-none text-faint">{{ formatMoment(item.step.at) }}</span>
      <ArrowUpRight :size="13" class="text-faint" />
    </RouterLink>
    <p v-else class="flex h-8 items-center border-y px-3 text-xs text-faint desk:h-7">Not on record</p>
    <Diff
      :diff="item.diff"
      :path
      class="py-1"
      :class="{
        'cursor-pointer': item.step,
        'shadow-[inset_2px_0_var(--accent)]': item.step?.kind === 'turn',
      }"
      @line="jump(item.step)"
    />
  </VirtualList>
</template>
