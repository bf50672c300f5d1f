import type { Page } from "@playwright/test";
import { answered, button, expect, script, send, startChat, test, transcript } from "./support/fixtures";
import { said, storeChat, storeLongChat } from "./support/long-chat";
import { answers, tool } from "./support/scripts";
import { heldTurn } from "./support/turns";

const MOST_ELEMENTS = 3000;

const elementCount = (page: Page) => page.evaluate(() => document.querySelectorAll("*").length);
const frames = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function openStored(page: Page) {
  await page.getByRole("link", { name: /question 0/ }).click();
  await expect(transcript(page)).toBeVisible();
}

async function scrollTo(page: Page, share: number) {
  await transcript(page).evaluate(
    (log, share) => (log.scrollTop = share * (log.scrollHeight - log.clientHeight)),
    share,
  );
  await frames(page);
}

async function expectBoundedThroughout(page: Page) {
  for (const share of [0.75, 0.5, 0.25, 0, 1]) {
    await scrollTo(page, share);
    expect(await elementCount(page)).toBeLessThan(MOST_ELEMENTS);
    expect(await transcript(page).innerText()).not.toBe("");
  }
}

test("the DOM stays bounded inside one huge answer, which is followed to its end", async ({
  app,
  regy,
  context,
}) => {
  const lines = (line: (n: number) => string) => Array.from({ length: 2000 }, (_, n) => line(n)).join("\n");
  const code = lines((n) => `let_${n}=f(${n});`);
  const text = `${lines((n) => `- *item${n}*`)}\n\n|a|b|\n|-|-|\n${lines((n) => `|${n}|x|`)}\n\n\`\`\`js\n${code}\n\`\`\`\n\n`;
  answers(regy, { big: [{ text, markdown: 300 }] });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await startChat(app, "big");
  await answered(app, "x + 299");
  await expect(transcript(app).getByText("Step 299")).toBeInViewport();
  await expectBoundedThroughout(app);
  await button(app, "Copy answer").click();
  await expect.poll(() => app.evaluate(() => navigator.clipboard.readText())).toContain(code);

  await test.step("it opens again where it was left, unless it has news", async () => {
    const row = app.getByRole("navigation").getByRole("link", { name: /big/ });
    const chatId = new URL(app.url()).pathname.split("/").at(-1);
    await scrollTo(app, 0.95);
    await expect(button(app, "Latest")).toBeVisible();
    const inView = (all: Element[]) => all.find((it) => it.getBoundingClientRect().y > 100)?.textContent;
    const name = await transcript(app).getByRole("heading").evaluateAll(inView);
    const heading = transcript(app).getByRole("heading", { name, exact: true });
    const { y } = await heading.boundingBox();
    await app.getByRole("link", { name: "Settings" }).click();
    await expect(transcript(app)).toBeHidden();
    await row.click();
    await expect.poll(async () => (await heading.boundingBox())?.y).toBeCloseTo(y, -1);

    await app.getByRole("link", { name: "Settings" }).click();
    await expect(transcript(app)).toBeHidden();
    await regy.cli("run", "--detach", "--chat", chatId, "more");
    await expect(row).toContainText("echo: more");
    await row.click();
    await expect(transcript(app).getByText("echo: more")).toBeInViewport();
  });

  await test.step("a search leads to the words, not to the answer's start", async () => {
    await app.goto(`${regy.origin}/search?q=input_150`);
    await app.getByRole("link", { name: /input_150/ }).click();
    await expect(transcript(app).getByText("input_150")).toBeInViewport();
  });
});

test("the DOM stays bounded inside one huge turn", async ({ app, regy }) => {
  const content = Array.from({ length: 3000 }, (_, n) => `const line${n} = ${n};`).join("\n");
  const reads = Array.from({ length: 400 }, () => tool("read", { path: "small.js" }));
  regy.write("small.js", "1");
  answers(regy, {
    busy: [{ tools: [...reads, tool("write", { path: "big.js", content })] }, { text: "All read." }],
  });
  await startChat(app, "busy");
  await answered(app, "All read.");
  await app.getByRole("button", { name: /^Read 1 · edited 1/ }).click();
  await scrollTo(app, 1);
  await button(app, "Show the whole change").click();
  await expect.poll(async () => (await scrollTo(app, 1), transcript(app).innerText())).toContain("line2999");
  await expectBoundedThroughout(app);
});

