<script setup lang="ts">
import { SearchX } from "@lucide/vue";
import { watchDebounced } from "@vueuse/core";
import { computed, onMounted, shallowRef, useTemplateRef, watch } from "vue";
import EmptyState from "@/ui/EmptyState.vue";
import FailedState from "@/ui/FailedState.vue";
import Field from "@/ui/Field.vue";
import { useLoaded } from "@/ui/loaded";
import Loading from "@/ui/Loading.vue";
import { useRouteQuery } from "@/ui/route-query";
import Select from "@/ui/Select.vue";
import VirtualList from "@/ui/VirtualList.vue";
import { linkTo, useProjects } from "./context";
import { useInstallations } from "./installations";
import { searchMarket, type Listed } from "./market";
import MarketRow from "./MarketRow.vue";
import SkillsHeader from "./SkillsHeader.vue";

/** Providers limit how often they may be asked. */
const TYPING_PAUSE_MS = 200;
const ROW_HEIGHT = 96;

const { serverId } = defineProps<{ serverId: string }>();
const query = useRouteQuery("q");
const provider = useRouteQuery("provider");
const typed = shallowRef(query.value);
watchDebounced(typed, (text) => (query.value = text.trim()), { debounce: TYPING_PAUSE_MS });

const { value: providers } = useLoaded(async (signal) => {
  const reply = await linkTo(serverId).query({ type: "skills.providers" }, "skills.providers.listed", signal);
  return reply.providers;
});
const projects = useProjects(serverId);
const { value: installed } = useInstallations(serverId, () => projects.value);

const search = shallowRef(searchMarket(linkTo(serverId), provider.value, query.value));
watch([provider, query], () => (search.value = searchMarket(linkTo(serverId), provider.value, query.value)));
/** The results before stay until the next are in, so that typing does not flicker. */
const shown = computed<typeof search.value>((before) =>
  before && !search.value.items.value && !search.value.failure.value ? before : search.value,
);
const items = computed(() => shown.value.items.value);

const isInstalled = ({ id }: Listed): boolean =>
  installed.value?.some((it) => it.provider === shown.value.answeredBy && it.skillId === id) ?? false;

const list = useTemplateRef("list");
onMounted(() => {
  const { key, offset } = search.value.opened ?? {};
  if (key) list.value?.scrollToKey(key, offset);
});

function rememberPlace(key: string, event: MouseEvent): void {
  const row = event.currentTarget as HTMLElement;
  const top = (element: Element | null): number => element?.getBoundingClientRect().top ?? 0;
  shown.value.opened = { key, offset: top(row) - top(row.closest("[role=region]")) };
}
</script>

<template>
  <SkillsHeader :server-id />
  <form
    role="search"
    class="column flex flex-none gap-2 pt-3 pb-2 *:first:flex-1 desk:pt-6"
    @submit.prevent="query = typed.trim()"
  >
    <Field
      v-model="typed"
      label="Search skills"
      hide-label
      type="search"
      placeholder="Search skills"
      maxlength="120"
    />
    <Select
      label="Marketplace"
      class="w-32"
      :model-value="provider || (providers?.[0]?.id ?? '')"
      :options="providers?.map(({ id, name }) => ({ value: id, label: name })) ?? []"
      @update:model-value="provider = $event"
    />
  </form>
  <VirtualList
    v-if="items?.length"
    ref="list"
    :key="`${shown.provider} ${shown.query}`"
    :items
    :estimate="() => ROW_HEIGHT"
    role="region"
    aria-label="Results"
    :aria-busy="search.loading.value"
    class="min-h-0 flex-1"
    @near-end="shown === search && search.loadMore()"
  >
    <template #default="{ item }">
      <MarketRow
        :server-id
        :provider="shown.answeredBy"
        :skill="item"
        :installed="isInstalled(item)"
        @click.capture="rememberPlace(item.key, $event)"
      />
      <template v-if="item === items.at(-1)">
        <FailedState v-if="shown.failure.value" :error="shown.failure.value" :retry="() => shown.retry()" />
        <Loading v-else-if="shown.loading.value" />
      </template>
    </template>
  </VirtualList>
  <FailedState v-else-if="shown.failure.value" :error="shown.failure.value" :retry="() => shown.retry()" />
  <EmptyState
    v-else-if="items"
    :icon="SearchX"
    :title="shown.query ? `No skill matches “${shown.query}”` : 'This marketplace lists no skills'"
    hint="Try other words, or the other marketplace."
  />
  <Loading v-else />
</template>
