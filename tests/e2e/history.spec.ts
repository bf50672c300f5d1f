// Search, usage, deleting and the palette, on a phone and on a desktop.

import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeConversations } from "../support/conversations.mjs";
import { expectAccessible } from "./support/axe";
import {
  answered,
  button,
  composer,
  desktop,
  expect,
  phone,
  send,
  startChat,
  test,
  transcript,
} from "./support/fixtures";

const link = (page, name) => page.getByRole("link", { name });
const searchField = (page) => page.getByRole("searchbox");
const results = (page) => page.getByRole("region", { name: "Results" });

/** Stores a chat as a Pi in a terminal would. A message may name its parent's index and its time. */
function store(regy, id, messages) {
  const timestamp = new Date().toISOString();
  const entries = messages.map(({ parent, at = timestamp, ...message }, index) => ({
    type: "message",
    id: `e${index}`,
    parentId: index === 0 ? null : `e${parent ?? index - 1}`,
    timestamp: at,
    message: { ...message, timestamp: Date.parse(at) },
  }));
  const header = { type: "session", version: 3, id, timestamp, cwd: regy.workspace };
  const folder = join(regy.piDir, "sessions/--project--");
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `0_${id}.jsonl`);
  writeFileSync(file, [header, ...entries].map((line) => `${JSON.stringify(line)}\n`).join(""));
  return file;
}

const prompt = (content, more = {}) => ({ role: "user", content, ...more });
const answer = (text, { cost = 0, model = "plain", ...more } = {}) => ({
  role: "assistant",
  content: [{ type: "text", text }],
  provider: "scripted",
  model,
  stopReason: "stop",
  usage: { input: 900, output: 100, cacheRead: 0, cacheWrite: 0, cost: { total: cost } },
  ...more,
});

/** Goes where the inbox links to: on a phone, the lesser pages are in its menu. */
async function visit(page, regy, name) {
  if (page.url() !== `${regy.origin}/`) await page.goto(regy.origin);
  if (name === "Search" || page.viewportSize().width > 800) return link(page, name).click();
  await button(page, "More").click();
  await page.getByRole("menuitem", { name }).click();
}

async function deleteOpenChat(page) {
  await button(page, "Chat menu").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
}

