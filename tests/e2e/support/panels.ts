import { expect, type Page } from "@playwright/test";
import { button } from "./app";

async function choose(page: Page, name: string, phoneMenu: () => Promise<void>) {
  if (page.viewportSize().width > 896) return page.getByRole("link", { name, exact: true }).last().click();
  await phoneMenu();
  await page.getByRole("menuitem", { name, exact: true }).click();
}

/** Opens a panel of the chat that is shown. */
export async function openPanel(page: Page, name: "Files" | "Terminal") {
  await expect(page.getByRole("log")).toBeVisible();
  await choose(page, name, () => button(page, "Chat menu").click());
  await page.waitForURL(/panel=/);
}

/** From the first screen, opens a panel as a page of its own. */
export async function openPanelPage(page: Page, name: "Files" | "Terminal") {
  await choose(page, name, () => page.locator("[aria-haspopup=menu]").first().click());
  await page.waitForURL(new RegExp(`/${name.toLowerCase()}`));
}
