import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import {
  answered,
  button,
  composer,
  desktop,
  expect,
  pair,
  phone,
  send,
  startChat,
  test,
  transcript,
} from "./support/fixtures";
import type { Regy } from "./support/regy";
import { answers, bash, tool } from "./support/scripts";

const BASKET = `export function total(items) {
  let sum = 0;
  for (const item of items) {
    sum += item.price;
  }
  return sum;
}

export const isEmpty = (items) => items.length === 0;
`;

const sh = (regy: Regy, script: string) =>
  execFileSync("sh", ["-ec", script], { cwd: regy.workspace, env: regy.env, encoding: "utf8" });
const link = (page: Page | Locator, name: string | RegExp) => page.getByRole("link", { name, exact: true });
const panel = (page: Page) => page.getByRole("region", { name: "Changes", exact: true });

function prepare(regy: Regy) {
  regy.write(
    "../.gitconfig",
    "[user]\nname = Tester\nemail = t@example.test\n[init]\ndefaultBranch = main\n",
  );
  regy.write("src/basket.js", BASKET);
  regy.write("notes.txt", "Ship on Friday.\n");
  sh(
    regy,
    "git init -q; git add .; git commit -qm first; git init -q --bare ../remote; git remote add origin ../remote",
  );
  const edits = [{ oldText: "item.price;", newText: "item.price * item.count;" }];
  const content =
    'import { total } from "../src/basket.js";\n\nassert.equal(total([{ price: 2, count: 3 }]), 6);\n';
  answers(regy, {
    "Count each item as often as it is in the basket": [
      {
        tools: [
          tool("edit", { path: "src/basket.js", edits }),
          tool("write", { path: "test/basket.js", content }),
        ],
      },
      { text: "The total now multiplies by the count." },
    ],
    "Tidy up": [
      { tools: [bash("rm notes.txt; sed -i 's/let sum = 0/let sum = 0.0/' src/basket.js")] },
      { text: "Tidied." },
    ],
    "Start afresh": [
      { tools: [bash("git reset --hard")] },
      { tools: [tool("write", { path: "../plan.md", content: "Count the items.\n" })] },
      { text: "Planned." },
    ],
    Generate: [
      { tools: [bash("mkdir out; for n in $(seq 100 599); do seq 100 > out/$n.txt; done")] },
      { text: "Generated." },
    ],
  });
}

async function firstTurn(page: Page) {
  await startChat(page, "Count each item as often as it is in the basket");
  await answered(page, "2 files changed");
}

