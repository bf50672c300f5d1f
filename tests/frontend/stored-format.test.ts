// What a browser has stored must open in every later release. Never change a sample: add one.

import { page } from "./support/page";
import { openDB } from "idb";
import { expect, onTestFinished, test, vi } from "vitest";
import { effectScope } from "vue";
import { Link } from "@/link/link";
import { changeNotes, readNotes, withNotes } from "@/notifications/storage";
import { showBadge } from "@/notifications/tray";
import { Draft } from "@/state/draft";
import { Outbox } from "@/state/outbox";
import { stored } from "@/state/storage";
import notifications from "../fixtures/formats/browser-notifications-1.json";
import sample from "../fixtures/formats/browser-storage-1.json";
import unwritten from "../fixtures/formats/browser-unwritten-1.json";
import { FarEnd } from "./support/far-end";

/** `stores` holds each store's keys and values. */
async function storeAsVersion1(name: string, stores: object) {
  const earlier = await openDB(name, 1, {
    upgrade(database) {
      for (const [name, entries] of Object.entries(stores)) {
        const store = database.createObjectStore(name);
        if (name === "cache") store.createIndex("at", "at");
        for (const [key, value] of entries) store.put(value, key);
      }
    },
  });
  earlier.close();
}

/** The draft of the chat `chat`, and the prompts that reach the computer. */
function openPage(serverId: string) {
  const [far, link, scope, closed] = [new FarEnd(), new Link(() => {}), effectScope(), new AbortController()];
  onTestFinished(() => {
    closed.abort();
    scope.stop();
    link.stop();
  });
  const prompts = [];
  far.serve = (request, reply) => {
    if (request.type === "chat.prompt") prompts.push([request.requestId, request.text]);
    reply({ type: "ok" });
  };
  link.start(far.caller);
  new Outbox(serverId, link, () => {}, closed.signal);
  const draft = scope.run(() => new Draft(serverId, "chat"));
  return { prompts, draft };
}

test("storage of version 1 keeps its computer, its draft and its unsent prompt", async () => {
  await storeAsVersion1("regy", sample);

  const { prompts, draft } = openPage("desk");

  expect(await stored((database) => database.get("computers", "desk"))).toMatchObject(sample.computers[0][1]);
  await vi.waitFor(
    () => {
      expect(prompts).toEqual([["request", "Not sent yet"]]);
      expect(draft.text.value.split(/\n+/).toSorted()).toEqual(["Half a thought", "Handed back"]);
      expect(draft.images.value).toMatchObject([{ data: "AAAA" }]);
    },
    { timeout: 30_000 },
  );
});

test("writes of version 1 that a closing page left behind are made, in their order", async () => {
  await stored(() => Promise.resolve());
  Object.assign(localStorage, unwritten);
  page.dispatchEvent(new Event("storage"));
  await vi.waitFor(() => expect(Object.keys(localStorage)).toEqual([]), { timeout: 30_000 });

  const { prompts, draft } = openPage("laptop");
  await vi.waitFor(
    () => {
      expect(prompts).toEqual([["request", "Sent while closing"]]);
      expect([draft.text.value, draft.images.value]).toMatchObject(["Typed last", [{ data: "AAAA" }]]);
    },
    { timeout: 30_000 },
  );
  expect(await stored((database) => database.count("draftTexts", ["laptop", "other"]))).toBe(0);
});

test("notifications of version 1 keep what was shown, the badge and the last tap", async () => {
  await storeAsVersion1("regy-notifications", notifications);
  const setAppBadge = vi.fn();
  vi.stubGlobal("navigator", { setAppBadge });
  onTestFinished(() => void vi.unstubAllGlobals());

  await showBadge();
  expect(setAppBadge).toHaveBeenCalledWith(3);
  await changeNotes("desk", () => ({ waiting: 0 }));
  expect(await readNotes("desk")).toEqual({ ...notifications.computers[0][1], waiting: 0 });
  expect(await withNotes((database) => database.get("taps", "last"))).toEqual(notifications.taps[0][1]);
});
