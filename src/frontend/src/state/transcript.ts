// The part of a chat that is in memory: its live end, and perhaps a stretch further back that is being read.
// Rows are never changed, only replaced, so an unchanged row keeps its identity.

import { dequal } from "dequal/lite";
import type { Page, Patch, Row } from "@/generated/protocol";

/** The way to the rows beyond an end: the daemon's cursor, or the last row before we cut. */
export type Edge = { cursor: string } | { rowId: string };
type RowPatch = Exclude<Patch, { op: "state" }>;
export type Side = "older" | "newer";

export interface Stretch {
  rows: Row[];
  older: Edge | null;
  newer: Edge | null;
  /** It is on a branch that the chat has left, so it never joins the live end. */
  aside?: boolean;
}

export interface Limits {
  /** A stretch that grows past `most` rows is cut to `kept`. One that is being read may reach their sum. */
  most: number;
  kept: number;
}

export class Transcript {
  /** Whether the reader is at the end. Otherwise old rows must stay where they are. */
  following = true;
  private live: Stretch = { rows: [], older: null, newer: null };
  private past: Stretch | null = null;

  constructor(private readonly limits: Limits = { most: 1500, kept: 1000 }) {}

  get shown(): Readonly<Stretch> {
    return this.past ?? this.live;
  }

  get liveRows(): readonly Row[] {
    return this.live.rows;
  }

  /** The last rows, for the cache. */
  end(count: number): Stretch {
    return last(this.live, count);
  }

  restore(stretch: Stretch): void {
    this.live = stretch;
    this.past = null;
  }

  /** Takes a snapshot. Finished rows that lead up to it stay, so a reader keeps their place. */
  replace(page: Page): void {
    const known = new Map(this.live.rows.map((row) => [row.id, row]));
    const fresh = stretchOf(page);
    fresh.rows = page.rows.map((row) => (dequal(known.get(row.id), row) ? known.get(row.id)! : row));
    const joint = fresh.older ? indexOf(this.live.rows, page.rows[0]?.id) : -1;
    const before = this.live.rows.slice(0, Math.max(joint, 0));
    const keepsBefore = before.length > 0 && !before.some(isUnfinished);
    this.live = keepsBefore ? { ...this.live, rows: [...before, ...fresh.rows] } : fresh;
    if (joint < 0 || this.past?.aside || this.past?.rows.some(isUnfinished)) this.past = null;
    this.boundLive();
  }

  apply(patch: RowPatch): void {
    if (this.past) change(this.past.rows, patch);
    const { rows } = this.live;
    if (change(rows, patch) || patch.op !== "put") return;
    const before = indexOf(rows, patch.before);
    rows.splice(before < 0 ? rows.length : before, 0, patch.row);
    this.boundLive();
  }

  /** Adds the page behind one of the shown edges. */
  extend(side: Side, page: Page): void {
    const { rows, older, newer, aside } = this.shown;
    const added = stretchOf(page);
    if (side === "older") {
      const overlap = indexOf(page.rows, rows[0]?.id);
      const all = {
        rows: [...page.rows.slice(0, overlap < 0 ? undefined : overlap), ...rows],
        older: added.older,
        newer,
        aside,
      };
      if (all.rows.length > this.limits.most) this.past = first(all, this.limits.kept);
      else if (this.past) this.past = all;
      else this.live = all;
    } else if (this.past) {
      const overlap = indexOf(page.rows, rows.at(-1)?.id);
      this.show({ rows: [...rows, ...page.rows.slice(overlap + 1)], older, newer: added.newer, aside });
    }
  }

  /** Shows the page around a row in place of what was shown. */
  jump(page: Page): void {
    this.show(stretchOf(page));
  }

  /** Shows a row that is in memory, and tells whether it was. */
  reveal(rowId: string): boolean {
    if (indexOf(this.shown.rows, rowId) >= 0) return true;
    if (indexOf(this.live.rows, rowId) < 0) return false;
    this.past = null;
    return true;
  }

  toEnd(): void {
    this.past = null;
  }

  /** Joins the stretch that is being read with the live end, if no rows lie between them. */
  rejoin(): boolean {
    if (this.past) this.show(this.past);
    return this.past === null;
  }

  /** Shows `stretch`, joined with the live end if it reaches that. The reader is near its end. */
  private show(stretch: Stretch): void {
    const { most, kept } = this.limits;
    const liveIds = new Set(this.live.rows.map((row) => row.id));
    const joint = stretch.rows.findIndex((row) => liveIds.has(row.id));
    if (stretch.aside || (joint < 0 && stretch.newer)) {
      this.past = stretch.rows.length > most ? last(stretch, kept) : stretch;
      return;
    }
    const before = joint < 0 ? stretch.rows : stretch.rows.slice(0, joint);
    const rows = [...before, ...this.live.rows];
    const older = before.length > 0 ? stretch.older : this.live.older;
    const joined = last({ rows, older, newer: null }, rows.length - Math.max(0, stretch.rows.length - kept));
    if (joined.rows.length > most + kept) {
      this.live = last(this.live, kept);
      return this.show(stretch);
    }
    this.past = null;
    this.live = joined;
  }

  /** A reader who has scrolled up gets more room, and after that keeps the rows as they are. */
  private boundLive(): void {
    const { most, kept } = this.limits;
    const { rows, older } = this.live;
    const beingRead = !this.following && !this.past;
    if (rows.length <= (beingRead ? most + kept : most)) return;
    if (beingRead) this.past = { rows, older, newer: { rowId: rows.at(-1)!.id } };
    this.live = last(this.live, kept);
  }
}

/** Applies a patch to the row that it names, and tells whether that was there. */
function change(rows: Row[], patch: RowPatch): boolean {
  const index = indexOf(rows, patch.op === "put" ? patch.row.id : patch.id);
  const row = rows[index];
  if (!row) return false;
  if (patch.op === "append") rows[index] = { ...row, text: row.text + patch.text };
  else if (patch.op === "drop") rows.splice(index, 1);
  else if (!dequal(row, patch.row)) rows[index] = patch.row;
  return true;
}

function isUnfinished(row: Row): boolean {
  return row.kind === "tool" && ["pending", "waiting", "running"].includes(row.status);
}

function indexOf(rows: readonly Row[], id: string | null | undefined): number {
  return id == null ? -1 : rows.findLastIndex((row) => row.id === id);
}

function stretchOf({ rows, olderCursor, newerCursor, aside }: Page): Stretch {
  const edge = (cursor: string | null): Edge | null => (cursor === null ? null : { cursor });
  return { rows: [...rows], older: edge(olderCursor), newer: edge(newerCursor), aside };
}

function first(stretch: Stretch, count: number): Stretch {
  const rows = stretch.rows.slice(0, count);
  return {
    ...stretch,
    rows,
    newer: rows.length < stretch.rows.length ? { rowId: rows.at(-1)!.id } : stretch.newer,
  };
}

function last(stretch: Stretch, count: number): Stretch {
  const rows = stretch.rows.slice(-count);
  return {
    ...stretch,
    rows,
    older: rows.length < stretch.rows.length ? { rowId: rows[0]!.id } : stretch.older,
  };
}
