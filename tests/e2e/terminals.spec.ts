import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import {
  answered,
  button,
  composer,
  desktop,
  expect,
  pair,
  phone,
  script,
  startChat,
  test,
} from "./support/fixtures";
import { openPanel, openPanelPage } from "./support/panels";

const screen = (page: Page) => page.locator(".xterm-rows");
const lines = async (page: Page) =>
  (await screen(page).locator("> div").allTextContents()).map((line) =>
    line.replaceAll("\u00a0", " ").trimEnd(),
  );

async function prompted(page: Page) {
  await expect.poll(async () => (await lines(page)).findLast(Boolean)).toMatch(/[$#]$/);
}

async function run(page: Page, command: string) {
  await page.keyboard.insertText(command);
  await page.keyboard.press("Enter");
}

async function openShell(page: Page) {
  await openPanelPage(page, "Terminal");
  await prompted(page);
}

async function chooseAction(page: Page, name: string) {
  await button(page, "Terminal actions").click();
  await page.getByRole("menuitem", { name }).click();
}

/** What the program believes its size to be. */
async function ptySize(page: Page, mark: string) {
  await run(page, `echo ${mark}=$(stty size)=`);
  const printed = new RegExp(`${mark}=(\\d+) (\\d+)=`);
  await expect(screen(page)).toContainText(printed);
  const [, rows, cols] = printed.exec((await lines(page)).join("\n")).map(Number);
  return { rows, cols };
}

for (const [name, device] of Object.entries({ desktop, phone })) {
  test.describe(name, () => {
    test.use(device);

    test("a reload inside vim shows the same screen, and exit 7 is reported", async ({ app, regy }) => {
      regy.write("notes.txt", Array.from({ length: 200 }, (_, n) => `note ${n + 1}\n`).join(""));
      await openShell(app);
      await expectAccessible(app);
      await run(app, "echo from-$((6*7)); $(command -v vim.tiny || echo vim) -u NONE -N -n notes.txt");
      await expect(screen(app)).toContainText("note 20");
      await app.keyboard.type("100GA edited");
      await app.keyboard.press("Escape");
      await app.keyboard.press("Control+g");
      await expect(screen(app)).toContainText("--50%--");
      const before = await lines(app);

      await app.reload();
      await expect.poll(() => lines(app)).toEqual(before);
      await run(app, ":wq");
      await expect(screen(app)).toContainText("from-42");
      expect(regy.read("notes.txt")).toContain("note 100 edited\n");

      await run(app, "exit 7");
      await expect(app.getByText("Exited with code 7")).toBeVisible();
      await expectAccessible(app);
      await button(app, "Start again").click();
      await expect(screen(app)).not.toContainText("from-42");
      await prompted(app);
      await expect(app.getByRole("navigation", { name: "Terminals" }).getByRole("link")).toHaveCount(1);
    });

    test("terminal text goes to the chat's composer, after what was typed there", async ({ app }) => {
      await startChat(app, script({ text: "Ready." }));
      await answered(app, "Ready.");
      await composer(app).fill("Why this?");
      await openPanel(app, "Terminal");
      await prompted(app);
      await run(app, "clear; echo error-$((400+4))");
      await expect.poll(async () => (await lines(app))[0]).toBe("error-404");
      if (name === "phone") {
        await button(app, "Select text").click();
        await expectAccessible(app);
        await app
          .getByRole("region", { name: "Terminal text" })
          .locator("span")
          .evaluate((shown) => {
            getSelection().setBaseAndExtent(shown.firstChild, 0, shown.firstChild, 9);
          });
        await expect(app.getByText("Takes what you selected.")).toBeVisible();
      } else {
        const { x, y } = await screen(app).boundingBox();
        await app.mouse.dblclick(x + 20, y + 8);
        await expectAccessible(app);
      }
      await button(app, "Send to chat").click();
      await expect(composer(app)).toHaveValue("Why this?\n\n```\nerror-404\n```\n");
      await expect(composer(app)).toBeFocused();
    });
  });
}

test.describe("phone", () => {
  test.use(phone);

  test("the key row sends its keys and keeps the keyboard up", async ({ app }) => {
    await openShell(app);
    await run(app, "clear; echo ready-$((1+1)); cat -vT");
    await expect(screen(app)).toContainText("ready-2");
    for (const key of ["Esc", "Tab", "Up", "Ctrl", "Left", "Ctrl"]) await button(app, key).tap();
    await expect(button(app, "Ctrl")).toHaveAttribute("aria-pressed", "true");
    await app.keyboard.type("aa\n");
    await expect(screen(app)).toContainText("^[^I^[[A^[[1;5D^Aa");
    await button(app, "Ctrl").tap();
    await app.keyboard.type("c");
    await prompted(app);

    const tall = await ptySize(app, "tall");
    await app.setViewportSize({ width: 390, height: 480 });
    await expect.poll(async () => (await lines(app)).length).toBeLessThan(tall.rows);
    expect((await ptySize(app, "short")).rows).toBe((await lines(app)).length);
    await expect(button(app, "Esc")).toBeInViewport({ ratio: 1 });

    const { length } = await lines(app);
    await chooseAction(app, "Smaller text");
    await expect.poll(async () => (await lines(app)).length).toBeGreaterThan(length);
  });

  test("a finger scrolls back, and a long press offers the text", async ({ app }) => {
    await openShell(app);
    await run(app, "seq 500");
    await expect(screen(app)).toContainText("499");
    const top = Number((await lines(app))[0]);
    const touch = await app.context().newCDPSession(app);
    const finger = (type, y?: number) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 200, y }] : [] });
    await finger("touchStart", 200);
    await Promise.all([260, 320, 380, 440, 500].map((y) => finger("touchMove", y)));
    await finger("touchEnd");
    await expect.poll(async () => Number((await lines(app))[0])).toBeLessThan(top - 12);

    await finger("touchStart", 300);
    await expect(app.getByRole("region", { name: "Terminal text" })).toContainText("1\n2\n3");
    await finger("touchEnd");
    await app.goBack();
    await expect(button(app, "Done")).toBeHidden();
    await expect(screen(app)).toBeVisible();
  });
});