for (const [size, options] of Object.entries({ phone, desktop })) {
  test.describe(size, () => {
    test.use({ ...options, timezoneId: "Pacific/Auckland", locale: "en-US" });

    test("a search hit opens at its message, and Back returns to the results", async ({ app, regy }) => {
      const turns = Array.from({ length: 400 }, (_, turn) => [
        prompt(
          turn === 150
            ? "Why does <img src=x onerror=alert(1)> parse_header miss the 缓存?"
            : `Question ${turn}`,
        ),
        answer(`Answer ${turn}`),
      ]);
      store(regy, "long", turns.flat());
      await expect(link(app, /Question 0/)).toBeVisible();
      await visit(app, regy, "Search");
      await expect(searchField(app)).toBeFocused();
      await expectAccessible(app);

      await searchField(app).fill("nowhere");
      await expect(app.getByText("Nothing found for “nowhere”")).toBeVisible();
      await searchField(app).fill("缓存 parse_header");
      await expect(results(app).locator("mark")).toHaveText(["parse_header", "缓存"]);
      await expect(results(app)).toContainText("<img src=x onerror=alert(1)>");
      await link(app, /parse_header/).click();
      await expect(transcript(app).getByText("parse_header")).toBeInViewport();

      await app.goBack();
      await expect(searchField(app)).toHaveValue("缓存 parse_header");
      await expect(link(app, /parse_header/)).toBeVisible();
      await expectAccessible(app);
    });

    test("a hit on a branch that was left says so, and opens there until the user switches to it", async ({
      app,
      regy,
    }) => {
      const file = store(regy, "branched", [
        prompt("Find a way"),
        answer("Started"),
        prompt("Try one way"),
        answer("The forgotten way"),
        prompt("Try another", { parent: 1 }),
        answer("The chosen way"),
      ]);
      const before = readFileSync(file, "utf8");
      await expect(link(app, /Find a way/)).toBeVisible();
      await app.goto(`${regy.origin}/search?q=forgotten`);
      await link(app, /forgotten.*on an earlier branch/).click();
      await expect(transcript(app).getByText("The forgotten way")).toBeInViewport();
      await expect(transcript(app)).not.toContainText("The chosen way");
      await expectAccessible(app);
      await button(app, "Show current").click();
      await expect(transcript(app)).toContainText("The chosen way");
      expect(readFileSync(file, "utf8")).toBe(before);

      await app.reload();
      await expect(transcript(app)).toContainText("The chosen way");
      await app.goBack();
      await link(app, /forgotten.*on an earlier branch/).click();
      await button(app, "Switch to this").click();
      await expect(button(app, "Show current")).toBeHidden();
      await send(app, "go on");
      await answered(app, /The forgotten way.*echo: go on/);
    });

    test("results page on as they are scrolled, in a bounded page", async ({ app, regy }) => {
      const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
      const needles = Array.from({ length: 300 }, (_, index) =>
        prompt(`needle ${index}.`, { at: minutesAgo(300 - index) }),
      );
      store(regy, "many", needles);
      await expect(link(app, /needle 0/)).toBeVisible();
      await app.goto(`${regy.origin}/search?q=needle`);
      await link(app, "More in this chat").click();
      await expect(async () => {
        await results(app).evaluate((list) => list.scrollBy(0, 1e6));
        await expect(results(app).getByRole("link", { name: /^needle 0\. You/ })).toBeInViewport({
          timeout: 200,
        });
      }).toPass();
      expect(await results(app).getByRole("link").count()).toBeLessThan(100);
    });

    test("usage is by the viewer's days, by model and by project", async ({ app, regy }) => {
      // In Auckland, 11:00 UTC on that day is midnight.
      await app.clock.setFixedTime("2026-01-15T20:00:00Z");
      store(regy, "spent", [
        prompt("Spend"),
        answer("Before midnight", { cost: 1, model: "small", at: "2026-01-15T10:59:00Z" }),
        answer("After midnight", { cost: 4, model: "large", at: "2026-01-15T11:01:00Z" }),
        answer("Weeks ago", { cost: 10, model: "large", at: "2026-01-01T00:00:00Z" }),
      ]);
      await expect(link(app, /Spend/)).toBeVisible();
      await visit(app, regy, "Usage");
      await expect(app.getByRole("strong")).toHaveText("$15.00");
      await link(app, "7 days").click();
      await expect(app.getByRole("strong")).toHaveText("$5.00");
      await expect(app.getByRole("row")).toContainText([
        /Model/,
        /large.*\$4\.00/,
        /small.*\$1\.00/,
        /Project/,
        /project.*2K.*\$5\.00/,
      ]);

      const chart = app.getByRole("slider");
      await expect(chart).toHaveAttribute("aria-valuetext", "Fri, Jan 16: $4.00");
      await chart.press("ArrowLeft");
      await expect(chart).toHaveAttribute("aria-valuetext", "Thu, Jan 15: $1.00");
      await link(app, "Tokens").click();
      await expect(app.getByRole("strong")).toHaveText("2K");
      await expectAccessible(app);
    });

    test("a deleted chat comes back by Undo, and Pi goes on in it", async ({ app, regy }) => {
      await startChat(app, "keep me");
      await answered(app, "echo: keep me");
      await deleteOpenChat(app);
      await expect(app.getByText("Deleted “keep me”")).toBeVisible();
      expect(regy.storedPrompts()).toEqual([]);
      await expect(link(app, /keep me/)).toBeHidden();

      await button(app, "Undo").click();
      await answered(app, "echo: keep me");
      await send(app, "and go on");
      await answered(app, "echo: and go on");
      expect(regy.storedPrompts()).toEqual(["keep me", "and go on"]);
    });

    test("the deleted list restores one chat and erases another", async ({ app, regy }) => {
      const [kept, erased] = ["Kept", "Erased"].map((title) => store(regy, title, [prompt(title)]));
      for (const title of ["Kept", "Erased"]) {
        await link(app, new RegExp(title)).click();
        await deleteOpenChat(app);
        await expect(app.getByText(`Deleted “${title}”`)).toBeVisible();
        await button(app, "Dismiss").click();
      }
      await visit(app, regy, "Deleted");
      const row = (name) => app.getByRole("group", { name });
      await expect(row("Kept")).toContainText("30 days left");
      await expectAccessible(app);

      await button(row("Erased"), "Erase now").click();
      await button(app, "Erase").click();
      await expect(row("Erased")).toBeHidden();
      await button(row("Kept"), "Restore").click();
      await expect(app.getByText("No deleted chats")).toBeVisible();
      expect([existsSync(kept), existsSync(erased)]).toEqual([true, false]);
      await button(app, "Open").click();
      await expect(transcript(app)).toContainText("Kept");
    });

    test("the palette finds actions, old chats, messages and files", async ({ app, regy }) => {
      regy.write("src/wire/frame_reader.rs", "// Reads whole frames.\n");
      const longAgo = store(regy, "old", [prompt("Zebra crossing"), answer("Mind the okapi")]);
      utimesSync(longAgo, 1, 1);
      writeConversations(join(regy.piDir, "sessions"), { count: 120, bytes: 1000, projects: regy.home });
      const palette = app.getByRole("combobox", { name: "Actions, chats and files" });
      const find = async (text, option) => {
        await expect(async () => {
          if (!(await palette.isVisible())) await app.keyboard.press("Control+k");
          await palette.fill("", { timeout: 1000 });
          await palette.fill(text);
          await expect(app.getByRole("option", { selected: true })).toContainText(option, { timeout: 1000 });
        }).toPass();
      };

      await find("zebra", "Zebra crossing");
      await expectAccessible(app);
      await palette.press("Enter");
      await expect(transcript(app)).toContainText("Mind the okapi");

      await composer(app).fill("a draft");
      await find("okapi", "Mind the okapi");
      await palette.press("Escape");
      await expect(composer(app)).toBeFocused();
      await expect(composer(app)).toHaveValue("a draft");

      for (const [action, sheet] of [
        ["Rename", "Rename chat"],
        ["Outline", "Outline"],
      ]) {
        await find(action, action);
        await palette.press("Enter");
        await app.getByRole("dialog", { name: sheet }).getByRole("button", { name: "Close" }).click();
      }

      await find("frmrdr", "frame_reader.rs");
      await palette.press("Enter");
      await expect(app.getByText("Reads whole frames.")).toBeVisible();

      await find("usage", "Usage");
      await palette.press("Enter");
      await expect(app.getByRole("heading", { name: "Usage" })).toBeVisible();
    });
  });
}
