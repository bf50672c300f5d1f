// Turns rows into what is drawn: prompt, work, answer. An item is small, so that a huge turn or answer is
// virtualised like anything else, and it is the same object for as long as it looks the same.
import { isEvidence } from "@/evidence/rows";
import type { ReviewStep, Row } from "@/generated/protocol";
import { Pieces, type Piece } from "@/markdown/pieces";
import type { PendingPrompt } from "@/state/pending";
import { describeWork, isUserCommand, timeAndCost, type RowOf, type Tool } from "./summary";

export type Item = { key: string } & (
  | { kind: "prompt"; row: RowOf<"prompt"> }
  | { kind: "fold"; turn: string; sentence: string; open: boolean }
  | { kind: "thinking"; row: Row; streaming: boolean }
  | { kind: "tool"; row: Tool }
  | { kind: "piece"; piece: Piece; pieces: Pieces; streaming: boolean; inWork: boolean }
  | { kind: "rest"; row: Row }
  | { kind: "mark"; row: RowOf<"step"> }
  | { kind: "notice"; row: RowOf<"notice"> }
  | { kind: "changes"; step: ReviewStep }
  | { kind: "pending"; prompt: PendingPrompt }
  | { kind: "start" | "end"; fleeting: true }
  | { kind: "footer"; answer: Row[]; note: string; model: string }
);

/** A prompt, or a command of the user's, and the rows up to the next. At the top of what is loaded it may be missing. */
interface Turn {
  rows: Row[];
  live: boolean;
  /** It is the one that Pi is writing to. */
  current: boolean;
  open: boolean;
  /** Some of its rows are not loaded, so its figures would be wrong. */
  partial: boolean;
  /** When a steer took over from it. Its last tools ran until then. */
  steeredAt?: number;
}

export interface View {
  running: boolean;
  hasOlder: boolean;
  hasNewer: boolean;
  /** The ids of the rows that the user, or a link, wants to see: each opens the work of its turn. */
  unfolded: ReadonlySet<string>;
  /** The whole texts of answers that came clipped, by row id. */
  wholeTexts: ReadonlyMap<string, string>;
  /** What each finished turn changed, by the row id of its prompt. */
  changes?: ReadonlyMap<string, ReviewStep>;
}

/** A prompt keeps its key from the moment that it is sent. */
export const keyOf = (row: Row): string => (row.kind === "prompt" && row.requestId) || row.id;

/** Of a long answer, the first piece that holds the most of the words that a search `found`. */
export function keyShowing(items: readonly Item[], row: Row, found: string[]): string {
  let best = { key: keyOf(row), count: 0 };
  for (const item of items) {
    if (item.kind !== "piece" || (item.key !== row.id && !item.key.startsWith(`${row.id}/`))) continue;
    const count = found.filter((word) => item.piece.source.includes(word)).length;
    if (count > best.count) best = { key: item.key, count };
  }
  return best.key;
}

export const isWork = (row: Row): boolean =>
  (row.kind === "tool" && !isUserCommand(row)) ||
  row.kind === "thinking" ||
  (row.kind === "step" && row.outcome === "retried");
const startsTurn = (row: Row): boolean => row.kind === "prompt" || isUserCommand(row);
const isMarked = ({ outcome }: RowOf<"step">): boolean => outcome !== "tools" && outcome !== "done";
const isSteered = ([first]: Row[] = []): boolean => first?.kind === "prompt" && first.steer;
const sameRows = (a: Row[], b: Row[]): boolean => a.length === b.length && a.every((row, i) => row === b[i]);

/** Pi may be busy with something else, such as a slash command, after its last turn has ended. */
export function hasEnded(rows: readonly Row[]): boolean {
  const last = rows.findLast((row) => (row.kind === "notice" ? row.notice === "cut" : !isUserCommand(row)));
  return (
    last?.kind === "notice" || (last?.kind === "step" && ["done", "length", "stopped"].includes(last.outcome))
  );
}

