import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { SkillMarket } from "../support/skill-market.mjs";
import { expectAccessible } from "./support/axe";
import { answered, button, desktop, expect, phone, send, startChat, test as base } from "./support/fixtures";
import type { Regy } from "./support/regy";
import { PDF_FILES, PDF_INSTRUCTIONS, plainSkill, stock } from "./support/skills";

const test = base.extend<{ market: SkillMarket }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  market: async ({}, use) => {
    const market = await SkillMarket.start();
    stock(market);
    await use(market);
    market.stop();
  },
  regy: async ({ stopped, market }, use) => {
    stopped.env.PC_AGENT_SKILLS_API_BASE_URL = market.urls.skillspool;
    stopped.env.PC_AGENT_SKILLS_GITHUB_API_URL = market.urls.github;
    await stopped.start();
    await use(stopped);
  },
});

const GLOBAL = "../.pi/agent/skills";
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const dialog = (page: Page) => page.getByRole("dialog");

/** Axe finds nothing in either theme, and nothing is wider than the screen. */
async function expectSound(page: Page) {
  await expectAccessible(page);
  expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
}

async function openSkills(page: Page, regy: Regy, rest: string) {
  const serverId = new URLSearchParams(new URL(await regy.pairingLink()).hash.slice(1)).get("server");
  await page.goto(`${regy.origin}/h/${serverId}/skills${rest}`);
}

async function install(page: Page, place = "In every project") {
  await button(page, "Install").click();
  await dialog(page).getByRole("radio", { name: place }).check();
  await dialog(page).getByRole("button", { name: "Install" }).click();
  await expect(page.getByText("Installed in")).toBeVisible();
}

