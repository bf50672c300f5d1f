// One chat, seen across reloads, tabs, devices and restarts.

import { startCdn, startRelay } from "./support/cdn";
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
import { expectWords, heldTurn } from "./support/turns";

test("a reload in the middle of an answer loses no word, and keeps the draft", async ({ app }) => {
  await startChat(app, `count ${script({ words: 400, rate: 50 })}`);
  await expect(transcript(app)).toContainText("w10 ");
  await composer(app).fill("my next thought");
  await app.reload();
  await expectWords(app, 400);
  await expect(composer(app)).toHaveValue("my next thought");
});

test("two tabs and a second device share one chat", async ({ app, newDevice, regy }) => {
  const other = await newDevice(phone);
  await pair(other, await regy.pairingLink());
  await startChat(app, "from the first tab");
  await answered(app, "echo: from the first tab");
  const tab = await app.context().newPage();
  await Promise.all([tab.goto(app.url()), other.goto(app.url())]);

  await composer(tab).fill("from the second tab");
  await expect(composer(app)).toHaveValue("from the second tab");
  await button(tab, "Send").click();
  await expect(composer(app)).toHaveValue("");
  await answered(other, "echo: from the second tab");

  const prompt = `from the phone ${script({ words: 100, rate: 100 })}`;
  await send(other, prompt);
  for (const page of [app, tab, other]) await expectWords(page, 100);
  expect(regy.storedPrompts()).toEqual(["from the first tab", "from the second tab", prompt]);
});

test("Stop in one tab hands a queued message back once, in every tab", async ({ app, regy }) => {
  const turn = heldTurn(regy, { text: "never said" });
  await startChat(app, turn.prompt);
  await turn.reached(app);
  const tab = await app.context().newPage();
  await tab.goto(app.url());
  await turn.reached(tab);
  await composer(app).fill("and then this");
  await app.getByRole("button", { name: "Queue" }).click();
  await expect(tab.getByRole("button", { name: /Remove/ })).toBeVisible();

  await button(tab, "Stop").click();
  for (const page of [app, tab]) await expect(composer(page)).toHaveValue("and then this");
  await app.reload();
  await expect(app.getByRole("button", { name: /Remove/ })).toBeHidden();
  await expect(composer(app)).toHaveValue("and then this");
  expect(regy.storedPrompts()).toEqual([turn.prompt]);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  test(`after ${signal} in the middle of a turn, the page finds the new daemon and the chat goes on`, async ({
    app,
    regy,
  }) => {
    await startChat(app, "before");
    await answered(app, "echo: before");
    const turn = heldTurn(regy, { text: "never said" });
    await send(app, turn.prompt);
    await turn.reached(app);

    await regy.stop(signal);
    await expect(app.getByText("Reconnecting").locator("visible=true")).toBeVisible();
    await composer(app).fill("after");
    await app.getByRole("button", { name: "Queue" }).click();
    await regy.start();

    await answered(app, "echo: after");
    await expect(transcript(app)).toContainText("echo: before");
    await expect(app.getByText("Reconnecting")).toHaveCount(0);
    expect(regy.storedPrompts()).toEqual(["before", turn.prompt, "after"]);
  });
}

test("the app works from a CDN with a separate relay, and outlasts a stall of that relay", async ({
  page,
  stopped: regy,
}) => {
  const { dir } = await regy.cli("frontend", "export", `${regy.home}/site`, "--relay", regy.network.origin);
  const [cdn, relay] = await Promise.all([startCdn(dir), startRelay()]);
  try {
    // Both ends reach the relay through the network that the test controls.
    regy.network.target = relay.port;
    regy.args = [];
    regy.env.PC_AGENT_IROH_RELAY_URLS = regy.network.origin;
    await regy.start();
    await pair(page, await regy.pairingLink(cdn.origin));
    await startChat(page, "through the relay");
    await answered(page, "echo: through the relay");

    regy.network.swallow();
    await send(page, "during the stall");
    await expect(page.getByText("Reconnecting").locator("visible=true")).toBeVisible();
    await expect.poll(async () => JSON.stringify(await regy.cli("status"))).toContain("unreachable");
    regy.network.restore();
    await answered(page, "echo: during the stall");
    expect(regy.storedPrompts()).toEqual(["through the relay", "during the stall"]);
  } finally {
    cdn.close();
    await relay.close();
  }
});
