import "./support/page";
import fc from "fast-check";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { effectScope } from "vue";
import { Link } from "@/link/link";
import { Draft, NEW_CHAT_DRAFT, returnToDrafts } from "@/state/draft";
import { Outbox } from "@/state/outbox";
import { storageFailure, stored } from "@/state/storage";
import { FarEnd } from "./support/far-end";

const image = { mimeType: "image/png", data: "AAAA" };
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 2 });
/** Resolves once the writes that were asked for so far are done. */
const written = () => stored((database) => database.transaction([...database.objectStoreNames]).done);
const tabs = [];
let computers = 0;

afterEach(() => tabs.splice(0).forEach((tab) => tab.close()));

/** A computer that takes each `requestId` once, as the daemon does. */
function newComputer() {
  const far = Object.assign(new FarEnd(), {
    id: `computer ${computers++}`,
    taken: new Map(),
    acknowledges: true,
  });
  far.serve = (request, reply) => {
    if (request.type !== "chat.prompt") return reply({ type: "ok" });
    if (request.text.startsWith("refuse"))
      return reply({ type: "error", code: "CWD_DENIED", message: "Denied.", hint: "Move." });
    if (!far.taken.has(request.requestId)) far.taken.set(request.requestId, request.text);
    if (far.acknowledges) reply({ type: "ok" });
  };
  return far;
}

async function openTab(far, draftName = "chat") {
  const closed = new AbortController();
  const scope = effectScope();
  const link = new Link(() => {});
  link.start(far.caller);
  const outbox = new Outbox(far.id, link, () => {}, closed.signal);
  const draft = scope.run(() => new Draft(far.id, draftName));
  const tab = {
    link,
    outbox,
    draft,
    send(text: string, extra = {}) {
      draft.text.value = text;
      outbox.add({ ...draft.take(), chatId: "chat", delivery: "queue", ...extra }, draft.key);
    },
    close() {
      closed.abort();
      scope.stop();
      link.stop();
    },
  };
  tabs.push(tab);
  await outbox.loaded;
  await written();
  return tab;
}

test("each prompt arrives once and in order, through reloads, second tabs and lost acknowledgements", async () => {
  const actions = fc.constantFrom(
    "send",
    "send",
    "reload",
    "second tab",
    "cut",
    "down",
    "deaf",
    "heal",
    "wait",
  );
  const property = fc.asyncProperty(fc.array(actions, { maxLength: 25, size: "max" }), async (steps) => {
    const far = newComputer();
    const sent = [];
    let tab = await openTab(far);
    for (const action of [...steps, "heal"]) {
      if (action === "send") tab.send(sent[sent.push(`prompt ${sent.length}`) - 1]);
      if (action === "reload") tab.close();
      if (action === "reload" || action === "second tab") tab = await openTab(far);
      if (action === "down") far.reachable = false;
      if (action === "deaf") far.acknowledges = false;
      if (action === "heal") far.reachable = far.acknowledges = true;
      if (["cut", "down", "heal"].includes(action)) far.cut();
      if (action === "wait") await written();
      tab.link.probe();
    }
    await eventually(() => {
      tab.link.probe();
      expect(tab.outbox.entries.value).toEqual([]);
    });
    expect([...far.taken.values()]).toEqual(sent);
    tabs.splice(0).forEach((tab) => tab.close());
  });
  await fc.assert(property, { numRuns: 60 });
});

test("a draft survives a reload, and is gone once it is in the outbox", async () => {
  const far = Object.assign(newComputer(), { reachable: false });
  const first = await openTab(far);
  first.draft.text.value = "half a thought";
  first.draft.images.value = [image];
  first.close();

  const second = await openTab(far);
  await eventually(() => expect(second.draft.text.value).toBe("half a thought"));
  second.send("a whole thought");
  second.close();

  const third = await openTab(far);
  expect(third.draft.isEmpty.value).toBe(true);
  expect(third.outbox.entries.value).toMatchObject([{ text: "a whole thought", images: [image] }]);
});

test("a refused prompt returns in front of what was typed since, with the reason", async () => {
  const tab = await openTab(newComputer());
  tab.send("refuse this");
  tab.draft.text.value = "typed since";
  await eventually(() => expect(tab.draft.text.value).toBe("refuse this\n\ntyped since"));
  expect(tab.draft.notice.value).toBe("Denied. Move.");
  expect(tab.outbox.entries.value).toEqual([]);
});

test("a prompt that meets a stopping daemon waits for the next one", async () => {
  const far = newComputer();
  const { serve } = far;
  far.serve = (_, reply) => {
    reply({ type: "error", code: "BACKEND_DISCONNECTED", message: "Regy is stopping.", hint: null });
    far.serve = serve;
  };
  const tab = await openTab(far);
  tab.send("carry on");
  await tab.outbox.drained("chat");
  expect([...far.taken.values()]).toEqual(["carry on"]);
});

test("with storage full, prompts are still sent and a refused one still returns", async () => {
  const far = newComputer();
  const tab = await openTab(far);
  const full = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("full", "QuotaExceededError");
  });
  onTestFinished(() => full.mockRestore());
  tab.send("send this");
  tab.send("refuse this");
  await eventually(() => expect(tab.draft.text.value).toBe("refuse this"));
  expect([...far.taken.values()]).toEqual(["send this"]);
  expect(storageFailure.value.message).toContain("cannot store");
});

test("a refused first prompt waits for the new chat's composer", async () => {
  const far = newComputer();
  const tab = await openTab(far);
  tab.send("refuse this", { create: { workspace: "/etc" } });
  await tab.outbox.drained("chat");
  const { draft } = await openTab(far, NEW_CHAT_DRAFT);
  await eventually(() => expect(draft.text.value).toBe("refuse this"));
});

test("a prompt can be withdrawn only while it cannot have arrived", async () => {
  const far = Object.assign(newComputer(), { acknowledges: false });
  const tab = await openTab(far);
  tab.send("on the wire");
  tab.send("behind it");
  await eventually(() => expect(far.taken.size).toBe(1));
  const withdrawn = tab.outbox.entries.value.map((entry) => tab.outbox.withdraw(entry, "draft"));
  expect(await Promise.all(withdrawn)).toEqual([false, true]);
  await eventually(() => expect(tab.draft.text.value).toBe("behind it"));

  far.acknowledges = true;
  far.cut();
  await tab.outbox.drained("chat");
  expect([...far.taken.values()]).toEqual(["on the wire"]);
});

test("a message that two tabs hand back returns once, to both composers", async () => {
  const far = newComputer();
  const both = [await openTab(far), await openTab(far)];
  const handBack = () =>
    returnToDrafts(far.id, [
      { id: "one", draftName: "chat", message: { text: "again", images: [image] }, reason: null },
    ]);
  await Promise.all([handBack(), handBack()]);
  await eventually(() => expect(both.map(({ draft }) => draft.images.value)).toEqual([[image], [image]]));
  await handBack();
  await written();
  expect(both.map(({ draft }) => draft.text.value)).toEqual(["again", "again"]);
});
