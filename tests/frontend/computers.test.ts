import fc from "fast-check";
import { expect, test } from "vitest";
import { effectScope, nextTick, shallowRef } from "vue";
import { useAnswers } from "@/history/answers";
import { combined } from "@/history/reports";
import { barrier, isOwn } from "@/link/relays";
import { distinctNames } from "@/state/names";
import { useLoaded } from "@/ui/loaded";

const named = (...hosts) =>
  hosts.map(([username, hostname, nickname], index) => ({
    serverId: `id${index}`,
    pairedAt: index,
    nickname,
    host: { username, hostname },
  }));
const namesOf = (records) => records.map(({ serverId }) => distinctNames(records).get(serverId));

test("computers that call themselves the same are told apart", () => {
  expect(namesOf(named(["ann", "pc"], ["ann", "mac"]))).toEqual(["pc", "mac"]);
  expect(namesOf(named(["ann", "pc"], ["ci", "pc"]))).toEqual(["ann@pc", "ci@pc"]);
  expect(namesOf(named(["ann", "pc"], ["ann", "pc"]))).toEqual(["pc", "pc 2"]);
  expect(namesOf(named(["ann", "pc"], ["ann", "mac", "PC"]))).toEqual(["pc 2", "PC"]);
  const word = fc.constantFrom("a", "A", "a 2", "b", "a@b");
  fc.assert(
    fc.property(fc.array(fc.tuple(word, word, fc.option(word, { nil: undefined }))), (hosts) => {
      expect(new Set(namesOf(named(...hosts)).map((name) => name.toLowerCase())).size).toBe(hosts.length);
    }),
  );
});

test("each relay that is out of bounds has its own way out", () => {
  const served = { origin: "https://desk.example", sources: ["https://laptop.example"], own: "abcdef0123" };
  const hint = (hosting, relay) => barrier({ ...served, ...hosting }, new URL(relay))?.hint ?? null;
  expect([isOwn(served, "abcdef0123ff"), isOwn(served, "ffabcdef0123")]).toEqual([true, false]);
  expect(isOwn({ ...served, own: null }, "abcdef0123ff")).toBe(false);

  expect(hint({}, "https://laptop.example/")).toBeNull();
  expect(hint({}, "https://laptop.example:8443/")).toContain(
    '`"https://laptop.example:8443"` to `server.other_relays`',
  );
  expect(hint({}, "http://127.0.0.1:7349/")).toContain("HTTPS proxy");
  expect(hint({ origin: "http://127.0.0.1:7349" }, "http://127.0.0.1:7349/")).toContain("another port");
  expect(hint({ own: null }, "https://relay.example/")).toContain("--relay https://relay.example");
  expect(hint({ own: null }, "https://desk.example/")).toBeNull();
  expect(hint({ own: null, sources: ["https:", "wss:"] }, "https://relay.example/")).toBeNull();
  expect(hint({ own: null, sources: null }, "https://relay.example/")).toBeNull();
});

test("a slow or failing computer neither holds back nor stales the others' answers", async () => {
  const question = shallowRef("first");
  const [quick, slow, broken] = [1, 2, 3].map(() => ({ trouble: shallowRef(null) }));
  const late = Promise.withResolvers();
  const scope = effectScope();
  const answers = scope.run(() =>
    useAnswers(
      () => [quick, slow, broken],
      (computer) =>
        useLoaded(
          async () => {
            const asked = question.value;
            if (asked === "never answered") await new Promise(() => {});
            if (computer === broken) throw new Error("no");
            if (computer === slow && asked === "second") await late.promise;
            return asked;
          },
          { keepsOld: true },
        ),
    ),
  );
  const shown = () => answers.shown.value.map(({ value }) => value);
  await expect.poll(shown).toEqual(["first", "first"]);
  question.value = "second";
  await expect.poll(shown).toEqual(["second"]);
  expect(answers.failure.value).toBeNull();
  await expect.poll(() => answers.isOverdue.value, { timeout: 60_000 }).toBe(true);
  slow.trouble.value = { kind: "reconnecting" };
  await nextTick();
  expect(answers.isAwaited.value).toBe(false);
  late.resolve();
  await expect.poll(shown).toEqual(["second", "second"]);

  quick.trouble.value = broken.trouble.value = slow.trouble.value;
  question.value = "never answered";
  await expect.poll(shown).toEqual([]);
  scope.stop();
});

test("usage adds up by model and by period", () => {
  const usage = (cost) => ({ input: cost * 10, output: cost, cacheRead: 0, cacheWrite: 0, cost });
  const share = (name, cost) => ({ name, usage: usage(cost) });
  const one = {
    total: usage(3),
    periods: [[share("a", 2)], [share("b", 1)]],
    models: [share("a", 2), share("b", 1)],
  };
  const other = { total: usage(4), periods: [[], [share("b", 4)]], models: [share("b", 4)] };
  expect(combined([one, other])).toEqual({
    total: usage(7),
    periods: [[share("a", 2)], [share("b", 5)]],
    models: [share("b", 5), share("a", 2)],
    indexing: null,
  });
});
