import { shallowReactive, watch } from "vue";
import type { Row } from "@/generated/protocol";
import type { Chat } from "@/state/chat";
import { splitTurns } from "./items";

/** Folded, a longer turn would go on loading until it had pushed all else out of the rows that are held. */
const LONGEST_FOLD = 800;

export interface Folds {
  /** Each of these rows keeps the work of its turn open. */
  unfolded: Set<string>;
  fold(rowId: string, open: boolean): void;
}

export function useFolds({ rows, hasOlder, hasNewer }: Chat): Folds {
  const unfolded = shallowReactive(new Set<string>());

  function fold(rowId: string, open: boolean): void {
    const turn = splitTurns(rows.value).find((turn) => turn.some(({ id }) => id === rowId)) ?? [];
    if (open) unfolded.add(rowId);
    else for (const { id } of turn) unfolded.delete(id);
  }

  /** Rows come and go at both ends of a turn that is only partly held. */
  function keepOpen(turn: Row[] = []): void {
    if (turn.length <= LONGEST_FOLD && !turn.some(({ id }) => unfolded.has(id))) return;
    for (const row of [turn[0], turn.at(-1)]) if (row) unfolded.add(row.id);
  }

  watch([() => rows.value[0]?.id, () => hasNewer.value && rows.value.at(-1)?.id], () => {
    const turns = splitTurns(rows.value);
    if (hasOlder.value) keepOpen(turns[0]);
    if (hasNewer.value) keepOpen(turns.at(-1));
  });
  return { unfolded, fold };
}