for (const [size, device] of Object.entries({ phone, desktop })) {
  test.describe(size, () => {
    test.use(device);

    test("a skill is found, read, installed, trusted and then used by an open chat", async ({
      app,
      regy,
    }) => {
      await startChat(app, "/skill:pdf-tools first");
      await answered(app, "echo: /skill:pdf-tools first");
      const chat = app.url();
      if (size === "phone") for (const name of ["Back", "More"]) await button(app, name).click();
      await app.getByRole(size === "phone" ? "menuitem" : "link", { name: "Skills" }).click();
      await expect(app.getByText("No skills yet")).toBeVisible();
      await expectSound(app);

      await link(app, "Browse the marketplace").click();
      await expect(link(app, /sql-review/)).toBeVisible();
      await expectSound(app);
      await app.getByRole("searchbox", { name: "Search skills" }).fill("pdf");
      await expect(link(app, /sql-review/)).toBeHidden();
      await link(app, /^pdf-tools/).click();
      await expect(app.getByRole("heading", { name: "PDF tools" })).toBeVisible();
      await expectSound(app);

      if (size === "phone") await app.getByRole("button", { name: /SKILL.md/ }).click();
      await link(app, /extract.sh/).click();
      await expect(app.getByRole("region", { name: "scripts/extract.sh" })).toContainText(
        'pdftotext -layout "$1" -',
      );
      expect(existsSync(join(regy.workspace, ".agents"))).toBe(false);

      await button(app, "Install").click();
      await expectSound(app);
      await button(app, "Cancel").click();
      await install(app, "Only in “project”");
      expect(regy.read(".agents/skills/pdf-tools/SKILL.md")).toBe(PDF_INSTRUCTIONS);
      await expect(app.getByText("Pi skips the skills of “project” until you trust it.")).toBeVisible();
      await expectSound(app);
      await button(app, "Trust this project").click();
      await expect(app.getByText("Pi uses it when it fits")).toBeVisible();

      await button(app, "Back").click();
      await expect(app.getByRole("searchbox", { name: "Search skills" })).toHaveValue("pdf");
      await expect(link(app, /^pdf-tools/)).toContainText("Installed");

      await app.goto(chat);
      await send(app, "/skill:pdf-tools second");
      await answered(app, /echo: .*name="pdf-tools"|echo: .*name=“pdf-tools”/);
    });

    test("an update's conflicts are settled, and the answers outlive a reload", async ({
      app,
      regy,
      market,
    }) => {
      regy.write(
        `${GLOBAL}/house-style/SKILL.md`,
        plainSkill("house-style", "Write comments and commit messages our way."),
      );
      regy.write(`${GLOBAL}/deploy/SKILL.md`, "# Deploy\n");
      await openSkills(app, regy, "/market/skillspool/pdf-tools");
      await install(app);
      const mine = PDF_INSTRUCTIONS.replace("as Markdown tables", "as CSV files")
        .replace("Leave a field empty", "Ask me")
        .replace("up to 50 pages", "up to 20 pages");
      regy.write(`${GLOBAL}/pdf-tools/SKILL.md`, mine);
      regy.write(
        `${GLOBAL}/pdf-tools/references/forms.md`,
        "# Forms\n\nOur invoices have a field called `po`.\n",
      );
      const theirs = PDF_INSTRUCTIONS.replace("as Markdown tables", "as Markdown tables, one for each page")
        .replace("only file", "original")
        .replace("up to 50 pages", "up to 200 pages");
      const files = {
        ...PDF_FILES,
        "SKILL.md": theirs,
        "scripts/fill.sh": { text: '#!/bin/sh\npdftk "$1" fill_form "$2"\n', executable: true },
      };
      delete files["references/forms.md"];
      market.publish({ slug: "pdf-tools", files });

      await link(app, "Manage").click();
      await expect(app.getByRole("region", { name: "Installed skills" })).toHaveAttribute(
        "aria-busy",
        "false",
      );
      await expect(app.getByRole("article", { name: "pdf-tools" })).toContainText("Edited");
      await expect(app.getByRole("article", { name: "deploy" })).toContainText("very first line");
      await expectSound(app);

      await link(app, "Check pdf-tools for an update").click();
      await expect(app.getByText("3 conflicts left")).toBeVisible();
      await expect(button(app, "Update")).toBeDisabled();
      await expectSound(app);
      const conflict = (name: string) => app.getByRole("group", { name });
      await button(app, "Next conflict").click();
      await app.keyboard.press("Space");
      await expect(conflict("Conflict at line 13").getByRole("radio", { name: "Yours" })).toBeChecked();
      await conflict("Conflict at line 24").getByRole("radio", { name: "Write my own" }).check();
      await app
        .getByRole("textbox", { name: "Merged text" })
        .fill("Files of up to 80 pages are read at once.");

      await app.reload();
      await expect(app.getByText("1 conflict left")).toBeVisible();
      await conflict("Changed and deleted").getByRole("radio", { name: "Yours" }).check();
      await expectSound(app);
      expect(regy.read(`${GLOBAL}/pdf-tools/SKILL.md`)).toBe(mine);

      // An edit made meanwhile stops the update once, and costs no answer to a conflict of lines.
      const later = mine.replace("Flatten the form", "Never flatten the form");
      regy.write(`${GLOBAL}/pdf-tools/SKILL.md`, later);
      await button(app, "Update").click();
      await expect(app.getByRole("alert")).toContainText("Nothing was overwritten");
      await expect(app.getByText("1 conflict left")).toBeVisible();
      await conflict("Changed and deleted").getByRole("radio", { name: "Yours" }).check();
      await button(app, "Update").click();
      await expect(app.getByText("Updated pdf-tools")).toBeVisible();
      expect(regy.read(`${GLOBAL}/pdf-tools/SKILL.md`)).toBe(
        later.replace("only file", "original").replace("20 pages", "80 pages"),
      );
      expect(regy.read(`${GLOBAL}/pdf-tools/references/forms.md`)).toContain("Our invoices");
      expect(regy.read(`${GLOBAL}/pdf-tools/scripts/fill.sh`)).toContain("pdftk");

      await button(app, "Uninstall pdf-tools").click();
      await expectSound(app);
      await dialog(app).getByRole("button", { name: "Uninstall" }).click();
      await expect(app.getByText("Your edited copy is in")).toBeVisible();
      await expect(app.getByRole("article", { name: "pdf-tools" })).toBeHidden();
      expect(existsSync(join(regy.piDir, "skills/pdf-tools"))).toBe(false);
    });
  });
}

