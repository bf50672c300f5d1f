import { computed, type Ref } from "vue";
import { useRoute } from "vue-router";
import type { Computer } from "@/state/computer";
import { computers, findComputer } from "@/state/computers";

/** The computer that the address names, else the one paired last. The shell is drawn only when there is one. */
export function useCurrentComputer(): Readonly<Ref<Computer>> {
  const route = useRoute();
  return computed<Computer>(
    (previous) => findComputer(String(route.params.serverId)) ?? computers.value[0] ?? (previous as Computer),
  );
}
