<script setup lang="ts">
import { ChartColumn } from "@lucide/vue";
import { computed } from "vue";
import { useRoute } from "vue-router";
import { useCurrentComputer } from "@/shell/computer";
import EmptyState from "@/ui/EmptyState.vue";
import FailedState from "@/ui/FailedState.vue";
import { baseName, formatCount, withTilde } from "@/ui/format";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import PageHeader from "@/ui/PageHeader.vue";
import Choices from "./Choices.vue";
import IndexingNote from "./IndexingNote.vue";
import { coloursOf, COST, OTHER_COLOUR, splitModel, TOKENS } from "./measures";
import { boundsOf, DEFAULT_SPAN, SPANS } from "./periods";
import UsageChart from "./UsageChart.vue";
import UsageTable, { type UsageLine } from "./UsageTable.vue";

const KINDS = {
  input: "Input",
  output: "Output",
  cacheRead: "Cache read",
  cacheWrite: "Cache write",
} as const;

const route = useRoute();
const computer = useCurrentComputer();
const span = computed(() => SPANS.find(({ id }) => id === route.query.span) ?? DEFAULT_SPAN);

const {
  value: shown,
  failure,
  reload,
} = useLoaded(
  async (signal) => {
    const asked = span.value;
    const bounds = boundsOf(asked, new Date());
    const report = await computer.value.link.query(
      { type: "history.usage", bounds },
      "history.usage",
      signal,
    );
    return { report, span: asked, bounds };
  },
  { keepsOld: true, isPartial: ({ report }) => report.indexing !== null },
);

/** Local and subscription models cost nothing, and would give an empty chart. */
const measure = computed(
  () =>
    [COST, TOKENS].find(({ id }) => id === route.query.by) ??
    (shown.value?.report.total.cost === 0 ? TOKENS : COST),
);

const projects = computed<UsageLine[]>(() => {
  const shares = shown.value?.report.workspaces ?? [];
  const names = shares.map(({ name }) => baseName(name));
  return shares.map(({ name: path, usage }) => {
    const name = baseName(path);
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    const parent = withTilde(path.slice(0, -name.length - 1), computer.value.host.value.homeDir);
    return { key: path, name, detail: isShared ? parent : "", colour: "bg-faint", usage };
  });
});
const models = computed<UsageLine[]>(() => {
  const shares = shown.value?.report.models ?? [];
  const colours = coloursOf(shares);
  return shares.map(({ name, usage }) => {
    const { provider, id } = splitModel(name);
    return { key: name, name: id, detail: provider, colour: colours.get(name) ?? OTHER_COLOUR, usage };
  });
});
</script>

<template>
  <PageHeader title="Usage" :subtitle="computer.host.value.hostname" />
  <div class="min-h-0 flex-1 overflow-y-auto">
    <div class="column flex min-h-full flex-col gap-5 pt-3 pb-8 desk:pt-6">
      <Choices label="Period" parameter="span" :choices="SPANS" :current="span.id" class="desk:self-start" />
      <IndexingNote
        v-if="shown?.report.indexing"
        :indexing="shown.report.indexing"
        consequence="the sums will still grow"
      />

      <FailedState v-if="failure" :error="failure" :retry="reload" />
      <Loading v-else-if="!shown" />
      <EmptyState
        v-else-if="models.length === 0"
        :icon="ChartColumn"
        title="Nothing used in this period"
        hint="Tokens and cost show here once Pi has answered, in Regy or in a terminal."
      />
      <template v-else>
        <div class="flex items-end justify-between gap-3">
          <p>
            <span class="block text-sm text-soft">Last {{ shown.span.count }} {{ shown.span.unit }}s</span>
            <strong class="text-4xl font-semibold tracking-tight">{{
              measure.format(measure.of(shown.report.total))
            }}</strong>
          </p>
          <Choices label="Measure" parameter="by" :choices="[COST, TOKENS]" :current="measure.id" />
        </div>
        <UsageChart v-bind="shown" :measure />
        <dl class="grid grid-cols-4 gap-2 border-y py-3">
          <div v-for="(label, kind) in KINDS" :key="kind">
            <dt class="text-xs text-faint">{{ label }}</dt>
            <dd class="font-medium tabular-nums">{{ formatCount(shown.report.total[kind]) }}</dd>
          </div>
        </dl>
        <div class="grid gap-x-10 gap-y-5 xl:grid-cols-2">
          <UsageTable title="Model" :lines="models" :measure />
          <UsageTable title="Project" :lines="projects" :measure />
        </div>
        <p class="text-xs text-faint">
          Cost is what Pi recorded for each answer; your provider's bill may differ. Forks and copies count
          once, deleted chats not at all.
        </p>
      </template>
    </div>
  </div>
</template>