export function splitTurns(rows: readonly Row[]): Row[][] {
  const turns: Row[][] = [];
  for (const row of rows) {
    if (startsTurn(row) || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(row);
  }
  return turns;
}

export class ItemBuilder {
  private turns = new WeakMap<Row, Turn & { items: Item[] }>();
  private readonly pieces = new Map<string, Pieces>();
  private readonly pieceItems = new WeakMap<Piece, Item & { kind: "piece" }>();
  private readonly changeItems = new WeakMap<ReviewStep, Item>();
  private wholeTexts: View["wholeTexts"] = new Map();

  build(rows: readonly Row[], { running, hasOlder, hasNewer, unfolded, wholeTexts, changes }: View): Item[] {
    if (wholeTexts !== this.wholeTexts) this.turns = new WeakMap();
    this.wholeTexts = wholeTexts;
    const turns = splitTurns(rows);
    const lastStart = turns.findLastIndex((turn) => !isSteered(turn));
    let step: ReviewStep | undefined;
    return turns.flatMap((turnRows, index) => {
      const live = running && index >= lastStart;
      const open = unfolded.size > 0 && turnRows.some(({ id }) => unfolded.has(id));
      const isLast = index === turns.length - 1;
      const partial = (hasOlder && !startsTurn(turnRows[0] as Row)) || (hasNewer && isLast);
      const next = turns[index + 1];
      const steeredAt = isSteered(next) ? next?.[0]?.at : undefined;
      const items = this.itemsOf({ rows: turnRows, live, current: live && isLast, open, partial, steeredAt });
      if (!isSteered(turnRows)) step = changes?.get(turnRows[0]?.id ?? "");
      return step && !partial && !isSteered(next) ? this.withChanges(items, step) : items;
    });
  }

  private withChanges(items: Item[], step: ReviewStep): Item[] {
    const item = this.changeItems.get(step) ?? { kind: "changes", key: `changes/${step.id}`, step };
    this.changeItems.set(step, item);
    return items.toSpliced(items.at(-1)?.kind === "footer" ? -1 : items.length, 0, item);
  }

  private itemsOf(turn: Turn): Item[] {
    const first = turn.rows[0] as Row;
    const old = this.turns.get(first);
    const same =
      old &&
      (["live", "current", "open", "partial", "steeredAt"] as const).every(
        (flag) => old[flag] === turn[flag],
      );
    if (same && sameRows(old.rows, turn.rows)) return old.items;
    const items = this.layOut(
      turn.live || turn.partial ? turn : { ...turn, rows: asEnded(turn.rows) },
      first,
    );
    this.turns.set(first, { ...turn, items });
    return items;
  }

  private layOut({ rows, live, current, open, partial, steeredAt }: Turn, first: Row): Item[] {
    const items: Item[] = [];
    const lastWork = rows.findLastIndex(isWork);
    const note =
      live || partial ? "" : timeAndCost(rows, first.kind === "prompt" ? first.at : undefined, steeredAt);
    const isAnswer = answerTest(rows, lastWork);
    const wasCut = rows.some((row) => row.kind === "notice" && row.notice === "cut");
    let folds = !live && lastWork >= 0;

    for (const [index, row] of rows.entries()) {
      const key = keyOf(row);
      const inWork = isWork(row) || (row.kind === "text" && !isAnswer(index));
      if (inWork && folds) {
        items.push({
          kind: "fold",
          key: `${key}/fold`,
          turn: row.id,
          open,
          sentence: partial ? "Work" : `${describeWork(rows)} · ${note}`,
        });
        folds = false;
      }
      if (inWork && !live && !open && !isEvidence(row)) continue;
      const streaming = current && index === rows.length - 1;
      if (row.kind === "prompt") items.push({ kind: "prompt", key, row });
      else if (row.kind === "notice") items.push({ kind: "notice", key, row });
      else if (row.kind === "tool") items.push({ kind: "tool", key, row });
      else if (row.kind === "thinking") items.push({ kind: "thinking", key, row, streaming });
      else if (row.kind === "text") items.push(...this.piecesOf(row, streaming, inWork));
      // Pi records a daemon's end as a Stop, which nobody pressed.
      else if (row.outcome === "stopped" && wasCut) continue;
      // While Pi retries, the countdown is the one line that says so.
      else if (isMarked(row) && !(live && row.outcome === "retried")) items.push({ kind: "mark", key, row });
    }

    const answer = rows.filter((row, index) => row.kind === "text" && isAnswer(index));
    const step = rows.findLast((row) => row.kind === "step");
    if (!live && answer.length > 0 && step) {
      const footer = { key: `${step.id}/footer`, answer, note: lastWork < 0 ? note : "", model: step.model };
      const trailingNotices = items.findLastIndex(({ kind }) => kind !== "notice") + 1;
      items.splice(trailingNotices, 0, { kind: "footer", ...footer });
    }
    return items;
  }

  private piecesOf(row: Row, streaming: boolean, inWork: boolean): Item[] {
    const pieces = this.pieces.get(row.id) ?? new Pieces();
    this.pieces.set(row.id, pieces);
    const whole = row.more && this.wholeTexts.get(row.id);
    const all = pieces.update(whole ?? row.text);
    const items: Item[] = all.map((piece, index) => {
      const open = streaming && index === all.length - 1;
      const old = this.pieceItems.get(piece);
      if (old?.inWork === inWork && old.streaming === open) return old;
      const key = index === 0 ? row.id : `${row.id}/${piece.start}`;
      const item = { kind: "piece", key, piece, pieces, streaming: open, inWork } as const;
      this.pieceItems.set(piece, item);
      return item;
    });
    return row.more && !whole ? [...items, { kind: "rest", key: `${row.id}/rest`, row }] : items;
  }
}

/** Pi marks a failed call as retried before it waits. Stopped in that wait, the turn ends with the failure. */
function asEnded(rows: Row[]): Row[] {
  const last = rows.at(-1);
  return last?.kind === "step" && last.outcome === "retried"
    ? rows.with(-1, { ...last, outcome: "failed" })
    : rows;
}

/** Text is an answer when no work follows it, or when its model call ended the run. */
function answerTest(rows: Row[], lastWork: number): (index: number) => boolean {
  const endsRun: boolean[] = [];
  let done = false;
  for (let index = lastWork; index >= 0; index--) {
    const row = rows[index];
    if (row?.kind === "step") done = row.outcome === "done";
    endsRun[index] = done;
  }
  return (index) => index > lastWork || endsRun[index] === true;
}

/** In pixels. Close enough that the scrollbar does not lurch. */
export function estimateHeight(item: Item): number {
  if (item.kind === "piece") return 38 + item.piece.source.length * 0.4;
  if (item.kind === "changes") return 56 + 36 * item.step.summary.files.length;
  if (item.kind === "tool" && isEvidence(item.row)) return 200;
  return item.kind === "prompt" ? 90 : 36;
}
