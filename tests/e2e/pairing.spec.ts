import { hostname } from "node:os";
import {
  answered,
  button,
  composer,
  expect,
  pair,
  phone,
  startChat,
  test,
  transcript,
} from "./support/fixtures";

const devices = async (regy) => (await regy.cli("configure", "clients", "list")).clients;

/** Runs in a page, which then pairs as another device. */
const forgetDeviceKey = () =>
  new Promise((resolve) => {
    indexedDB.open("regy").onsuccess = ({ target }) =>
      (target.result.transaction("device", "readwrite").objectStore("device").clear().onsuccess = () =>
        resolve(null));
  });

test("a link names its computer, pairs with one tap, and leads to a first answer @main-job", async ({
  page,
  regy,
}) => {
  const hosts = new Set();
  page.context().on("request", (request) => hosts.add(new URL(request.url()).host));
  await page.goto(await regy.pairingLink());
  await expect(page.getByText(hostname()).first()).toBeVisible();
  expect(await devices(regy)).toEqual([]);

  await button(page, "Pair").click();
  await startChat(page, "hello");
  await answered(page, "echo: hello");
  expect(page.url()).not.toContain("pair=");
  expect(await devices(regy)).toMatchObject([{ label: expect.stringContaining("Chrome on ") }]);
  expect([...hosts]).toEqual([new URL(regy.origin).host]);
});

test("a phone pairs on a plain-HTTP origin, which has no Web Crypto", async ({ newDevice, regy }) => {
  const page = await newDevice(phone);
  await pair(page, await regy.pairingLink(`http://pc.test:${regy.network.port}`));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await startChat(page, "hello");
  await answered(page, "echo: hello");
});

test("a wrong code and a damaged link each say what to do", async ({ newDevice, regy }) => {
  const link = await regy.pairingLink();
  for (const [bad, cause] of [
    [link.replace(/pair=\w+/, "pair=000000000000"), /code is wrong/],
    [link.slice(0, -3), /incomplete/],
  ]) {
    const page = await newDevice();
    await page.goto(bad);
    await expect(page.getByText(cause).first()).toBeVisible();
    await expect(page.getByText("regy-pc-agent pair").first()).toBeVisible();
    await expect(button(page, "Pair")).toBeHidden();
  }
  expect(await devices(regy)).toEqual([]);
});

test("a link that lapses while it is open pairs nothing, and a new one does", async ({ page, regy }) => {
  await page.goto(await regy.pairingLink());
  await expect(button(page, "Pair")).toBeVisible();
  // A code ends after ten minutes, or with its daemon.
  await regy.restart();
  await button(page, "Pair").click();
  await expect(page.getByRole("alert")).toContainText("for a new link");
  expect(await devices(regy)).toEqual([]);

  await pair(page, await regy.pairingLink());
  expect(await devices(regy)).toHaveLength(1);
});

test("a used link opens the app for the browser that used it, and for no other", async ({
  page,
  newDevice,
  regy,
}) => {
  const link = await regy.pairingLink();
  await pair(page, link);
  const again = await page.context().newPage();
  await again.goto(link);
  await expect(composer(again)).toBeVisible();

  const stranger = await newDevice();
  await stranger.goto(link);
  await expect(stranger.getByRole("alert")).toContainText("used already");
  expect(await devices(regy)).toHaveLength(1);
});

test("a link cannot put another computer in a paired one's place", async ({ app, regy }) => {
  const page = await app.context().newPage();
  await page.goto((await regy.pairingLink()).replace(/endpoint=\w+/, `endpoint=${"ab".repeat(32)}`));
  await expect(page.getByText("does not belong to the computer")).toBeVisible();
});

test("revoking cuts a device off and wipes its chats; pairing again brings back its draft", async ({
  app,
  regy,
}) => {
  await startChat(app, "secret plans");
  await answered(app, "echo: secret plans");
  await composer(app).fill("my draft");
  const chat = app.url();
  const [{ client_id }] = await devices(regy);

  await regy.cli("configure", "clients", "revoke", client_id, "--yes");
  for (const step of [() => {}, () => app.reload()]) {
    await step();
    await expect(app.getByText(/no longer paired|revoked/i).first()).toBeVisible();
    await expect(app.getByText("secret plans")).toHaveCount(0);
  }

  await pair(app, await regy.pairingLink());
  await app.goto(chat);
  await expect(transcript(app)).toContainText("echo: secret plans");
  await expect(composer(app)).toHaveValue("my draft");
});

test("after thirty wrong codes and twenty reloads, the owner still connects", async ({
  app,
  newDevice,
  regy,
}) => {
  const link = await regy.pairingLink();
  const stranger = await newDevice();
  for (let guess = 0; guess <= 30; guess++) {
    const { dials } = regy.network;
    await stranger.goto(link.replace(/pair=\w+/, `pair=${String(guess).padStart(12, "0")}`));
    await expect.poll(() => regy.network.dials).toBeGreaterThan(dials);
    await expect(stranger.getByRole("alert")).toContainText(
      guess < 30 ? /code is wrong|Too many/ : "Too many",
    );
    await stranger.evaluate(forgetDeviceKey);
  }
  for (let reload = 0; reload < 20; reload++) {
    const { dials } = regy.network;
    await app.reload();
    await expect.poll(() => regy.network.dials).toBeGreaterThan(dials);
  }
  await startChat(app, "still me");
  await answered(app, "echo: still me");
});