test("a turn with more rows than are held opens on its answer and scrolls back to its prompt", async ({
  app,
  regy,
}) => {
  const step = (id: string) => [
    {
      role: "assistant",
      stopReason: "toolUse",
      content: [{ type: "toolCall", id, name: "read", arguments: { path: id } }],
    },
    { ...said("toolResult", "1"), toolCallId: id, toolName: "read", isError: false },
  ];
  const work = Array.from({ length: 1200 }, (_, n) => step(`file${n}`)).flat();
  storeChat(regy, [said("user", "question 0"), ...work, said("assistant", "All read.")]);
  await openStored(app);
  await expect(transcript(app).getByText("file1199")).toBeInViewport();
  await expect(transcript(app).getByText("All read.")).toBeInViewport();
  const prompts = async () => (await scrollTo(app, 0), app.locator("[data-prompt]").allInnerTexts());
  await expect.poll(prompts, { intervals: [100] }).toEqual(["question 0"]);
  await scrollTo(app, 0);
  await expect(transcript(app).getByText("file0", { exact: true })).toBeInViewport();
  expect(await elementCount(app)).toBeLessThan(MOST_ELEMENTS);
});

test("older messages load while an answer streams, and the line being read stays put", async ({
  app,
  regy,
}) => {
  storeLongChat(regy, 400, 300);
  await openStored(app);
  await send(app, `more ${script({ words: 100_000, rate: 100 })}`);
  await expect(transcript(app)).toContainText("w20");

  regy.network.throttle(40_000);
  await scrollTo(app, 0);
  await expect(transcript(app)).toContainText("Loading earlier messages");
  const read = await transcript(app).locator("[data-prompt]").nth(1).innerText();
  const line = transcript(app).getByText(read, { exact: true });
  await line.evaluate((element) => {
    const tops = (window["tops"] = new Set());
    const note = () => (
      tops.add(Math.round(element.getBoundingClientRect().top)),
      requestAnimationFrame(() => setTimeout(note))
    );
    note();
  });
  regy.network.restore();
  await expect(transcript(app)).not.toContainText("Loading earlier messages");
  await frames(app);
  const tops = await app.evaluate(() => [...window["tops"]]);
  expect(Math.max(...tops) - Math.min(...tops)).toBeLessThanOrEqual(1);

  await button(app, "Latest").click();
  await expect(transcript(app).getByText("Working")).toBeInViewport();
  await expect(button(app, "Latest")).toBeHidden();
});

test("work that is being read does not fold when its turn ends", async ({ app, regy }) => {
  const turn = heldTurn(regy, {});
  const [held] = JSON.parse(turn.prompt.slice(turn.prompt.indexOf("[")));
  regy.write("a.txt", "a");
  answers(regy, {
    go: [
      { tools: Array.from({ length: 80 }, () => tool("read", { path: "a.txt" })) },
      held,
      { text: "Over." },
    ],
  });
  await startChat(app, "go");
  await turn.reached(app);
  await scrollTo(app, 0.4);
  const key = await transcript(app).locator("[data-key]:has([data-tool])").nth(30).getAttribute("data-key");
  const line = transcript(app).locator(`[data-key="${key}"]`);
  const before = await line.boundingBox();
  turn.release();
  await expect(button(app, "Stop")).toBeHidden();
  expect(await line.boundingBox()).toEqual(before);
});

test("the outline and a link jump to any turn of a long chat", async ({ app, regy }) => {
  storeLongChat(regy, 2000, 200);
  await openStored(app);
  await expect(transcript(app).getByText("answer 1999.")).toBeInViewport();
  await button(app, "Outline").click();
  await expect(app.getByRole("dialog").getByText("question 1999")).toBeInViewport();
  expect(await elementCount(app)).toBeLessThan(MOST_ELEMENTS);
  await app.getByRole("textbox", { name: "Filter prompts" }).fill("question 777");
  await app.getByRole("dialog").getByText("question 777").click();
  await expect(transcript(app).getByText("question 777", { exact: true })).toBeInViewport();

  const rowId = await app.locator("[data-key]:has(> [data-marked])").getAttribute("data-key");
  await expectBoundedThroughout(app);
  await app.goto(`${app.url()}?at=${encodeURIComponent(rowId)}`);
  await expect(transcript(app).getByText("question 777", { exact: true })).toBeInViewport();
  await button(app, "Latest").click();
  await expect(transcript(app).getByText("answer 1999.")).toBeInViewport();
  await expect(app).not.toHaveURL(/at=/);
});

test("the inbox pages through many chats with a bounded DOM", async ({ page, stopped: regy }) => {
  const ids = Array.from({ length: 600 }, () => storeLongChat(regy, 1, 16));
  await regy.start();
  await page.goto(await regy.pairingLink());
  await button(page, "Pair").click();
  const rows = page.getByRole("navigation").getByRole("link", { name: /question 0/ });
  await expect(rows.first()).toBeVisible();
  await rows.nth(5).hover();
  const seen = new Set<string>();
  await expect
    .poll(
      async () => {
        for (const href of await rows.evaluateAll((all) => all.map((row) => row.getAttribute("href"))))
          seen.add(href);
        expect(await elementCount(page)).toBeLessThan(MOST_ELEMENTS);
        await page.mouse.wheel(0, 1200);
        await frames(page);
        return seen.size;
      },
      { intervals: [0] },
    )
    .toBe(ids.length);
});