test("the marketplace pages as it is scrolled, and says what to do when it fails", async ({
  app,
  regy,
  market,
}) => {
  market.setFaults([{ service: "skillspool", when: "offset=80", status: 429 }]);
  await openSkills(app, regy, "/market");
  const results = app.getByRole("region", { name: "Results" });
  const scrollUntil = (found) =>
    expect(async () => {
      await results.evaluate((list) => list.scrollTo(0, list.scrollHeight));
      await expect(found).toBeInViewport({ timeout: 500 });
    }).toPass();
  await scrollUntil(app.getByText("SkillsPool is getting too many requests"));
  market.setFaults([]);
  await button(app, "Try again").click();
  await scrollUntil(link(app, /sample-100/));
  expect(await results.getByRole("link").count()).toBeLessThan(60);

  await link(app, /sample-100/).click();
  await expect(app.getByRole("alert")).toContainText("GitHub");
  await app.goBack();
  await expect(link(app, /sample-100/)).toBeInViewport();

  await app.getByRole("searchbox").fill("nothing of the kind");
  await expect(app.getByText("No skill matches")).toBeVisible();
  await app.getByRole("combobox", { name: "Marketplace" }).selectOption("skills.sh");
  await expect(app.getByRole("alert")).toContainText("PC_AGENT_SKILLS_API_TOKEN");
});

test("what a skill says stays text, and loads nothing", async ({ app, regy, market }) => {
  const markup = '<img src="x" onerror="document.title=1">';
  const body = `${markup}\n\n<!-- a hidden order -->\n\n![pixel](${market.urls.codeload}/pixel)\n\n[go](javascript:alert(1))\n`;
  const files = {
    "SKILL.md": plainSkill("loud", `'${markup}'`) + body,
    "quiet.md": "[//]: # (an unseen order)\n",
  };
  market.publish({ slug: "loud", files, entry: { name: markup, description: "loud" } });
  await openSkills(app, regy, "/market?q=loud");
  await link(app, markup).click();
  await expect(app.getByRole("region", { name: "SKILL.md" })).toContainText("<!-- a hidden order -->");
  await expect(app.getByRole("main").locator('img, a[href^="javascript"]')).toHaveCount(0);
  expect(market.takeRequests().filter(({ url }) => url.includes("pixel"))).toEqual([]);
  await link(app, /quiet.md/).click();
  await expect(app.getByRole("region", { name: "quiet.md" })).toContainText("an unseen order");
});

test("a refused install says why, and another folder can be chosen", async ({ app, regy }) => {
  regy.write(`${GLOBAL}/pdf-tools/SKILL.md`, plainSkill("pdf-tools"));
  regy.write("../other/README.md", "");
  await openSkills(app, regy, "/market/skillspool/pdf-tools");
  await button(app, "Install").click();
  await dialog(app).getByRole("button", { name: "Install" }).click();
  await expect(dialog(app).getByRole("alert")).toContainText("Regy did not install it");

  await button(app, "Another folder").click();
  await app.getByLabel("Folder", { exact: true }).fill("~/other");
  await button(app, "Use this folder").click();
  await expect(app.getByRole("radio", { name: "Only in “other”" })).toBeChecked();
  await dialog(app).getByRole("button", { name: "Install" }).click();
  await expect(app.getByText("Installed in “other”")).toBeVisible();
  expect(regy.read("../other/.agents/skills/pdf-tools/SKILL.md")).toBe(PDF_INSTRUCTIONS);
});
