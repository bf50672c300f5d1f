import fc from "fast-check";
import { expect, test } from "vitest";
import { Transcript } from "@/state/transcript";

const limits = { most: 30, kept: 20 };
const PAGE = 8;
const row = (id: number | string, text = "") => ({ id: String(id), at: 0, kind: "text", text });
const rowsUpTo = (count: number) => Array.from({ length: count }, (_, id) => row(id));

/** The rows `from` to `to` of a whole chat, as the daemon pages them. */
function pageOf(all, from: number, to: number) {
  [from, to] = [Math.max(from, 0), Math.min(to, all.length)];
  return {
    rows: structuredClone(all.slice(from, to)),
    olderCursor: from > 0 ? `${from - PAGE} ${from}` : null,
    newerCursor: to < all.length ? `${to} ${to + PAGE}` : null,
  };
}
const endOf = (all) => pageOf(all, all.length - PAGE, all.length);
const around = (all, id: string) => pageOf(all, Number(id) - PAGE / 2, Number(id) + PAGE / 2);
const behind = (all, edge) =>
  edge.cursor ? pageOf(all, ...edge.cursor.split(" ").map(Number)) : around(all, edge.rowId);

function opened(all) {
  const transcript = new Transcript(limits);
  transcript.replace(endOf(all));
  return transcript;
}

function load(transcript, all, side) {
  if (side === "newer" && transcript.rejoin()) return;
  const edge = transcript.shown[side];
  if (edge) transcript.extend(side, behind(all, edge));
}

test("whatever the reader and the chat do, what is shown is an unbroken, bounded part of the chat", () => {
  const step = fc.tuple(
    fc.constantFrom("grow", "older", "newer", "jump", "end", "snapshot", "scroll"),
    fc.nat(200),
  );
  const property = fc.property(
    fc.integer({ min: 1, max: 200 }),
    fc.array(step, { size: "medium" }),
    (length, steps) => {
      const all = rowsUpTo(length);
      const transcript = opened(all);
      const ids = () => transcript.shown.rows.map(({ id }) => id);
      for (const [action, amount] of steps) {
        if (action === "grow") {
          for (let count = amount % 40; count > 0; count--) {
            const reading = transcript.following ? [] : ids();
            const id = String(all.length);
            all.push(row(id, "word"));
            transcript.apply({ op: "put", row: row(id), before: null });
            transcript.apply({ op: "append", id, text: "word" });
            expect(ids().slice(0, reading.length)).toEqual(reading);
          }
        } else if (action === "older" || action === "newer") {
          for (let count = amount % 9; count > 0; count--) {
            const beingRead = ids().at(action === "older" ? 0 : -1);
            load(transcript, all, action);
            expect(ids()).toContain(beingRead);
          }
        } else if (action === "jump") {
          const id = String(amount % all.length);
          if (!transcript.reveal(id)) transcript.jump(around(all, id));
          expect(ids()).toContain(id);
        } else if (action === "end") transcript.toEnd();
        else if (action === "snapshot") transcript.replace(endOf(all));
        else transcript.following = amount % 2 === 0;

        const { rows, older, newer } = transcript.shown;
        const from = Number(rows[0].id);
        expect(ids()).toEqual(all.slice(from, from + rows.length).map(({ id }) => id));
        expect(older === null).toBe(from === 0);
        if (newer === null) expect(rows).toEqual(all.slice(from));
        expect(Math.max(rows.length, transcript.liveRows.length)).toBeLessThanOrEqual(
          limits.most + limits.kept + 1,
        );
      }
    },
  );
  fc.assert(property, { numRuns: 300 });
});

test("paging reaches the first row, and from there the live end", () => {
  const all = rowsUpTo(300);
  const transcript = opened(all);
  for (let page = 0; page < all.length; page++) load(transcript, all, "older");
  expect(transcript.shown.rows[0].id).toBe("0");
  for (let page = 0; page < all.length; page++) load(transcript, all, "newer");
  expect(transcript.shown).toMatchObject({ newer: null });
  expect(transcript.shown.rows.at(-1).id).toBe("299");
});

test("patches put, place, extend and drop rows, and touch no other row", () => {
  const transcript = opened(rowsUpTo(3));
  const [untouched, extended] = transcript.shown.rows;
  transcript.apply({ op: "append", id: "1", text: "more" });
  transcript.apply({ op: "put", row: row("new"), before: "1" });
  transcript.apply({ op: "put", row: row("new", "changed"), before: null });
  transcript.apply({ op: "drop", id: "2" });
  expect(transcript.shown.rows).toEqual([row(0), row("new", "changed"), row(1, "more")]);
  expect(transcript.shown.rows[0]).toBe(untouched);
  expect(extended.text).toBe("");
});

test("a snapshot keeps the rows that it does not change, and the older ones that were loaded", () => {
  const all = rowsUpTo(20);
  const transcript = opened(all);
  load(transcript, all, "older");
  const before = [...transcript.shown.rows];
  transcript.replace(endOf([...all, row(20)]));
  expect(transcript.shown.rows.filter((row) => !before.includes(row))).toEqual([row(20)]);
  expect(transcript.shown.rows).toHaveLength(before.length + 1);
});

test("a tool that was running before a snapshot is not kept running above it", () => {
  const transcript = opened([{ ...row(0), kind: "tool", status: "running" }, row(1)]);
  transcript.replace(pageOf(rowsUpTo(5), 1, 5));
  expect(transcript.shown.rows[0].id).toBe("1");
});

test("a snapshot of another branch replaces everything", () => {
  const all = rowsUpTo(100);
  const transcript = opened(all);
  transcript.jump(around(all, "10"));
  transcript.replace({ rows: [row("other")], olderCursor: "more", newerCursor: null });
  expect(transcript.shown.rows).toEqual([row("other")]);
});

test("a branch that the chat has left is never joined to its live end", () => {
  const all = rowsUpTo(100);
  const transcript = opened(all);
  const ids = () => transcript.shown.rows.map(({ id }) => id);
  transcript.jump({ rows: [row(8), row("left")], olderCursor: "0 8", newerCursor: "more", aside: true });
  transcript.extend("newer", { rows: [row("further")], olderCursor: null, newerCursor: null });
  load(transcript, all, "older");
  load(transcript, all, "newer");
  expect(ids().slice(7)).toEqual(["7", "8", "left", "further"]);
  transcript.toEnd();
  expect([ids().at(-1), transcript.shown.aside]).toEqual(["99", undefined]);
});
