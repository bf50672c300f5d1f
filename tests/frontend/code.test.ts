import { expect, test } from "vitest";
import { stripAnsi } from "@/code/Ansi";
import { spansOf } from "@/code/highlight";
import { grammarName } from "@/code/languages";
import { markSpans, parseDiff, tighten } from "@/code/unified-diff";

const DIFF =
  "--- a/f\n+++ b/f\n@@ -4,4 +4,4 @@\n a\n b\n-let total = 1;\n+let sum = 1;\n c\n@@ -20 +20 @@\n--- dashes\n+++ pluses\n\\ No newline at end of file\n";

test.each(["\n", "\r\n"])(
  "a diff's lines get their numbers, also those that look like headers",
  (lineEnd) => {
    expect(
      parseDiff(DIFF.replaceAll("\n", lineEnd)).map(({ kind, number, text }) => `${kind} ${number} ${text}`),
    ).toEqual([
      "same 4 a",
      "same 5 b",
      "removed 6 let total = 1;",
      "added 6 let sum = 1;",
      "same 7 c",
      "gap null ",
      "removed 20 -- dashes",
      "added 20 ++ pluses",
    ]);
  },
);

test("the changed words are marked across highlighted spans", () => {
  const { changed } = parseDiff(DIFF)[2];
  const spans = markSpans([{ text: "let to" }, { text: "tal = 1;" }], changed);
  expect(spans.filter(({ marked }) => marked).map(({ text }) => text)).toEqual(["to", "tal"]);
  expect(spans.map(({ text }) => text).join("")).toBe("let total = 1;");
});

test("a tightened diff keeps every change", () => {
  expect(tighten(parseDiff(DIFF), 0).map(({ kind }) => kind)).toEqual([
    "removed",
    "added",
    "gap",
    "removed",
    "added",
  ]);
});

test("stale highlighting never shows stale text", () => {
  const highlighted = { code: "a\nb\nc", lines: ["a", "b", "c"].map((text) => [{ text, color: "red" }]) };
  expect(spansOf("a\nx\ncd\ne", highlighted)).toEqual([
    [{ text: "a", color: "red" }],
    [{ text: "x" }],
    [{ text: "c", color: "red" }, { text: "d" }],
    [{ text: "e" }],
  ]);
});

test.each([
  ["\x1b[1;31mred\x1b[0m \x1b[2Kline", "red line"],
  ["10%\r50%\r100%\r\ndone", "100%\ndone"],
  ["\x1b]8;;https://example.test\x1b\\link\x1b]8;;\x07", "link"],
  ["half \x1b[3", "half "],
])("output %j reads as %j", (output, text) => expect(stripAnsi(output)).toBe(text));

test("a grammar follows from a label or a path", () => {
  expect(["Rust", "src/Main.PY", "a/Dockerfile", "constructor"].map(grammarName)).toEqual([
    "rust",
    "python",
    "docker",
    "constructor",
  ]);
});
