import type { Span } from "./highlight";

export interface DiffLine {
  kind: "same" | "added" | "removed" | "gap";
  text: string;
  /** In the new file; for a removed line, in the old one. */
  number: number | null;
  /** The part that differs from the line that it replaces or is replaced by. */
  changed?: [start: number, end: number];
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)/;
const WORDS = /[\p{L}\p{N}_]+|\s+|./gsu;

/** The lines of one file's unified diff, which may be cut short. */
export function parseDiff(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let next: { old: number; new: number } | undefined;
  for (const raw of diff.split(/\r?\n/)) {
    const hunk = HUNK.exec(raw);
    const text = raw.slice(1);
    if (hunk) {
      if (next) lines.push({ kind: "gap", text: hunk[3] ?? "", number: null });
      next = { old: Number(hunk[1]), new: Number(hunk[2]) };
    } else if (!next) continue;
    else if (raw.startsWith("+")) lines.push({ kind: "added", text, number: next.new++ });
    else if (raw.startsWith("-")) lines.push({ kind: "removed", text, number: next.old++ });
    else if (raw.startsWith(" ")) {
      lines.push({ kind: "same", text, number: next.new++ });
      next.old++;
    }
  }
  pairReplacements(lines);
  return lines;
}

/** Leaves out the unchanged lines that are more than `context` lines from a change. */
export function tighten(lines: DiffLine[], context: number): DiffLine[] {
  const isNearChange = (index: number): boolean =>
    lines
      .slice(Math.max(0, index - context), index + context + 1)
      .some(({ kind }) => kind === "added" || kind === "removed");
  const kept: DiffLine[] = [];
  let skipped = false;
  for (const [index, line] of lines.entries()) {
    const keep = line.kind !== "gap" && isNearChange(index);
    if (keep && skipped && kept.length > 0) kept.push({ kind: "gap", text: "", number: null });
    if (keep) kept.push(line);
    skipped = !keep;
  }
  return kept;
}

function pairReplacements(lines: DiffLine[]): void {
  const kinds = lines.map(({ kind }) => kind[0]).join("");
  for (const { 1: removed = "", 2: added = "", index } of kinds.matchAll(/(r+)(a*)/g)) {
    for (let pair = 0; pair < Math.min(removed.length, added.length); pair++) {
      const [before, after] = [lines[index + pair], lines[index + removed.length + pair]];
      if (before && after) markDifference(before, after);
    }
  }
}

function markDifference(before: DiffLine, after: DiffLine): void {
  const [old, now] = [before.text.match(WORDS) ?? [], after.text.match(WORDS) ?? []];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [start, end] = [old.slice(0, head).join(""), old.slice(old.length - tail).join("")];
  // Lines with next to nothing in common are no edit of one another.
  if ((start + end).trim().length < 3) return;
  for (const line of [before, after]) line.changed = [start.length, line.text.length - end.length];
}

/** Cuts highlighted spans at the edges of the changed part. */
export function markSpans(spans: Span[], changed: DiffLine["changed"]): Span[] {
  if (!changed) return spans;
  let position = 0;
  return spans.flatMap(({ text, color }) => {
    const [start, end] = changed.map((edge) => Math.max(0, edge - position));
    position += text.length;
    return [
      { text: text.slice(0, start), color },
      { text: text.slice(start, end), color, marked: true },
      { text: text.slice(end), color },
    ].filter((span) => span.text);
  });
}