async function fileAction(page: Page, path: string, action: string) {
  await button(page, `Actions for ${path}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test.describe("on a phone", () => {
  test.use(phone);

  test("deny, approve, review, comment, undo and commit", async ({ app, regy }) => {
    prepare(regy);
    await firstTurn(app);
    await send(app, "Start afresh");
    await button(app, "Deny…").click();
    await button(app, "Deny").click();
    await expect(app.getByRole("region", { name: "Question" })).toContainText("Count the items.");
    await app.setViewportSize({ width: 320, height: 640 });
    await expect(button(app, "Allow once")).toBeInViewport({ ratio: 1 });
    await app.setViewportSize(phone.viewport);
    await button(app, "Allow once").click();
    await answered(app, "Planned.");
    expect(regy.read("../plan.md")).toBe("Count the items.\n");
    await expectAccessible(app);

    await link(app, /2 files changed/).click();
    await panel(app).getByText("item.count").first().tap();
    await app.getByRole("textbox", { name: "Comment on line 4" }).fill("Default the count to 1.");
    await app.reload();
    await expect(app.getByRole("textbox", { name: "Comment on line 4" })).toHaveValue(
      "Default the count to 1.",
    );
    await expectAccessible(app);
    await button(app, "Close panel").click();
    await app.setViewportSize({ width: 390, height: 420 });
    await transcript(app).press("Home");
    await expect(button(app, "Latest")).toBeVisible();
    await link(app, /2 files changed/).click();
    await button(app, "Send 1 comment").click();
    await expect(transcript(app).getByText("Default the count to 1.").last()).toBeInViewport();
    await expect(button(app, "Latest")).toBeHidden();
    await app.setViewportSize(phone.viewport);
    await answered(app, "echo: Please address");
    await expect.poll(() => app.evaluate(() => history.state.back)).toBe("/");
    expect(regy.storedPrompts()[2]).toContain(
      "src/basket.js:4\n> sum += item.price * item.count;\n\nDefault the count to 1.",
    );

    await send(app, "Tidy up");
    await answered(app, "notes.txt");
    regy.write("src/basket.js", regy.read("src/basket.js").replace("=== 0", "< 1"));
    await composer(app).fill("but keep the notes");
    await link(app, "Undo").last().click();
    await expect(panel(app)).toContainText("comes back");
    await expectAccessible(app);
    await app.getByLabel("Rewind the conversation too").check();
    await button(app, "Undo 2 files").click();
    await expect(transcript(app)).toContainText("Rewound to here");
    await expect(transcript(app)).not.toContainText("Tidy up");
    await expect(composer(app)).toHaveValue("Tidy up\n\nbut keep the notes");
    await app.reload();
    await expect(composer(app)).toHaveValue("Tidy up\n\nbut keep the notes");
    await button(app, "Go forward").click();
    await answered(app, "Tidied.");
    await expect(transcript(app)).not.toContainText("Rewound to here");
    expect(regy.read("notes.txt")).toBe("Ship on Friday.\n");
    expect(regy.read("src/basket.js")).toBe(
      BASKET.replace("price", "price * item.count").replace("=== 0", "< 1"),
    );

    await regy.cli("export", new URL(app.url()).pathname.split("/").at(-1));
    await link(app, /2 files changed/)
      .first()
      .click();
    regy.write(".env", "TOKEN=1\n");
    await link(app, "Working tree").click();
    await button(app, "Commit").click();
    await expect(app.getByRole("checkbox", { name: /\.env.*may hold secrets/ })).not.toBeChecked();
    await app.getByRole("checkbox", { name: /test\/\s?basket\.js/ }).uncheck();
    await app.getByLabel("Commit message").fill("Count items");
    await app.goBack();
    await button(app, "Commit").click();
    await expect(app.getByRole("checkbox", { name: /test\/\s?basket\.js/ })).not.toBeChecked();
    await expectAccessible(app);
    await app.getByLabel("Commit message").press("Control+Enter");
    const toast = await app
      .getByText(/^Committed/)
      .locator("../../..")
      .boundingBox();
    const toolbar = await button(app, "Reload changes").boundingBox();
    expect(toast.y).toBeGreaterThan(toolbar.y + toolbar.height);
    await button(app, "Push 2").click();
    await expect(app.getByText("Pushed main")).toBeVisible();
    expect(sh(regy, "git status --short; git -C ../remote log --format=%s main")).toBe(
      "?? .env\n?? artifacts/\n?? test/\nCount items\nfirst\n",
    );

    sh(regy, "rm -r .env artifacts test");
    await button(app, "Reload changes").click();
    await expect(button(app, "Commit")).toBeDisabled();
    await link(app, "This chat").click();
    await expect(button(app, "Commit")).toBeDisabled();
    regy.write("later.txt", "by hand\n");
    await button(app, "Reload changes").click();
    await expect(button(app, "Commit")).toBeEnabled();
  });
});

test.describe("on a desktop", () => {
  test.use(desktop);

  test("blame jumps to its turn, and a conflicting undo waits to be settled", async ({ app, regy }) => {
    prepare(regy);
    await firstTurn(app);
    await link(app, /2 files changed/).click();
    await expect(panel(app)).toContainText("item.count");
    await expectAccessible(app);
    await fileAction(app, "src/basket.js", "Who wrote each line");
    await expect(panel(app)).toContainText("Not on record");
    await expectAccessible(app);
    await panel(app).getByText("item.count").click();
    await expect(app.locator("[data-marked]")).toContainText("Count each item");

    const mine = BASKET.replace("price", "price * (item.count ?? 1)");
    regy.write("src/basket.js", mine);
    await link(app, "Undo").click();
    await expect(button(app, "Undo 2 files")).toBeDisabled();
    await expectAccessible(app);
    await panel(app)
      .getByRole("radio", { name: /Without the turn/ })
      .check({ force: true });
    await button(app, "Undo 2 files").click();
    await expect(transcript(app)).toContainText("and undone");
    expect(regy.read("src/basket.js")).toBe(BASKET);
    await link(app, "Redo").click();
    await button(app, "Restore 2 files").click();
    await expect(link(app, "Undo")).toBeVisible();
    expect(regy.read("src/basket.js")).toBe(mine);

    await link(app, "Changes").click();
    await link(app, "Working tree").click();
    await expect(panel(app)).toContainText("?? 1");
    await fileAction(app, "test/basket.js", "Revert file");
    await button(app, "Revert 1 file").click();
    await expect(app.getByText("Reverted: 1 file")).toBeVisible();
    expect(sh(regy, "git status --short")).toBe(" M src/basket.js\n");

    await panel(app).getByText("?? 1").click();
    await app.getByRole("textbox", { name: "Comment on line 4" }).fill("Why one?");
    await app.keyboard.press("Control+Enter");
    await answered(app, "echo: Please address");
    expect(regy.storedPrompts().at(-1)).toMatch(/Why one\?$/);
  });

  test("a chat in its own worktree shows 500 files in a small page", async ({ page, regy }) => {
    prepare(regy);
    await pair(page, await regy.pairingLink());
    await page.getByRole("switch", { name: "Own worktree" }).check();
    await expectAccessible(page);
    await startChat(page, "Generate");
    await answered(page, "500 files changed");
    await expect(page.getByRole("img", { name: "In its own worktree" })).toBeVisible();
    await expect(link(page, "Start a chat in project")).toHaveAttribute("href", /\/project$/);
    expect(sh(regy, "git status --short")).toBe("");

    await link(page, /500 files changed/).click();
    await expect(button(page, "Actions for out/100.txt")).toBeVisible();
    await button(page, "Fold all files").click();
    await expect(button(page, "Actions for out/115.txt")).toBeInViewport();
    await expectAccessible(page);
    await button(page, "Unfold all files").click();
    regy.network.swallow();
    await page.getByRole("region", { name: "Diffs" }).press("End");
    await expect(page.getByRole("group", { name: "out/599.txt" }).getByText("Loading")).toBeInViewport();
    regy.network.restore();
    const lastLine = page.getByRole("group", { name: "out/599.txt" }).getByLabel("Comment on line 100");
    await expect(lastLine).toBeInViewport();
    await expect(
      page.getByRole("group", { name: "out/599.txt" }).getByLabel("Comment on line 1", { exact: true }),
    ).toBeVisible();
    expect(await page.locator("*").count()).toBeLessThan(3000);

    await expect(page.locator("header").getByTitle(/\.regy-worktrees/)).toHaveText("project");
    await expect(link(page, "Start a chat in project")).toHaveCount(1);
    const other = await page.context().newPage();
    await other.goto(page.url().replace(/\/c\/.*/, "/new"));
    await expect(button(other, "Folder: project")).toBeVisible();
    await other.close();

    const remove = async () => {
      await button(page, "Worktree menu").click();
      await page.getByRole("menuitem", { name: "Remove worktree" }).click();
    };
    await remove();
    await expect(page.getByText("The worktree holds what no commit does")).toBeVisible();
    await link(panel(page), "Undo").click();
    await button(page, "Undo 500 files").click();
    await remove();
    await expect(page.getByText("Worktree removed")).toBeVisible();
    expect(existsSync(join(regy.workspace, "out"))).toBe(false);
    expect(sh(regy, "ls .regy-worktrees; git branch")).toBe("* main\n");
    await page.reload();
    await link(page, "Changes").click();
    await expect(panel(page)).toContainText("does not exist");
  });
});
