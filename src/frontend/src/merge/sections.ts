// Cuts a merged file into what its view draws: runs of diff, our own edits, gaps and conflicts.

import type { MergeChunk, MergeFile } from "@/generated/protocol";

export type Conflict = Extract<MergeChunk, { kind: "conflict" }>;

export type Section =
  | { kind: "diff" | "kept"; diff: string }
  | { kind: "gap"; lines: number }
  | (Conflict & { line: number; index: number });

export const linesOf = (text: string): string[] =>
  text.split("\n").slice(0, text.endsWith("\n") || !text ? -1 : undefined);

export const signed = (sign: string, text: string): string =>
  linesOf(text)
    .map((line) => `${sign}${line}\n`)
    .join("");

export const conflictsOf = (file: MergeFile): Conflict[] =>
  file.chunks.filter((chunk) => chunk.kind === "conflict");

/** A conflict counts with our lines, so that no number moves when it is answered. */
export function sectionsOf(chunks: MergeChunk[]): Section[] {
  const sections: Section[] = [];
  let [oursLine, mergedLine, conflicts] = [1, 1, 0];

  function advance(ours: number, merged = ours): void {
    oursLine += ours;
    mergedLine += merged;
  }

  function append(kind: "diff" | "kept", lines: string): void {
    const last = sections.at(-1);
    if (last?.kind === kind) last.diff += lines;
    else sections.push({ kind, diff: `@@ -${oursLine} +${mergedLine} @@\n${lines}` });
  }

  for (const chunk of chunks) {
    if (chunk.kind === "gap") {
      sections.push(chunk);
      advance(chunk.lines);
    } else if (chunk.kind === "conflict") {
      sections.push({ ...chunk, line: mergedLine, index: conflicts++ });
      advance(linesOf(chunk.ours).length);
    } else if (chunk.kind === "incoming") {
      append("diff", signed("-", chunk.before) + signed("+", chunk.after));
      advance(linesOf(chunk.before).length, linesOf(chunk.after).length);
    } else if (chunk.text) {
      append(chunk.kind === "kept" ? "kept" : "diff", signed(" ", chunk.text));
      advance(linesOf(chunk.text).length);
    }
  }
  return sections;
}
