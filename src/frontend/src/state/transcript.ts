// The part of a chat that is in memory: its live end, and perhaps a stretch further back that is being read.
// Rows are never changed, only replaced, so an unchanged row keeps its identity.

import { dequal } from "dequal/lite";
import type { Page, Patch, Row } from "@/generated/protocol";

/** The way to the rows beyond an end: the daemon's cursor, or the last row before we cut. */
export type Edge = { cursor: string } | { rowId: string };
export type Side = "older" | "newer";

export interface Stretch {
  rows: Row[];
  older: Edge | null;
  newer: Edge | null;
}

export interface Limits {
  /** A stretch that grows past `most` rows is cut to `kept`. */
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

  /** Takes a snapshot. Older rows that lead up to it stay, so a reader keeps their place. */
  replace(page: Page): void {
    const known = new Map(this.live.rows.map((row) => [row.id, row]));
    const fresh = stretchOf(page);
    fresh.rows = page.rows.map((row) => (dequal(known.get(row.id), row) ? known.get(row.id)! : row));
    const joint = indexOf(this.live.rows, page.rows[0]?.id);
    if (joint < 0 || !fresh.older) this.past = null;
    this.live =
      joint > 0 && fresh.older
        ? { ...this.live, rows: [...this.live.rows.slice(0, joint), ...fresh.rows] }
        : fresh;
    this.boundLive();
  }

  apply(patch: Exclude<Patch, { op: "state" }>): void {
    const { rows } = this.live;
    const index = indexOf(rows, patch.op === "put" ? patch.row.id : patch.id);
    const row = rows[index];
    if (patch.op === "append") {
      if (row) rows[index] = { ...row, text: row.text + patch.text };
    } else if (patch.op === "drop") {
      if (row) rows.splice(index, 1);
    } else if (row) {
      if (!dequal(row, patch.row)) rows[index] = patch.row;
    } else {
      const before = indexOf(rows, patch.before);
      rows.splice(before < 0 ? rows.length : before, 0, patch.row);
      this.boundLive();
    }
  }

  /** Adds the page behind one of the shown edges. */
  extend(side: Side, page: Page): void {
    const { rows, older, newer } = this.shown;
    const added = stretchOf(page);
    if (side === "older") {
      const overlap = indexOf(page.rows, rows[0]?.id);
      const all = {
        rows: [...page.rows.slice(0, overlap < 0 ? undefined : overlap), ...rows],
        older: added.older,
        newer,
      };
      if (all.rows.length > this.limits.most) this.past = first(all, this.limits.kept);
      else if (this.past) this.past = all;
      else this.live = all;
    } else if (this.past) {
      const overlap = indexOf(page.rows, rows.at(-1)?.id);
      this.show({ rows: [...rows, ...page.rows.slice(overlap + 1)], older, newer: added.newer });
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

  /** Shows `stretch`, joined with the live end if it reaches that. */
  private show(stretch: Stretch): void {
    const liveIds = new Set(this.live.rows.map((row) => row.id));
    const joint = stretch.rows.findIndex((row) => liveIds.has(row.id));
    if (joint < 0 && stretch.newer) {
      this.past = stretch.rows.length > this.limits.most ? last(stretch, this.limits.kept) : stretch;
      return;
    }
    const before = joint < 0 ? stretch.rows : stretch.rows.slice(0, joint);
    const all = {
      rows: [...before, ...this.live.rows],
      older: before.length ? stretch.older : this.live.older,
      newer: null,
    };
    this.past = null;
    // The reader is at the joint, so the cut spares the rows above it too.
    this.live = last(all, this.live.rows.length + this.limits.kept);
  }

  private boundLive(): void {
    if (this.live.rows.length <= this.limits.most) return;
    if (!this.following && !this.past)
      this.past = first(this.live, this.live.rows.length - this.limits.kept / 10);
    this.live = last(this.live, this.limits.kept);
  }
}

function indexOf(rows: readonly Row[], id: string | null | undefined): number {
  return id == null ? -1 : rows.findLastIndex((row) => row.id === id);
}

function stretchOf({ rows, olderCursor, newerCursor }: Page): Stretch {
  const edge = (cursor: string | null): Edge | null => (cursor === null ? null : { cursor });
  return { rows: [...rows], older: edge(olderCursor), newer: edge(newerCursor) };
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
