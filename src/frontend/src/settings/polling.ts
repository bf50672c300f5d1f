import { useDocumentVisibility, useTimeoutPoll } from "@vueuse/core";
import { watch } from "vue";
import type { Computer } from "@/state/computer";

const PAUSE_MS = 2000;

/** Runs `look` again and again while the page is seen and the link is up. A failed look is skipped. */
export function pollWhileSeen(computer: Computer, look: () => Promise<unknown>): void {
  const visibility = useDocumentVisibility();
  const options = { immediate: false, immediateCallback: true };
  const { pause, resume } = useTimeoutPoll(
    async () => void (await look().catch(() => {})),
    PAUSE_MS,
    options,
  );
  const isWanted = (): boolean => visibility.value === "visible" && computer.online.value;
  watch(isWanted, (wanted) => (wanted ? resume() : pause()), { immediate: true });
}
