import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, pair, test as base } from "./fixtures";
import { repository, Service } from "./processes";
import type { Regy } from "./regy";

/** `signedOut` is `page`, paired with a `stopped` whose Pi has no model and whose providers are stand-ins. */
export const test = base.extend<{ signedOut: Page }>({
  signedOut: async ({ page, stopped: regy }, use) => {
    const script = join(repository, "tests/support/provider-services.mjs");
    const services = new Service(process.execPath, [script, regy.piDir]);
    try {
      regy.env.NODE_OPTIONS = await services.line();
      await regy.start();
      await pair(page, await regy.pairingLink());
      await use(page);
    } finally {
      await services.stop();
    }
  },
});

export const credentials = (regy: Regy) => JSON.parse(readFileSync(join(regy.piDir, "auth.json"), "utf8"));

export async function chooseProvider(page: Page, name: string) {
  await page.getByRole("combobox", { name: "Search providers" }).fill(name);
  await page.getByRole("option", { name }).first().click();
}

export async function enterKey(page: Page, key: string) {
  await page.getByLabel(/^Enter .*key$/).fill(key);
  await button(page, "Continue").click();
}

export async function openSettings(page: Page) {
  if (page.viewportSize().width > 896) return page.getByRole("link", { name: "Settings" }).click();
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Settings" }).click();
}

/** Chooses from the menu of a provider's or a device's row. */
export async function manage(page: Page, name: string, action: string) {
  await button(page, `Manage ${name}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}
