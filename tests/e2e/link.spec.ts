// Every word arrives, and arrives once, whatever the network does.

import { stored } from "./support/computers";
import {
  answered,
  button,
  composer,
  expect,
  pair,
  phone,
  script,
  send,
  startChat,
  test,
  transcript,
} from "./support/fixtures";
import { storeLongChat } from "./support/long-chat";
import { expectWords, heldTurn } from "./support/turns";

test.use(phone);

const reconnecting = (page) => page.getByText("Reconnecting").locator("visible=true");

test("a page that was frozen while its link died in silence catches up when it is shown", async ({
  app,
  regy,
}) => {
  const turn = heldTurn(regy, { words: 200 });
  await startChat(app, turn.prompt);
  await turn.reached(app);

  const browser = await app.context().newCDPSession(app);
  await browser.send("Page.setWebLifecycleState", { state: "frozen" });
  regy.network.abandon();
  turn.release();
  await expect.poll(() => regy.storedMessages().at(-1).stopReason).toBe("stop");
  await browser.send("Page.setWebLifecycleState", { state: "active" });
  await app.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expectWords(app, 200);
});

test("on a dead link no message reads as steering, and no timer runs on", async ({ app, regy }) => {
  const turn = heldTurn(regy, { text: "Released." });
  await startChat(app, turn.prompt);
  await turn.reached(app);
  await composer(app).fill("turn left");
  regy.network.swallow();
  await button(app, "Steer").click();
  const waiting = app.getByRole("list", { name: "Waiting messages" });
  expect(await waiting.innerText()).toMatch(/^(Sending|Not sent yet)/);
  await expect(waiting).toContainText("Not sent yet");
  await expect(reconnecting(app)).toBeVisible();
  const shown = await transcript(app).innerText();
  expect(shown).toMatch(/Working · \d/);
  await app.waitForTimeout(2000);
  expect(await transcript(app).innerText()).toBe(shown);
  regy.network.restore();
  await expect(waiting).toContainText("Steering");
});

test("what is sent into a dead link shows as unsent, survives a reload in two tabs, and arrives once", async ({
  app,
  regy,
}) => {
  await startChat(app, "first");
  await answered(app, "echo: first");
  // As when the phone is locked, which writes the cache.
  await app.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

  regy.network.swallow();
  await send(app, "into the void");
  await expect(app.getByText("Not sent yet").locator("visible=true")).toBeVisible();
  await app.reload();
  const tab = await app.context().newPage();
  await tab.goto(app.url());
  for (const page of [app, tab]) {
    await expect(reconnecting(page)).toBeVisible();
    await expect(transcript(page)).toContainText("echo: first");
    await expect(transcript(page)).toContainText("into the void");
    await expect(composer(page)).toHaveValue("");
  }

  await tab.goto(`${app.url()}?panel=changes`);
  await expect(tab.getByText("Loading changes")).toBeVisible();

  regy.network.restore();
  await expect(tab.getByText("No files changed")).toBeVisible();
  await button(tab, "Close panel").click();
  for (const page of [app, tab]) await answered(page, "echo: into the void");
  await expect(reconnecting(app)).toBeHidden();
  expect(regy.storedPrompts()).toEqual(["first", "into the void"]);

  await test.step("also when the reload comes before a slow disk has stored it", async () => {
    await tab.close();
    regy.network.swallow();
    await composer(app).fill("an older draft");
    await expect.poll(() => stored(app, "draftTexts")).toEqual(["an older draft"]);
    await app.evaluate(async () => {
      const opening = indexedDB.open("regy");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const drafts = opening.result.transaction("draftTexts", "readwrite").objectStore("draftTexts");
      const hold = () => (drafts.count().onsuccess = hold);
      hold();
    });
    await send(app, "too quick for the disk");
    await composer(app).fill("a newer draft");
    await app.reload();
    regy.network.restore();
    await answered(app, "echo: too quick for the disk");
    await expect(composer(app)).toHaveValue("a newer draft");
    expect(regy.storedPrompts()).toEqual(["first", "into the void", "too quick for the disk"]);
    expect(await app.evaluate(() => Object.keys(localStorage).join())).not.toContain("unwritten");
  });
});

