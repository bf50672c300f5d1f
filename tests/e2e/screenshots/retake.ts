// `pnpm screenshots` retakes docs/images. REGY_SCREENSHOTS names another folder, and gets every screen.

import { hostname } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, composer, expect, pair, phone, send, test, transcript } from "../support/fixtures";
import { repository } from "../support/processes";
import { ASKING, FOLLOW_UP, playShowcase, prepareShowcase } from "../support/showcase";

const everything = process.env.REGY_SCREENSHOTS;
const IN_THE_DOCS = [
  "desktop-chat-light",
  "desktop-panel-dark",
  "phone-changes-light",
  "phone-chat-light",
  "phone-inbox-light",
  "phone-question-dark",
];

async function shoot(page: Page, screen: string) {
  await page.evaluate((name) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode())
      if (texts.currentNode.nodeValue.trim() === name) texts.currentNode.nodeValue = "workstation";
  }, hostname());
  for (const colorScheme of ["dark", "light"] as const) {
    const name = `${screen}-${colorScheme}`;
    if (!everything && !IN_THE_DOCS.includes(name)) continue;
    await page.emulateMedia({ colorScheme });
    await page.screenshot({
      path: join(everything ?? join(repository, "docs/images"), `${name}.png`),
      scale: everything ? "css" : "device",
    });
  }
}

test("retake the screenshots", async ({ page, stopped: regy, newDevice }) => {
  prepareShowcase(regy);
  await regy.start();
  await pair(page, await regy.pairingLink());
  await playShowcase(page, regy);
  const chat = page.url();

  const small = await newDevice({ ...phone, deviceScaleFactor: 2, reducedMotion: "reduce" });
  await small.goto(await regy.pairingLink());
  await expect(button(small, "Pair")).toBeVisible();
  await shoot(small, "phone-pairing");
  await button(small, "Pair").click();
  await small.getByRole("link", { name: "New chat" }).click();
  await expect(composer(small)).toBeVisible();
  await shoot(small, "phone-new");
  await small.getByRole("button", { name: /^Folder/ }).click();
  await expect(small.getByRole("dialog")).toBeVisible();
  await shoot(small, "phone-folder");
  await small.goto(chat);
  await expect(transcript(small)).toContainText("Both tests pass.");
  await shoot(small, "phone-chat");
  await small.getByRole("button", { name: /^Model/ }).click();
  await expect(small.getByRole("option").first()).toBeVisible();
  await shoot(small, "phone-model");
  await small.goBack();
  await small.getByRole("link", { name: "1 file changed" }).click();
  await small.getByRole("region", { name: "Diffs" }).getByText("extra").first().tap();
  await small.getByRole("textbox", { name: /^Comment/ }).fill("What about a negative amount?");
  await expect(small.locator("[data-panel] span[style*=keyword]").first()).toBeVisible();
  await shoot(small, "phone-changes");
  await button(small, "Close panel").click();

  // Tall enough for both turns, whole.
  await page.setViewportSize({ width: 1440, height: 990 });
  await send(page, FOLLOW_UP);
  await expect(page.locator("[data-tool=bash][data-status=succeeded]")).toBeVisible();
  await expect(transcript(page).locator("[data-change] span[style*=keyword]").first()).toBeVisible();
  await page.mouse.move(0, 0);
  await shoot(page, "desktop-chat");
  await page.getByRole("link", { name: "src/split.js" }).click();
  await expect(page.locator("[data-panel]")).toContainText("Nobody to split between");
  await page.mouse.move(0, 0);
  await expect(page.locator("[data-panel] span[style*=keyword]").first()).toBeVisible();
  await shoot(page, "desktop-panel");
  await composer(small).fill("Then update the changelog");
  await button(small, "Queue").click();
  await composer(small).fill("Negative amounts too");
  await shoot(small, "phone-working");
  await button(small, "Back").click();
  await expect(button(small, "Yes")).toBeVisible();
  await shoot(small, "phone-inbox");
  await small.getByRole("link", { name: ASKING }).click();
  await expect(small.getByRole("region", { name: "Question" })).toBeVisible();
  await shoot(small, "phone-question");
  await page.getByRole("link", { name: "New chat" }).click();
  await expect(transcript(page)).toBeHidden();
  await shoot(page, "desktop-new");
});
