import type { Attention } from "@/generated/protocol";

/** Most urgent first. `sign` stands for the state where only text will do, as in the tab's title. */
export const STATES: Record<Attention, { label: string; sign: string; rank: number }> = {
  needsYou: { label: "Needs you", sign: "◆", rank: 0 },
  working: { label: "Working", sign: "◌", rank: 1 },
  failed: { label: "Failed", sign: "✕", rank: 2 },
  done: { label: "Done", sign: "●", rank: 3 },
  idle: { label: "Idle", sign: "", rank: 4 },
};
