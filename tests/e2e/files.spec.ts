import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import {
  answered,
  button,
  composer,
  desktop,
  expect,
  phone,
  script,
  startChat,
  test,
  transcript,
} from "./support/fixtures";
import { openPanel, openPanelPage } from "./support/panels";

const entry = (page: Page, name: string) => page.locator("[data-key]").getByRole("link", { name });
const contents = (page: Page) => page.getByRole("region", { name: "File contents" });
const numbered = (count: number) =>
  Array.from({ length: count }, (_, n) => `const value${n + 1} = "line ${n + 1}";\n`).join("");

async function upload(page: Page, name: string, content: string | Buffer) {
  const choosing = page.waitForEvent("filechooser");
  await button(page, "Upload files").click();
  await (
    await choosing
  ).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

for (const [name, device] of Object.entries({ desktop, phone })) {
  test.describe(name, () => {
    test.use(device);

    test("browse, find, read and mention a file", async ({ app, regy }) => {
      regy.write("src/deep/parse header.ts", numbered(3));
      regy.write("README.md", "---\nname: demo\n---\n# Hello\n\n<script>throw 1</script>\n");
      await startChat(app, script({ text: "Ready." }));
      await answered(app, "Ready.");
      await openPanel(app, "Files");
      await entry(app, "README.md").click();
      await expect(contents(app).getByRole("heading")).toHaveText("Hello");
      await expect(contents(app)).toContainText("<script>throw 1</script>");
      await button(app, "Show source").click();
      await expect(contents(app)).toContainText("# Hello");
      await app.goBack();
      await expect(entry(app, "src")).toBeVisible();
      await expectAccessible(app);

      await app.getByRole("searchbox", { name: "Find a file" }).fill("prshdr");
      await entry(app, "parse header.ts").click();
      await expect(contents(app).locator("span[style]", { hasText: "const" })).toHaveCount(3);
      await expectAccessible(app);
      await button(app, "Mention in chat").click();
      await expect(composer(app)).toHaveValue('@"src/deep/parse header.ts" ');
      await expect(composer(app)).toBeFocused();
    });

    test("a tool's file opens at its line, far into a large file", async ({ app, regy }) => {
      regy.write("big.ts", numbered(100_000));
      const read = { name: "read", args: { path: "big.ts", offset: 60_000, limit: 2 } };
      await startChat(app, script({ tools: [read] }, { text: "Seen. [Here](big.ts:7) too." }));
      await answered(app, "Seen.");
      await transcript(app)
        .getByRole("button", { name: /Read 1/ })
        .click();
      await transcript(app)
        .getByRole("link", { name: /big\.ts/ })
        .click();
      const marked = contents(app).locator("[aria-current=location]");
      await expect(marked).toHaveText('const value60000 = "line 60000";');
      await expect(marked).toBeInViewport();
      expect(await contents(app).locator("*").count()).toBeLessThan(2000);

      await button(app, "Close panel").click();
      await transcript(app).getByRole("link", { name: "Here" }).click();
      await expect(marked).toHaveText('const value7 = "line 7";');
    });

    test("an upload asks before it replaces a file", async ({ app, regy }) => {
      await openPanelPage(app, "Files");
      await button(app, "New folder").click();
      await app.getByRole("textbox", { name: "Name" }).fill("in box");
      await button(app, "Create").click();
      await entry(app, "in box").click();
      await expect(app.getByText("This folder is empty")).toBeVisible();
      await upload(app, "a.txt", "first");
      await expect(entry(app, "a.txt")).toBeVisible();

      await upload(app, "a.txt", "second".repeat(500_000));
      await expect(app.getByRole("alert")).toContainText("already");
      await expectAccessible(app);
      await button(app, "Keep both").click();
      await expect(app.getByText("Uploaded").locator("..").filter({ hasText: "a 2.txt" })).toBeVisible();
      await expect(entry(app, "a 2.txt")).toContainText("3 MB");
      expect(regy.read("in box/a.txt")).toBe("first");

      await upload(app, "a.txt", "third!");
      await button(app, "Replace").click();
      await expect(entry(app, "a.txt")).toContainText("6 B");
      expect(regy.read("in box/a.txt")).toBe("third!");
      expect(readdirSync(join(regy.workspace, "in box"))).toEqual(["a 2.txt", "a.txt"]);
    });
  });
}

test("each kind of file is shown for what it is", async ({ app, regy }) => {
  const text = "erste Zeile\r\nzweite Zeile ü\r\n";
  regy.write("bom.txt", `\ufeff${text}`);
  regy.write("wide.txt", Buffer.from(`\ufeff${text}`, "utf16le"));
  regy.write("empty.txt", "");
  regy.write("min.js", "x".repeat(2_000_000));
  regy.write("shot.PNG", await app.screenshot());
  regy.write("broken.png", "not an image");
  regy.write("logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" onload="throw 1"/>');
  symlinkSync(join(regy.piDir, "auth.json"), join(regy.workspace, "keys"));
  regy.write("../.pi/agent/auth.json", "{}");
  await openPanelPage(app, "Files");
  await expect(app.locator("[data-key]", { hasText: "keys" })).toContainText("Not allowed");

  const shows = async (name: string, expected: string) => {
    await entry(app, name).click();
    await expect(app.getByRole("main")).toContainText(expected);
    if (expected.includes("Zeile"))
      expect(await contents(app).locator("[data-line]").allTextContents()).toEqual(text.trim().split("\r\n"));
    await app.goBack();
  };
  await shows("bom.txt", "erste Zeile");
  await shows("wide.txt", "erste Zeile");
  await shows("empty.txt", "This file is empty");
  await shows("min.js", "and 1,995,000 more characters");
  await shows("shot.PNG", "1440 × 900");
  await shows("logo.svg", "40 × 30");
  await shows("broken.png", "cannot show this image");

  await app.goto(`${app.url().split("?")[0]}?file=keys`);
  await expect(app.getByRole("alert")).toContainText("holds keys or credentials");
});

test("a large download shows progress and goes on after the link is cut", async ({ app, regy }) => {
  const bytes = randomBytes(34_000_000).fill(0, 0, 1);
  regy.write("video.bin", bytes);
  await openPanelPage(app, "Files");
  await entry(app, "video.bin").click();
  await expect(app.getByText("This is not a text file")).toBeVisible();
  const saving = app.waitForEvent("download", { timeout: 200_000 });
  regy.network.throttle(8_000_000);
  await button(app, "Download 34 MB").click();
  await expect(app.getByRole("progressbar")).toHaveAttribute("aria-valuenow", /^[1-9]/);
  const dials = regy.network.dials;
  regy.network.cut();
  regy.network.restore();

  const download = await saving;
  expect(download.suggestedFilename()).toBe("video.bin");
  expect(readFileSync(await download.path()).equals(bytes)).toBe(true);
  expect(regy.network.dials).toBeGreaterThan(dials);
});
