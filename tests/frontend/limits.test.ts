// Each display limit that the docs state, at it and at one past it.

import "./support/page";
import { expect, onTestFinished, test, vi } from "vitest";
import { createSSRApp, effectScope, nextTick, shallowRef } from "vue";
import { renderToString } from "vue/server-renderer";
import { useFolds } from "@/chat/transcript/folds";
import { readContents } from "@/files/contents";
import SourceChunk from "@/files/SourceChunk.vue";
import { Pieces } from "@/markdown/pieces";
import { startsOpen } from "@/review/heights";
import { Cache } from "@/state/cache";
import { Inbox } from "@/state/inbox";

const { signal } = new AbortController();
const times = (count: number, make: (n: number) => unknown) =>
  Array.from({ length: count }, (_, n) => make(n));

vi.mock("@/files/reading", () => ({
  // The path is the file's size, and its extension.
  async readBytes(_link, { path, offset = 0, length = Infinity }) {
    const size = parseInt(path);
    const bytes = new Uint8Array(Math.min(length, size - offset)).fill(0x61);
    return { file: { path, size, version: "1" }, bytes };
  },
}));

test("a paragraph of more than 3,000 characters is drawn in parts", () => {
  const parts = (length: number) =>
    new Pieces().update("a".repeat(length)).map(({ source }) => source.length);
  expect([parts(3000), parts(3001)]).toEqual([[3000], [3000, 1]]);
});

test.each([
  [800, false],
  [801, true],
])("a partly loaded turn of %i rows opens unfolded: %s", async (count, isUnfolded) => {
  const chat = { rows: shallowRef([]), hasOlder: shallowRef(true), hasNewer: shallowRef(false) };
  const { unfolded } = effectScope().run(() => useFolds(chat));
  chat.rows.value = times(count, (n) => ({ id: `r${n}`, kind: "tool" }));
  await nextTick();
  expect(unfolded.size > 0).toBe(isUnfolded);
});

test("a line of more than 1,000 characters stays plain", async () => {
  const { promise: answered, resolve } = Promise.withResolvers();
  vi.stubGlobal("self", { postMessage: resolve });
  onTestFinished(() => void vi.unstubAllGlobals());
  await import("@/code/highlight.worker");
  const code = [1000, 1001].map((length) => '"a"'.padEnd(length)).join("\n");
  self.onmessage({ data: { id: 1, job: { code, grammar: "json" } } });
  const [within, past] = (await answered).result;
  expect(within[0].color).toMatch(/^var\(--code-/);
  expect(past).toEqual([{ text: '"a"'.padEnd(1001), color: "" }]);
});

test("a file's line is cut after 5,000 characters, and says by how much", async () => {
  const drawn = (length: number) =>
    renderToString(
      createSSRApp(SourceChunk, { lines: ["é".repeat(length)], before: [], first: 1, grammar: "" }),
    );
  const [within, past] = [await drawn(5000), await drawn(5001)];
  expect([within, past].map((html) => html.match(/é/g).length)).toEqual([5000, 5000]);
  expect(within).not.toContain("more character");
  expect(past).toContain("and 1 more character");
});

test.each([
  [16_000_000, true],
  [16_000_001, false],
])("of a text of %i bytes, the first 16 MB are shown", async (size, isWhole) => {
  const { text } = await readContents(null, `${size}.txt`, signal);
  await text.readTo(Infinity);
  expect([text.lines.value[0].length, text.isWhole, text.hasMore]).toEqual([16_000_000, isWhole, false]);
});

test.each([
  [25_000_000, "image"],
  [25_000_001, "largeImage"],
])("a picture of %i bytes is of the kind %s", async (size, kind) => {
  expect((await readContents(null, `${size}.png`, signal)).kind).toBe(kind);
});

test("a diff of more than 2,000 changed lines waits to be opened", () => {
  expect([1000, 1001].map((added) => startsOpen({ added, removed: 1000 }))).toEqual([true, false]);
});

test("the latest 100 chats are kept for a start with no network", () => {
  let receive, kept;
  const link = { watch: ({ onFrame }) => (receive = onFrame) };
  const cache = { read: async () => undefined, write: (_name, value) => (kept = value()) };
  new Inbox(link, cache, null, signal);
  const chats = times(101, (n) => ({ chatId: `c${n}`, updatedAt: n }));
  receive({ type: "inbox.snapshot", chats, profiles: [], olderCursor: null, indexing: null });
  expect(kept).toEqual(chats.slice(1).reverse());
});

test("the 61st entry of a computer's cache pushes out the oldest, and none of another computer", async () => {
  const [busy, off] = [new Cache("busy", signal), new Cache("off", signal)];
  const names = times(61, (n) => `chat ${n + 10}`);
  off.write("inbox", () => "kept");
  await off.flush();
  for (const name of names.slice(0, 60)) busy.write(name, () => name);
  await busy.flush();
  expect(await busy.read(names[0])).toBeDefined();
  busy.write(names[60], () => names[60]);
  await busy.flush();
  const found = await Promise.all(names.map(async (name) => (await busy.read(name))?.value));
  expect(found).toEqual([undefined, ...names.slice(1)]);
  expect((await off.read("inbox")).value).toBe("kept");
});
