import { computed, type WritableComputedRef } from "vue";
import { useRoute, useRouter } from "vue-router";

/** One parameter of the URL's query; empty is absent. Writing it adds no history entry. */
export function useRouteQuery(name: string): WritableComputedRef<string> {
  const [route, router] = [useRoute(), useRouter()];
  return computed({
    get: () => [route.query[name]].flat()[0] ?? "",
    set: (value) => void router.replace({ query: { ...route.query, [name]: value || undefined } }),
  });
}