test("a chat that is begun with no link is listed, and starts when the link is back", async ({
  app,
  regy,
}) => {
  await app.reload({ waitUntil: "networkidle" });
  await expect(app.getByText("project").locator("visible=true").first()).toBeVisible();
  regy.network.swallow();
  await app.route("**/*", (request) => request.abort());
  await startChat(app, "begun offline");
  await expect(transcript(app)).toContainText("Not sent yet");
  await app.unrouteAll();
  await app.goto(regy.origin);
  await expect(app.getByRole("link", { name: /begun offline/ })).toContainText("Not sent yet");

  regy.network.restore();
  await expect.poll(() => regy.storedPrompts()).toEqual(["begun offline"]);
  await app.getByRole("link", { name: /begun offline/ }).click();
  await answered(app, "echo: begun offline");
});

test("a double tap whose acknowledgement is lost is one prompt; the same words again are another", async ({
  app,
  regy,
}) => {
  await startChat(app, "first");
  await answered(app, "echo: first");

  await composer(app).fill("again");
  regy.network.loseReplies();
  await button(app, "Send").evaluate((send: HTMLElement) => [send.click(), send.click()]);
  await expect.poll(() => regy.storedPrompts()).toEqual(["first", "again"]);
  regy.network.restore();
  await answered(app, "echo: again");
  await send(app, "last");
  await answered(app, "echo: last");
  expect(regy.storedPrompts()).toEqual(["first", "again", "last"]);

  await send(app, "last");
  await expect.poll(() => regy.storedPrompts()).toEqual(["first", "again", "last", "last"]);
});

test("a client that is cut off after each change ends with the transcript of one that never was", async ({
  app,
  newDevice,
  regy,
}) => {
  const steady = await newDevice(phone);
  await pair(steady, await regy.pairingLink(`http://127.0.0.1:${regy.network.target}`));
  await startChat(app, "first");
  await steady.goto(new URL(new URL(app.url()).pathname, steady.url()).href);
  for (const page of [app, steady]) await answered(page, "echo: first");

  const command = "for n in 1 2 3; do echo line $n; sleep 0.5; done";
  const tools = [
    { name: "write", args: { path: "a.txt", content: "a\n" } },
    { name: "bash", args: { command } },
  ];
  await app.exposeFunction("cutLink", () => regy.network.cut());
  await transcript(app).evaluate((log) =>
    new MutationObserver(() => window.cutLink()).observe(log, {
      subtree: true,
      childList: true,
      characterData: true,
    }),
  );
  const { dials } = regy.network;
  await send(
    steady,
    `work ${script({ think: "let me see now", text: "on it", tools, rate: 4 }, { words: 60, rate: 10 })}`,
  );

  for (const page of [app, steady]) await answered(page, "w59");
  await expectWords(app, 60);
  await expect(async () =>
    expect(await transcript(app).innerText()).toBe(await transcript(steady).innerText()),
  ).toPass();
  expect(regy.network.dials - dials).toBeGreaterThan(1);
});

test("at 1 Mbit/s a 50 MB chat shows its end first, Stop answers, and the link holds", async ({
  page,
  stopped: regy,
}) => {
  const chatId = storeLongChat(regy, 2500, 20_000);
  await regy.start();
  const link = await regy.pairingLink();
  await pair(page, link);
  regy.network.throttle(1_000_000);
  await page.goto(`${regy.origin}/h/${link.match(/server=([\w-]+)/)[1]}/c/${chatId}`);
  await expect(transcript(page)).toContainText("answer 2499.");
  expect(regy.network.bytesToBrowser).toBeLessThan(1_000_000);
  const { dials } = regy.network;

  // More than the link can carry, for longer than any of its deadlines.
  const command = "while :; do head -c 30000 /dev/urandom | base64; sleep 0.02; done";
  await send(page, `flood ${script({ tools: [{ name: "bash", args: { command } }] })}`);
  await expect.poll(() => regy.network.bytesToBrowser, { timeout: 180_000 }).toBeGreaterThan(1_500_000);
  await button(page, "Stop").click();
  await expect(button(page, "Stop")).toBeHidden();
  expect(regy.network.dials).toBe(dials);
});
