import { expect, test } from "vitest";
import { parseDiff } from "@/code/unified-diff";
import { sectionsOf } from "@/merge/sections";

test("lines keep their numbers across gaps, insertions, our edits and conflicts", () => {
  const sections = sectionsOf([
    { kind: "gap", lines: 10 },
    { kind: "same", text: "@@ -1 +1 @@\n" },
    { kind: "incoming", before: "old\n", after: "new\n\n" },
    { kind: "kept", text: "mine\n" },
    { kind: "conflict", base: "", ours: "a\nb\n", theirs: "c\n" },
    { kind: "same", text: "end\n" },
  ]);
  const drawn = sections.map((section) =>
    "diff" in section
      ? parseDiff(section.diff).map(({ kind, number, text }) => `${number} ${kind} ${text}`)
      : section.kind === "conflict" && `conflict ${section.line}`,
  );
  expect(drawn).toEqual([
    false,
    ["11 same @@ -1 +1 @@", "12 removed old", "12 added new", "13 added "],
    ["14 same mine"],
    "conflict 15",
    ["17 same end"],
  ]);
});
