<script setup lang="ts">
import { ChartColumn } from "@lucide/vue";
import { computed } from "vue";
import { useRoute } from "vue-router";
import ComputerPicker from "@/shell/ComputerPicker.vue";
import { computers } from "@/state/computers";
import EmptyState from "@/ui/EmptyState.vue";
import { baseName, formatCount, withTilde } from "@/ui/format";
import { useLoaded } from "@/ui/loaded";
import PageHeader from "@/ui/PageHeader.vue";
import SegmentLinks from "@/ui/SegmentLinks.vue";
import WhenLoaded from "@/ui/WhenLoaded.vue";
import { useAnswers } from "./answers";
import IndexingNote from "./IndexingNote.vue";
import { coloursOf, COST, OTHER_COLOUR, splitModel, TOKENS } from "./measures";
import MissingAnswers from "./MissingAnswers.vue";
import { boundsOf, DEFAULT_SPAN, SPANS } from "./periods";
import { combined } from "./reports";
import UsageChart from "./UsageChart.vue";
import UsageTable, { type UsageLine } from "./UsageTable.vue";

const KINDS = {
  input: "Input",
  output: "Output",
  cacheRead: "Cache read",
  cacheWrite: "Cache write",
} as const;

/** Without one, all computers are added up. */
const { serverId = undefined } = defineProps<{ serverId?: string }>();
const route = useRoute();
const span = computed(() => SPANS.find(({ id }) => id === route.query.span) ?? DEFAULT_SPAN);
/** The same for every computer, also for one that joins after midnight. */
const asked = computed(() => ({ span: span.value, bounds: boundsOf(span.value, new Date()) }));

const answers = useAnswers(
  () =>
    computers.value.filter((it) =>
      serverId ? it.serverId === serverId : !it.readOnly.value && !it.refuses.value,
    ),
  ({ link }) =>
    useLoaded(
      async (signal) => {
        const { span, bounds } = asked.value;
        const report = await link.query({ type: "history.usage", bounds }, "history.usage", signal);
        return { report, span, bounds };
      },
      { keepsOld: true, isPartial: ({ report }) => report.indexing !== null },
    ),
);
const shown = computed(() => {
  const all = answers.shown.value.map(({ value }) => value);
  return all[0] ? { ...all[0], report: combined(all.map(({ report }) => report)) } : null;
});
const loaded = { ...answers, value: shown };
const isOfSeveral = computed(() => answers.parts.value.length > 1);

/** Local and subscription models cost nothing, and would give an empty chart. */
const measure = computed(
  () =>
    [COST, TOKENS].find(({ id }) => id === route.query.by) ??
    (shown.value?.report.total.cost === 0 ? TOKENS : COST),
);

const projects = computed<UsageLine[]>(() =>
  answers.shown.value.flatMap(({ computer, value: { report } }) => {
    const shares = report.projects;
    const names = shares.map(({ name }) => baseName(name));
    return shares.map(({ name: path, usage }) => {
      const name = baseName(path);
      const isShared = names.indexOf(name) !== names.lastIndexOf(name);
      const parent = isShared && withTilde(path.slice(0, -name.length - 1), computer.host.value.homeDir);
      const place = isOfSeveral.value && `on ${computer.name.value}`;
      const [key, detail] = [path, parent].map((it) => [it, place].filter(Boolean).join(" ")) as [
        string,
        string,
      ];
      return { key, name, detail, colour: "bg-faint", usage };
    });
  }),
);
const byComputer = computed<UsageLine[]>(() =>
  answers.shown.value.map(({ computer: { name }, value: { report } }) => ({
    key: name.value,
    name: name.value,
    detail: "",
    colour: "bg-faint",
    usage: report.total,
  })),
);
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
  <PageHeader title="Usage">
    <template #subtitle><ComputerPicker :server-id page="usage" with-all named /></template>
  </PageHeader>
  <div class="min-h-0 flex-1 overflow-y-auto">
    <div class="column flex min-h-full flex-col gap-5 pt-3 pb-8 desk:pt-6">
      <SegmentLinks
        label="Period"
        :to="(span) => ({ query: { ...route.query, span } })"
        :choices="SPANS"
        :current="span.id"
        class="desk:self-start"
      />
      <IndexingNote
        v-if="shown?.report.indexing"
        :indexing="shown.report.indexing"
        consequence="the sums will still grow"
      />
      <MissingAnswers :answers done="counted" />

      <EmptyState
        v-if="answers.parts.value.length === 0"
        :icon="ChartColumn"
        title="No computer shares its usage with this device"
      />
      <WhenLoaded v-else v-slot="{ value }" :loaded>
        <EmptyState
          v-if="models.length === 0"
          :icon="ChartColumn"
          title="Nothing used in this period"
          hint="Tokens and cost show here once Pi has answered, in Regy or in a terminal."
        />
        <template v-else>
          <div class="flex items-end justify-between gap-3">
            <p>
              <span class="block text-sm text-soft">Last {{ value.span.count }} {{ value.span.unit }}s</span>
              <strong class="text-4xl font-semibold tracking-tight">{{
                measure.format(measure.of(value.report.total))
              }}</strong>
            </p>
            <SegmentLinks
              label="Measure"
              :to="(by) => ({ query: { ...route.query, by } })"
              :choices="[COST, TOKENS]"
              :current="measure.id"
            />
          </div>
          <UsageChart v-bind="value" :measure />
          <dl class="grid grid-cols-4 gap-2 border-y py-3">
            <div v-for="(label, kind) in KINDS" :key="kind">
              <dt class="text-xs text-faint">{{ label }}</dt>
              <dd class="font-medium tabular-nums">{{ formatCount(value.report.total[kind]) }}</dd>
            </div>
          </dl>
          <div class="grid gap-x-10 gap-y-5 xl:grid-cols-2">
            <UsageTable title="Model" :lines="models" :measure />
            <UsageTable title="Project" :lines="projects" :measure />
            <UsageTable v-if="isOfSeveral" title="Computer" :lines="byComputer" :measure />
          </div>
          <p class="text-xs text-faint">
            Cost is what Pi recorded for each answer; your provider's bill may differ. Forks and copies count
            once, deleted chats not at all.
          </p>
        </template>
      </WhenLoaded>
    </div>
  </div>
</template>
