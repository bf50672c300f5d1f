// Coming back to a chat after something else has happened to it.

import { renameSync } from "node:fs";
import { join } from "node:path";
import { stored } from "./support/computers";
import { answered, button, composer, expect, pair, phone, send, startChat, test } from "./support/fixtures";
import { openPanel } from "./support/panels";

test.use(phone);

test("Back does not bring up a panel that was closed deep inside", async ({ app, regy }) => {
  regy.write("src/main.rb", "def greet\n  puts 'hello'\nend\n");
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await openPanel(app, "Files");
  await app.getByRole("link", { name: "src" }).click();
  await app.getByRole("link", { name: "main.rb" }).click();
  await expect(app.locator("[data-panel] span[style*=keyword]").first()).toHaveText("def");
  await button(app, "Close panel").click();
  await expect(app.locator("[data-panel]")).toBeHidden();
  await app.goBack();
  await expect(app.getByRole("heading", { name: "Recent" })).toBeVisible();
});

test("a chat that another device deletes and restores comes back with its draft", async ({
  app,
  regy,
  newDevice,
}) => {
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await composer(app).fill("half a thought");
  const other = await newDevice();
  await pair(other, await regy.pairingLink());
  await other.goto(app.url());
  await button(other, "Chat menu").click();
  await other.getByRole("menuitem", { name: "Delete" }).click();
  await expect(app.getByText("There is no such chat")).toBeVisible();
  await button(other, "Undo").click();
  await expect(composer(app)).toHaveValue("half a thought");

  await test.step("a toast leaves the top of a phone's inbox free", async () => {
    await other.close();
    await app.goto(regy.origin);
    await app.getByRole("link", { name: "New chat" }).click();
    await startChat(app, "second");
    await answered(app, "echo: second");
    await button(app, "Chat menu").click();
    await app.getByRole("menuitem", { name: "Delete" }).click();
    const row = app.getByRole("link", { name: /hello/ });
    await expect(row).toBeVisible();
    const [first, toast] = [await row.boundingBox(), await button(app, "Undo").boundingBox()];
    expect(toast.y).toBeGreaterThan(first.y + first.height);
  });
});

test("a chat whose folder is gone says so, and goes on once it is back", async ({ app, regy }) => {
  const folder = join(regy.workspace, "branch");
  regy.write("branch/a.txt", "");
  await app.getByRole("link", { name: "New chat" }).click();
  await app.waitForURL(/\/new/);
  await app.goto(`${app.url()}?workspace=${folder}`);
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await regy.restart();
  renameSync(folder, `${folder}-moved`);
  await send(app, "again");
  await expect(app.getByText("Put the folder back")).toBeVisible();
  await expect(composer(app)).toHaveValue("again");
  renameSync(`${folder}-moved`, folder);
  await button(app, "Send").click();
  await answered(app, "echo: again");
});

test("the note of a lost link covers no control", async ({ app, regy }) => {
  await startChat(app, "hello");
  await button(app, "Back").click();
  await app.getByRole("link", { name: "Search" }).click();
  const field = (await app.getByRole("searchbox").boundingBox()).y;
  await regy.stop();
  const note = await app.getByRole("button", { name: "Reconnecting" }).boundingBox();
  expect(note.y + note.height).toBeLessThanOrEqual(field + 1);
});

test("with the link down, a chat is dated by when it was last open, not by the break", async ({
  app,
  regy,
}) => {
  await app.clock.setFixedTime(new Date(2025, 2, 14, 8, 5));
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await button(app, "Back").click();
  const kept = async () => (await stored(app, "cache")).find(({ value }) => value.end)?.value;
  await expect.poll(async () => JSON.stringify(await kept())).toMatch(/"activity":"idle".*echo: hello/);

  regy.network.swallow();
  regy.network.cut();
  const note = app.getByRole("button", { name: "Reconnecting" });
  await expect(note).toContainText("as of");
  await expect(note).not.toContainText(/as of 8:05\sAM/);
  await app.getByRole("link", { name: /hello/ }).click();
  await expect(note).toContainText(/as of 8:05\sAM/);
  await app.clock.setFixedTime(new Date());
  await app.reload();
  await expect(note).toContainText(/as of Mar 14, 8:05\sAM/);
});

test("a panel that is first opened with no network appears once that is back", async ({ app, context }) => {
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await context.route("**/assets/*", (route) => route.abort("internetdisconnected"));
  await openPanel(app, "Terminal");
  await expect(app.getByText("That could not be loaded.")).toBeVisible();
  await context.unrouteAll();
  await expect(app.locator(".xterm-rows")).toContainText("project");
  await expect(app.locator(".xterm-helper-textarea")).toHaveCSS("opacity", "0");
});