test("a terminal shows its screen first, and keeps it while the scrollback comes", async ({ app }) => {
  await openShell(app);
  await run(app, "seq 4000; echo end-$((6*7))");
  await expect(screen(app)).toContainText("end-42");
  await app.addInitScript(() => {
    window.shown = [];
    const note = () => window.shown.push(document.querySelector(".xterm-rows")?.textContent.trim());
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await app.reload();
  await expect(screen(app)).toContainText("end-42");
  await ptySize(app, "live");
  const shown = await app.evaluate(() => window.shown.slice(window.shown.findIndex(Boolean)));
  expect(shown[0]).toContain("end-42");
  expect(shown).not.toContain("");
  await app.keyboard.press("Shift+PageUp");
  await expect(screen(app)).not.toContainText("end-42");
  await expect(screen(app)).toContainText("3950");
});

test("devices share terminals, and the one in use sets the size", async ({ app, regy, newDevice }) => {
  await app.setViewportSize({ width: 3600, height: 900 });
  await openShell(app);
  const wide = await ptySize(app, "wide");
  expect(wide.cols).toBeGreaterThanOrEqual(400);
  await chooseAction(app, "Rename");
  await app.getByRole("textbox", { name: "Name" }).fill("<b>server</b>");
  await button(app, "Rename").click();

  const other = await newDevice(phone);
  await pair(other, await regy.pairingLink());
  await openShell(other);
  await expect(other.getByRole("link", { name: "<b>server</b>" })).toBeVisible();
  expect((await ptySize(other, "narrow")).cols).toBeLessThan(60);
  await expect(screen(app)).toContainText(/narrow=\d/);

  // Two emulators watch, and the program gets one answer.
  await run(other, String.raw`printf '\033[6n'; read -sd R; read -st 1 -n 1 || echo one-$((0+1))`);
  await expect(screen(other)).toContainText("one-1");

  await button(app, "Fit to this screen").click();
  await expect(button(other, "Fit to this screen")).toBeVisible();
  await screen(app).click({ force: true });
  expect(await ptySize(app, "again")).toEqual(wide);

  await chooseAction(app, "Close terminal");
  await expect(other.getByText("No terminal in this folder")).toBeVisible();
});

test("Ctrl-C ends a flood and passes an unread paste, and a cut link catches up", async ({ app, regy }) => {
  await openShell(app);
  await run(app, "yes");
  await expect.poll(async () => (await lines(app))[0]).toBe("y");
  await app.keyboard.press("Control+c");
  await prompted(app);

  await run(app, "clear; echo deaf-$((1+1)); sleep 300");
  await expect(screen(app)).toContainText("deaf-2");
  await app.getByRole("textbox", { name: "Terminal input" }).evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "touch pasted\n".repeat(16_000));
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await expect(screen(app)).toContainText("touch pasted");
  await app.keyboard.press("Control+c");
  await prompted(app);

  await run(app, "clear; echo held-$((1+1)); until [ -e go ]; do sleep 0.1; done; echo files: *");
  await expect(screen(app)).toContainText("held-2");
  regy.network.swallow();
  regy.network.cut();
  regy.write("go", "");
  regy.network.restore();
  await expect.poll(() => lines(app)).toContain("files: go");
});

test("with an allowlist, the refusal names what may run, and that runs", async ({ stopped, page }) => {
  stopped.env.PC_AGENT_ALLOWED_COMMANDS = "echo";
  await stopped.start();
  await pair(page, await stopped.pairingLink());
  await openPanelPage(page, "Terminal");
  await expect(page.getByRole("alert")).toContainText("allows echo");
  await button(page, "Run a command").click();
  await page.getByRole("textbox", { name: "Command" }).fill(`echo "two  spaces" $HOME`);
  await expectAccessible(page);
  await button(page, "Run").click();
  await expect.poll(() => lines(page)).toContain("two  spaces $HOME");
  await expect(page.getByText("Exited with code 0")).toBeVisible();
});

test("Ctrl+C copies a selection and Ctrl+Shift+V pastes it, on plain HTTP too", async ({ page, regy }) => {
  await pair(page, await regy.pairingLink(`http://pc.test:${regy.network.port}`));
  await openShell(page);
  await run(page, "echo cop''ied");
  const word = await screen(page)
    .locator("> div", { hasText: /^copied/ })
    .boundingBox();
  await page.mouse.dblclick(word.x + 10, word.y + 5);
  await expect(button(page, "Copy")).toBeVisible();
  await page.keyboard.press("Control+c");
  await expect(button(page, "Copy")).toBeHidden();
  await page.keyboard.press("Control+Shift+v");
  await expect.poll(async () => (await lines(page)).findLast(Boolean)).toMatch(/[$#] copied$/);
});
