import {
  answered,
  button,
  composer,
  expect,
  script,
  send,
  startChat,
  test,
  transcript,
} from "./support/fixtures";
import { openPanel } from "./support/panels";
import { answers, bash, piSettings, tool } from "./support/scripts";
import { heldTurn } from "./support/turns";

const waiting = (page) => page.getByRole("list", { name: "Waiting messages" });

test("a turn that thinks, edits a file and runs a command reads as prompt, work, answer @main-job", async ({
  app,
  regy,
}) => {
  const prompt = "make it **bold**,\n  please";
  regy.write("greet.js", 'export const greeting = "hello";\n');
  answers(regy, {
    [prompt]: [
      { think: "The greeting is in one file.", tools: [tool("read", { path: "greet.js" })] },
      {
        tools: [
          tool("edit", { path: "greet.js", edits: [{ oldText: "hello", newText: "howdy" }] }),
          bash("exit 3"),
        ],
      },
      { tools: [bash("printf '\\033[32mgre''en\\033[0m\\n'; until [ -e released ]; do sleep 0.05; done")] },
      { text: "It says **howdy** now." },
    ],
  });
  await startChat(app, prompt);
  const log = transcript(app);

  const command = log.locator("[data-tool=bash][data-status=running]");
  await expect(command.getByText("green", { exact: true })).toHaveAttribute("style", /ansi-green/);
  await expect(command).toContainText(/[1-9]\d* s/);
  await expect(log.getByRole("button", { name: /^Thought/ })).toContainText("The greeting is in one file.");
  await expect(log.locator("[data-change=added]")).toContainText('greeting = "howdy"');
  await expect(log.locator("[data-change=removed] [class*=mark]")).toHaveText("hello");
  await expect(log.getByRole("link", { name: "greet.js" }).last()).toHaveAttribute(
    "href",
    /file=greet.js&line=1/,
  );
  expect(await log.locator("[data-prompt]").textContent()).toBe(prompt);
  await expect(app).toHaveTitle(/^◌ make it/);

  regy.write("released", "");
  await answered(app, "It says howdy now.");
  expect(regy.read("greet.js")).toContain("howdy");
  const sentence = log.getByRole("button", {
    name: /^Read 1 · edited 1 \(\+1 −1\) · ran 2, 1 failed · \d+ s · <?\$0\.\d\d$/,
  });
  await expect(sentence).toBeVisible();
  await expect(log.locator("[data-tool]")).toHaveCount(0);
  await sentence.click();
  await expect(log.locator("[data-tool]")).toHaveCount(4);
  await log.getByRole("button", { name: /^Read greet.js/ }).click();
  await expect(log.locator("[data-tool=read]")).toContainText('greeting = "hello"');
});

test("Enter steers, Alt+Enter queues, and a queued message can be edited or removed", async ({
  app,
  regy,
}) => {
  const turn = heldTurn(regy, { text: "released" });
  await startChat(app, turn.prompt);
  await turn.reached(app);
  for (const [text, key] of [
    ["later", "Alt+Enter"],
    ...[1, 2, 3, 4].map((count) => [`never ${count}`, "Alt+Enter"]),
    ["right now", "Enter"],
  ]) {
    await composer(app).fill(text);
    await composer(app).press(key);
  }
  const item = (text: string) => waiting(app).getByRole("listitem").filter({ hasText: text });
  await expect(item("right now")).toContainText("Steering");
  await expect(item("right now")).toBeInViewport({ ratio: 0.9 });
  for (const count of [1, 2, 3, 4]) {
    await item(`never ${count}`).getByRole("button", { name: "Remove" }).click();
    await expect(item(`never ${count}`)).toBeHidden();
  }
  await item("later").getByRole("button", { name: "Edit" }).click();
  await expect(composer(app)).toHaveValue("later");
  await composer(app).fill("much later");
  await button(app, "Queue").click();
  await expect(waiting(app).getByRole("listitem")).toHaveCount(2);

  turn.release();
  await answered(app, "echo: much later");
  expect(regy.storedPrompts().slice(1)).toEqual(["right now", "much later"]);
  await expect(transcript(app)).toContainText("You steered:right now");
  await expect(waiting(app)).toBeHidden();
});

test("Esc closes the panel first, then stops the turn, marks it, and hands the queue back", async ({
  app,
  regy,
}) => {
  await startChat(app, `talk ${script({ words: 100_000, rate: 50 })}`);
  await expect(transcript(app)).toContainText("w3");
  await composer(app).fill("at once");
  await button(app, "Steer").click();
  await expect(waiting(app)).toContainText("Steering");
  await composer(app).fill("afterwards");
  await button(app, "Queue").click();
  await expect(waiting(app)).toContainText("afterwards");
  await openPanel(app, "Files");
  await expect(button(app, "Close panel")).toBeVisible();
  await app.keyboard.press("Escape");
  await expect(button(app, "Close panel")).toBeHidden();
  await expect(waiting(app)).toContainText("afterwards");
  await app.keyboard.press("Escape");
  await answered(app, "Stopped");
  await expect(composer(app)).toHaveValue("at once\n\nafterwards");
  expect(regy.storedPrompts()).toHaveLength(1);
});

