import { expect, test } from "vitest";
import { hasEnded, ItemBuilder } from "@/chat/transcript/items";
import { describeWork, timeAndCost } from "@/chat/transcript/summary";

let count = 0;
const row = (kind, rest = {}) => ({ id: `r${count++}`, at: 0, text: "words", kind, ...rest });
const prompt = (steer = false) => row("prompt", { steer, images: [], requestId: null });
const tool = (name, path, rest = {}) =>
  row("tool", { name, path, status: "succeeded", added: 0, removed: 0, ...rest });
const step = (outcome, rest = {}) =>
  row("step", { outcome, usage: { cost: 0.015 }, durationMs: 10, model: "m", ...rest });
const view = (rest = {}) => ({ running: false, unfolded: new Set(), wholeTexts: new Map(), ...rest });
const kinds = (rows, rest?) =>
  new ItemBuilder()
    .build(rows, view(rest))
    .map(({ kind }) => kind)
    .join(" ");

const turn = [
  prompt(),
  row("thinking"),
  row("text"),
  tool("read", "a"),
  step("tools"),
  row("text"),
  step("done"),
];

test("work shows while a turn runs, folds after it, and opens for any of its rows", () => {
  expect(kinds(turn.slice(0, -1), { running: true })).toBe("prompt thinking piece tool piece");
  expect(kinds(turn)).toBe("prompt fold piece footer");
  expect(kinds(turn, { unfolded: new Set([turn[2].id]) })).toBe(
    "prompt fold thinking piece tool piece footer",
  );
});

test("a steered turn stays open until all of it has ended", () => {
  const rows = [...turn, prompt(), tool("bash", null), step("tools"), prompt(true), row("text")];
  expect(kinds(rows, { running: true })).toBe("prompt fold piece footer prompt tool prompt piece");
  expect([hasEnded(rows), hasEnded(turn)]).toEqual([false, true]);
});

test("the times of a steered turn's parts add up to its whole time", () => {
  const at = (seconds, made) => ({ ...made, at: 1000 * seconds });
  const rows = [
    ...[at(1, prompt()), at(2, tool("bash", null)), at(2, step("tools"))],
    ...[at(31, prompt(true)), at(32, tool("bash", null)), at(32, step("tools")), at(40, step("done"))],
  ];
  const sentences = new ItemBuilder().build(rows, view()).flatMap(({ sentence }) => sentence ?? []);
  expect(sentences.map((sentence) => /(\d+)\ss/.exec(sentence)[1])).toEqual(["30", "9"]);
});

test("an answer is not folded away by work that an extension starts after it", () => {
  const rows = [
    prompt(),
    row("text"),
    step("done"),
    row("notice", { notice: "extension" }),
    tool("bash", null),
    step("tools"),
    step("stopped"),
  ];
  expect(kinds(rows)).toBe("prompt piece notice fold mark footer");
});

test("a command that the user ran in the terminal is a line of its own, and no part of the turn before", () => {
  const command = tool("bash", null, { id: "typed", callId: "typed", at: 600_000 });
  const rows = [...turn, command];
  expect(kinds(rows)).toBe("prompt fold piece footer tool");
  expect(new ItemBuilder().build(rows, view()).slice(0, -1)).toMatchObject(
    new ItemBuilder().build(turn, view()).map(({ key, sentence }) => (sentence ? { sentence } : { key })),
  );
  expect(hasEnded(rows)).toBe(true);
});

test("a turn that is only partly loaded shows no figures", () => {
  const fold = (rows, rest) => new ItemBuilder().build(rows, view(rest)).find(({ kind }) => kind === "fold");
  expect(fold(turn.slice(1), { hasOlder: true }).sentence).toBe("Work");
  expect(fold(turn, { hasOlder: true }).sentence).toMatch(/^Read 1 · /);
});

test("finished turns are the same items while a later one grows", () => {
  const builder = new ItemBuilder();
  const running = view({ running: true });
  const [next, answer] = [prompt(), row("text")];
  const before = builder.build([...turn, next, answer], running);
  const after = builder.build([...turn, next, { ...answer, text: "words and more" }], running);
  for (const index of [0, 1, 2, 3]) expect(after[index]).toBe(before[index]);
  expect(after.at(-1)).toMatchObject({ key: before.at(-1).key, piece: { source: "words and more" } });
});

test("the sentence counts files once, and only the changes that were made", () => {
  const rows = [
    ...["a", "a", "b", "c"].map((path) => tool("read", path)),
    tool("edit", "a", { added: 3, removed: 1 }),
    tool("write", "b", { added: 1 }),
    tool("write", "c", { added: 50, status: "interrupted" }),
    tool("bash", null),
    tool("bash", null, { status: "failed" }),
    step("tools"),
    step("done", { at: 10_000 }),
  ];
  expect(`${describeWork(rows)} · ${timeAndCost(rows, 1000)}`).toBe(
    "Read 3 · edited 2 (+4 −1) · ran 2, 1 failed · 1 interrupted · 9 s · $0.03",
  );
  const failed = ["read", "edit", "write"].map((name) => tool(name, "a", { status: "failed" }));
  expect(describeWork(failed)).toBe("1 read failed · 2 edits failed");
});

test("a turn that is stopped while it waits to retry shows the failure", () => {
  const waiting = [prompt(), step("retried")];
  expect(kinds(waiting, { running: true })).toBe("prompt");
  expect(new ItemBuilder().build(waiting, view())).toMatchObject([
    {},
    { kind: "mark", row: { outcome: "failed" } },
  ]);
  expect(kinds([...waiting, row("text"), step("done")])).toBe("prompt fold piece footer");
});

test("a turn that the daemon's end cut short does not also say that it was stopped", () => {
  const stopped = [prompt(), step("stopped")];
  expect(kinds(stopped)).toBe("prompt mark");
  expect(kinds([...stopped, row("notice", { notice: "cut" })])).toBe("prompt notice");
});
