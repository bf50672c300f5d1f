import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { button, composer, desktop, expect, pair, phone, send, test, transcript } from "./support/fixtures";
import { ASKING, FOLLOW_UP, playShowcase, prepareShowcase } from "./support/showcase";

const audit = (page: Page, screen: string) => test.step(screen, () => expectAccessible(page));

async function auditLayer(page: Page, opener: RegExp, shown: string) {
  await page.getByRole("button", { name: opener }).press("Enter");
  await expect(page.getByRole("dialog")).toContainText(shown);
  await audit(page, shown);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: opener })).toBeFocused();
}

test("axe finds nothing on any chat screen, in either theme or size", async ({
  stopped: regy,
  newDevice,
}) => {
  test.slow();
  prepareShowcase(regy);
  await regy.start();
  const wide = await newDevice(desktop);
  await pair(wide, await regy.pairingLink());
  await playShowcase(wide, regy);
  await wide.getByRole("button", { name: /^Read 2/ }).click();
  await send(wide, FOLLOW_UP);
  await expect(transcript(wide)).toContainText("Nobody to split between");
  await composer(wide).fill("Then update the changelog");
  await button(wide, "Queue").click();
  await composer(wide).pressSequentially("@split");
  await expect(wide.getByRole("option").first()).toBeVisible();
  await audit(wide, "a chat at work");
  await auditLayer(wide, /^Model/, "In / out");
  await auditLayer(wide, /^Chat menu/, "Rename");
  await auditLayer(wide, /^Outline/, "Splitting");

  const small = await newDevice(phone);
  await small.goto(regy.origin);
  await expect(button(small, "Continue")).toBeVisible();
  await audit(small, "no computer yet");
  await small.goto(await regy.pairingLink());
  await expect(button(small, "Pair")).toBeVisible();
  await audit(small, "pairing");
  await button(small, "Pair").click();
  await expect(button(small, "Yes")).toBeVisible();
  await audit(small, "the inbox");
  await small.getByRole("link", { name: ASKING }).click();
  await expect(small.getByRole("region", { name: "Question" })).toBeVisible();
  await audit(small, "a question");
  await button(small, "Back").click();
  await small.getByRole("link", { name: "New chat" }).click();
  await expect(composer(small)).toBeVisible();
  await audit(small, "a new chat");
  await auditLayer(small, /^Folder/, "Browse");
});