test("a retry is one line with a countdown, and a refusal says why", async ({ app, regy }) => {
  piSettings(regy, { retry: { baseDelayMs: 4000 } });
  await startChat(
    app,
    `again ${script({ status: 429, times: 1, error: "Slow down", text: "second time lucky" })}`,
  );
  await expect(transcript(app)).toContainText(/Retrying in \d s \(1 of \d\)\s*Slow down \(429\)/);
  await answered(app, "Retried once");
  await expect(transcript(app).locator("[data-answer]")).toHaveText("second time lucky");
  await send(app, `denied ${script({ status: 401, error: "Bad key" })}`);
  await answered(app, "Bad key (401)");
  await button(app, "Go on").click();
  await answered(app, "echo: Go on.");
  await expect(button(app, "Go on")).toBeHidden();
});

test("an answer is drawn richly, and nothing in it acts by itself", async ({ app, regy, context }) => {
  const text = [
    "| a | b |\n|---|--:|\n| 1 | 2 |",
    `| why | what |\n|---|---|\n| It is a sentence and not a column of words | ${"wide".repeat(40)} |`,
    "- [x] done\n- [ ] open",
    "It costs $5 or $10, and $x^2$ grows.\n\n$$\n\\frac{1}{2}\n$$",
    "```rust\nfn main() {}\n```",
    '<img src="/seen-html" onerror="document.title=1"><script>document.title=1</script>',
    "[bad](javascript:alert(1)) [local](/seen-link) [good](https://example.test/a) ![chart](https://example.test/seen.png) ![own](/seen-image)",
  ].join("\n\n");
  answers(regy, { show: [{ text }] });
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await startChat(app, "show");
  await answered(app, "Load chart from example.test");

  const log = transcript(app);
  await expect(log.getByRole("cell", { name: "2" })).toHaveCSS("text-align", "right");
  expect((await log.getByRole("cell", { name: "It is a sentence" }).boundingBox()).width).toBeGreaterThan(
    120,
  );
  await expect(log.getByRole("checkbox", { checked: true })).toHaveCount(1);
  await expect(log.locator("math msup")).toHaveCount(1);
  await expect(log.locator("math mfrac")).toHaveCount(1);
  await expect(log).toContainText("It costs $5 or $10");
  await expect(log.getByText("fn", { exact: true })).toHaveAttribute("style", /keyword/);
  await button(app, "Copy code").click();
  await expect.poll(() => app.evaluate(() => navigator.clipboard.readText())).toBe("fn main() {}");

  await expect(log).toContainText("<script>document.title=1</script>");
  await expect(log.locator("img, script")).toHaveCount(0);
  await expect(log.getByRole("link")).toHaveText(["good"]);
  expect(requests.filter((url) => url.includes("seen") || !url.startsWith(regy.origin))).toEqual([]);
});

test("a chat is renamed, compacted and closed from its menu", async ({ app, regy }) => {
  piSettings(regy, { compaction: { keepRecentTokens: 1 } });
  await startChat(app, "first");
  await answered(app, "echo: first");
  await send(app, "second");
  await answered(app, "echo: second");
  const choose = async (name: string) => {
    await button(app, "Chat menu").click();
    await app.getByRole("menuitem", { name }).click();
  };
  await choose("Rename");
  await app.getByRole("textbox", { name: "Name" }).fill("Better name");
  await app.keyboard.press("Enter");
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("Better name");
  await expect(app.getByRole("link", { name: /Better name/ })).toBeVisible();
  await choose("Compact context");
  await answered(app, "Earlier messages were compacted");
  await choose("Close Pi");
  await expect(app.getByText("Pi is closed")).toBeVisible();
  await send(app, "third");
  await answered(app, "echo: third");
});

test("a prompt is edited in place, its versions are a click apart, and it forks", async ({ app }) => {
  await startChat(app, "first");
  await answered(app, "echo: first");
  await send(app, "left");
  await answered(app, "echo: left");
  const choose = async (name: string) => {
    await button(app, "Prompt menu").last().click();
    await app.getByRole("menuitem", { name }).click();
  };
  await choose("Edit");
  await app.getByRole("textbox", { name: "Edited prompt" }).fill("right");
  await app.keyboard.press("Enter");
  await answered(app, "echo: right");
  const prompts = transcript(app).locator("[data-prompt]");
  await expect(prompts).toHaveText(["first", "right"]);
  await expect(app.getByRole("group", { name: "Versions" })).toHaveText("2/2");
  await button(app, "Previous version").click();
  await expect(prompts).toHaveText(["first", "left"]);
  await expect(app.getByRole("group", { name: "Versions" })).toHaveText("1/2");

  const original = app.url();
  await choose("Fork from here");
  await expect(app).not.toHaveURL(original);
  await expect(composer(app)).toHaveValue("left");
  await expect(prompts).toHaveText(["first"]);
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("Fork of first");

  await app.goBack();
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("first");
  expect(await app.getByText("You are in the fork now.").count()).toBe(0);
});
