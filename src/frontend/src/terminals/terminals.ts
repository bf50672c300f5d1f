import { onScopeDispose, shallowRef, type Ref } from "vue";
import type { NewTerminal, TerminalInfo } from "@/generated/protocol";
import type { Failure } from "@/link/errors";
import type { Link } from "@/link/link";

export interface Terminals {
  /** Oldest first; null until the computer has answered. */
  all: Ref<TerminalInfo[] | null>;
  failure: Ref<Failure | null>;
  create(terminal: NewTerminal): Promise<TerminalInfo>;
}

/** A computer's terminals, kept current. */
export function useTerminals(link: Link): Terminals {
  const all = shallowRef<TerminalInfo[] | null>(null);
  const failure = shallowRef<Failure | null>(null);
  const watch = link.watch({
    request: () => ({ type: "terminal.watch" }),
    onFrame(frame) {
      if (frame instanceof Uint8Array || frame.type !== "terminal.listed") return;
      [all.value, failure.value] = [frame.terminals, null];
    },
    onRefusal: (refusal) => (failure.value = refusal),
  });
  onScopeDispose(watch.stop);

  async function create(wanted: NewTerminal): Promise<TerminalInfo> {
    const { terminal } = await link.request({ type: "terminal.create", ...wanted }, "terminal.created");
    // The list comes on another stream, perhaps later.
    if (!all.value?.some(({ terminalId }) => terminalId === terminal.terminalId))
      all.value = [...(all.value ?? []), terminal];
    return terminal;
  }

  return { all, failure, create };
}
