// The app as a user drives it, by the names that scripts may rely on.

import { expect, type Page } from "@playwright/test";

export const composer = (page: Page) => page.getByRole("textbox", { name: "Message", exact: true });
export const transcript = (page: Page) => page.getByRole("log");
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** The end of a prompt that tells the scripted model what to do, one turn for each call. */
export const script = (...turns: object[]) => `@script ${JSON.stringify(turns)}`;

/** Opens a pairing link and pairs. */
export async function pair(page: Page, link: string) {
  await page.goto(link);
  await button(page, "Pair").click();
  await expect(page.getByText("New chat").or(composer(page)).locator("visible=true").first()).toBeVisible();
}

export async function send(page: Page, text: string) {
  // Filling a field behind a sheet that has yet to close does nothing, and does not fail.
  await expect(page.locator("dialog:modal")).toHaveCount(0);
  await composer(page).fill(text);
  await button(page, "Send").click();
}

/** Sends from the new chat's composer, and waits for the chat's own URL. */
export async function startChat(page: Page, text: string) {
  await send(page, text);
  await page.waitForURL(/\/c\//);
}

/** Waits until the transcript holds `text` and the turn is over. */
export async function answered(page: Page, text: string | RegExp) {
  await expect(transcript(page)).toContainText(text);
  await expect(button(page, "Stop")).toBeHidden();
}
