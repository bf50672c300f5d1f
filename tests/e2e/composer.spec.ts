import { randomBytes } from "node:crypto";
import {
  answered,
  button,
  composer,
  expect,
  phone,
  script,
  send,
  startChat,
  test,
  transcript,
} from "./support/fixtures";
import { openPanel } from "./support/panels";
import { answers, tool } from "./support/scripts";

/** Pastes or drops a PNG of that size on the composer. */
const give = (page, how: "paste" | "drop", width: number, height: number) =>
  composer(page).evaluate(
    async (field, [how, width, height]) => {
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext("2d").fillRect(0, 0, width / 2, height);
      const data = new DataTransfer();
      data.items.add(new File([await canvas.convertToBlob()], "shot.png", { type: "image/png" }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      field.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    [how, width, height],
  );

test("images are pasted and dropped, shrunk, kept in the draft and shown; a large one crosses once, on sight", async ({
  app,
  regy,
}) => {
  await give(app, "paste", 4000, 1000);
  await expect(app.getByAltText("Image 1")).toBeVisible();
  await give(app, "drop", 300, 200);
  await expect(app.getByAltText("Image 2")).toBeVisible();
  await give(app, "drop", 50, 50);
  await button(app, "Remove image 3").click();

  const chooser = app.waitForEvent("filechooser");
  await button(app, "Attach images").click();
  await (await chooser).setFiles({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("words") });
  await expect(app.getByText("notes.png is not a picture")).toBeVisible();

  await app.reload();
  await expect(app.getByAltText("Image 2")).toBeVisible();
  await startChat(app, "look");
  await answered(app, "echo: look");
  const widths = () =>
    transcript(app)
      .locator("img")
      .evaluateAll((all: HTMLImageElement[]) => all.map((image) => image.naturalWidth));
  await expect.poll(widths).toEqual([2000, 300]);

  // Bytes behind a PNG's end are kept by Pi and ignored by decoders.
  const png = await app.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } });
  regy.write("big.png", Buffer.concat([png, randomBytes(3_000_000)]));
  const before = regy.network.bytesToBrowser;
  const megabytes = () => Math.floor((regy.network.bytesToBrowser - before) / 1e6);
  await send(
    app,
    `read ${script({ tools: [{ name: "read", args: { path: "big.png" } }] }, { text: "Seen." })}`,
  );
  await answered(app, "Read 1");
  const work = app.getByRole("button", { name: /^Read 1/ });
  for (const expected of [
    [2000, 300, 8],
    [2000, 300],
    [2000, 300, 8],
  ]) {
    await work.click();
    await expect.poll(widths).toEqual(expected);
    expect(megabytes()).toBe(3);
  }
  await app.reload();
  await expect.poll(widths).toEqual([2000, 300]);
  expect(megabytes()).toBe(3);
});

test("a rewound prompt returns to the composer with its images, which Pi gets again", async ({
  app,
  regy,
}) => {
  const write = tool("write", { path: "logo.txt", content: "logo" });
  answers(regy, { "Draw this": [{ tools: [write] }, { text: "Drawn." }] });
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await give(app, "paste", 300, 200);
  await expect(app.getByAltText("Image 1")).toBeVisible();
  await send(app, "Draw this");
  await answered(app, "Drawn.");

  await app.getByRole("link", { name: "Undo", exact: true }).click();
  await app.getByLabel("Rewind the conversation too").check();
  await button(app, "Undo 1 file").click();
  await expect(composer(app)).toHaveValue("Draw this");
  await expect(transcript(app).locator("img")).toHaveCount(0);

  await send(app, "Describe this");
  await answered(app, "echo: Describe this");
  const images = regy
    .storedMessages()
    .flatMap(({ role, content }) => (role === "user" ? content : []))
    .filter(({ type }) => type === "image");
  expect(images).toEqual([images[0], images[0]]);
  expect(images[0].data).toBeTruthy();
});

test("/ completes commands, @ completes files, and ↑ recalls", async ({ app, regy }) => {
  regy.write("../.pi/agent/prompts/review.md", "---\ndescription: Review the change\n---\nLook it over.");
  regy.write("src/deep/parse_header.rs", "");
  regy.write("my notes.md", "");
  await composer(app).pressSequentially("/");
  await expect(app.getByRole("option")).toContainText(["/model", "/review"]);
  await expect(app.getByRole("option", { name: "/llama" })).toBeHidden();
  await composer(app).pressSequentially("model thin");
  await app.keyboard.press("Enter");
  await expect(app.getByRole("dialog").getByRole("option")).toHaveText([/thinker/]);
  await button(app, "Close").click();

  await composer(app).pressSequentially("/rev");
  await expect(app.getByRole("option")).toHaveText(["/reviewReview the change"]);
  await app.keyboard.press("Tab");
  await expect(composer(app)).toHaveValue("/review ");

  await composer(app).fill("");
  await composer(app).pressSequentially("see @parsehead");
  await expect(app.getByRole("option")).toHaveText([/parse_header.rs/]);
  await app.keyboard.press("Enter");
  await composer(app).pressSequentially("and @notes");
  await app.getByRole("option", { name: "my notes.md" }).click();
  const prompt = 'see @src/deep/parse_header.rs and @"my notes.md" ';
  await expect(composer(app)).toHaveValue(prompt);
  await app.keyboard.press("Enter");
  await answered(app, "echo: see");

  await composer(app).fill("/name Parsing");
  await app.keyboard.press("Enter");
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("Parsing");
  await composer(app).fill("/export");
  await app.keyboard.press("Enter");
  await expect(app.getByRole("dialog", { name: "Export this chat" })).toBeVisible();
  await button(app, "Close").click();
  await composer(app).press("ArrowUp");
  await expect(composer(app)).toHaveValue(prompt);
  await app.keyboard.press("ArrowDown");
  await expect(composer(app)).toHaveValue("");
  await composer(app).blur();
  await app.keyboard.type("typed");
  await app.keyboard.press("ArrowUp");
  await expect(composer(app)).toHaveValue("typed");
  await app.keyboard.press("End");
  await app.getByRole("button", { name: /^Model/ }).click();
  await button(app, "Close").click();
  await app.keyboard.type(" on");
  await expect(composer(app)).toHaveValue("typed on");
  expect(regy.storedPrompts()).toHaveLength(1);
});

test("the app's own commands are carried out, and `!` runs nothing unasked", async ({ app, regy }) => {
  const enter = async (text: string) => {
    await expect(app.locator("dialog:modal")).toHaveCount(0);
    await composer(app).fill(text);
    await composer(app).press("Enter");
  };
  await enter("!touch early");
  await expect(app.getByRole("dialog")).toContainText("outside any sandbox");
  await app.keyboard.press("Enter");
  await expect(app.getByText("Exited with code 0")).toBeVisible();
  expect(regy.read("early")).toBe("");
  await app.goBack();

  await enter("!important > made");
  await button(app, "Close").click();
  await expect(composer(app)).toHaveValue("!important > made");
  await enter("!important > made");
  await button(app, "Send to Pi as text").click();
  await answered(app, "echo: !important");
  expect(() => regy.read("made")).toThrow("ENOENT");
  const chat = app.url();

  const sheets = { tree: "Outline", name: "Rename chat", thinking: "Model", login: "Sign in to a provider" };
  for (const [command, name] of Object.entries(sheets)) {
    await enter(`/${command}`);
    await app.getByRole("dialog", { name }).getByRole("button", { name: "Close", exact: true }).click();
  }
  await enter("/login gro");
  await expect(app.getByRole("option").first()).toContainText("Groq");
  await button(app, "Close").click();
  await enter("/model thinker");
  await app.getByRole("option", { name: "thinker" }).click();
  await expect(app.getByRole("button", { name: /^Model: thinker/ })).toBeVisible();
  await enter("/thinking High");
  await expect(app.getByRole("button", { name: /^Model: thinker high/ })).toBeVisible();
  const pages = { resume: /\/search/, settings: /\/settings/, new: /\/new\?workspace=.*project$/ };
  for (const [command, url] of Object.entries(pages)) {
    await enter(`/${command}`);
    await expect(app).toHaveURL(url);
    await app.goBack();
    await expect(transcript(app)).toBeVisible();
  }
  await enter("/compact keep the names");
  await expect(app.getByText(/Nothing to compact/)).toBeVisible();
  expect(regy.storedPrompts()).toEqual(["!important > made"]);
  await enter("/fork");
  await expect(app.getByRole("heading", { level: 1 })).toHaveText("Fork of !important > made");
  expect(app.url()).not.toBe(chat);
});

test("completions that were asked for offline appear once the computer is back", async ({ app, regy }) => {
  regy.write("../.pi/agent/prompts/review.md", "---\ndescription: Review the change\n---\nLook it over.");
  regy.network.cut();
  await composer(app).pressSequentially("/rev");
  regy.network.restore();
  await expect(app.getByRole("option")).toHaveText(["/reviewReview the change"]);
});

test("the Enter that ends an IME composition sends nothing, in Safari's order too", async ({ app, regy }) => {
  await composer(app).fill("日本");
  await composer(app).evaluate((field) => {
    const enter = (init) =>
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, ...init }));
    field.dispatchEvent(new CompositionEvent("compositionstart"));
    enter({ isComposing: true });
    field.dispatchEvent(new CompositionEvent("compositionend"));
    enter({ keyCode: 229 });
  });
  await app.keyboard.press("Shift+Enter");
  await app.keyboard.insertText("語");
  await app.keyboard.press("Enter");
  await answered(app, "echo: 日本");
  expect(regy.storedPrompts()).toEqual(["日本\n語"]);
});

test("the model picker searches, puts recent models first, and sets the model and its thinking", async ({
  app,
  regy,
}) => {
  const picker = app.getByRole("button", { name: /^Model/ });
  await picker.click();
  await app.getByRole("combobox", { name: "Search models" }).fill("SCR tin");
  await expect(app.getByRole("option")).toHaveText([/tiny.*32K\s*\$3 \/ \$15/]);
  await app.keyboard.press("Enter");
  await startChat(app, "one");
  await answered(app, "echo: one");

  await picker.click();
  await expect(app.getByRole("dialog")).toContainText(/of 32K tokens\s*Cost so far\s*<?\$0\.0/);
  await app.getByRole("option", { name: /thinker/ }).click();
  await expect(picker).toContainText("thinker");
  await picker.click();
  await expect(app.getByRole("option")).toHaveText([/thinker/, /tiny/, /plain/]);
  await app.getByRole("radio", { name: "high" }).click();
  await expect(picker).toContainText("high");
  await app.keyboard.press("Escape");
  await send(app, "two");
  await answered(app, "echo: two");
  expect(regy.storedMessages().flatMap(({ model }) => model ?? [])).toEqual(["tiny", "thinker"]);
});

test("a folder is chosen by browsing or typing, and a wrong path says why", async ({ app, regy }) => {
  regy.write("../code/my app/README.md", "");
  const field = app.getByRole("textbox", { name: "Folder" });
  const slowSheet = Promise.withResolvers<void>();
  await app.route("**/WorkspaceSheet*", (route) => slowSheet.promise.then(() => route.continue()));
  await button(app, "Folder: project").click();
  await app.keyboard.type("early");
  await expect(composer(app)).toHaveValue("");
  slowSheet.resolve();
  await field.fill("~/nowhere");
  await app.keyboard.press("Enter");
  await expect(app.getByRole("dialog").getByRole("alert")).toHaveText(/^[^`]*nowhere[^`]*$/);
  await button(app, "Create “nowhere”").click();
  await expect(field).toHaveValue("~/nowhere/");
  await field.fill("~/co");
  await expect(button(app, "code")).toBeVisible();
  await field.press("Enter");
  await expect(field).toHaveValue("~/code/");
  await field.fill("");
  for (const name of ["Home", "code", "my app"]) await button(app, name).click();
  await expect(field).toHaveValue("~/code/my app/");
  await button(app, "Use this folder").click();
  await startChat(
    app,
    `where ${script({ tools: [{ name: "write", args: { path: "here", content: "yes" } }] })}`,
  );
  await answered(app, "Edited 1");
  expect(regy.read("../code/my app/here")).toBe("yes");

  await app.goto(`${app.url().replace(/\/c\/.*/, "/new")}?workspace=${regy.workspace}`);
  await button(app, "Folder: project").click();
  await field.fill("my a");
  await expect(app.getByRole("dialog").getByRole("button", { name: /my app/ })).toBeVisible();
  await field.press("Enter");
  await expect(button(app, "Folder: my app")).toBeFocused();
  await app.keyboard.type("next");
  await expect(composer(app)).toHaveValue("next");
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a 500-character word and a keyboard cause no sideways scroll, and Send stays in view", async ({
    app,
  }) => {
    const word = "x".repeat(500);
    await composer(app).fill(word);
    await app.keyboard.press("Enter");
    await expect(composer(app)).toHaveValue(`${word}\n`);
    await startChat(
      app,
      `${word} ${script({ tools: [{ name: "bash", args: { command: `echo ${word}` } }] }, { text: `${word} \`${word}\` over` })}`,
    );
    await answered(app, "Ran 1");
    await app.getByRole("button", { name: /^Ran 1/ }).tap();
    await app.setViewportSize({ width: 390, height: 380 });
    await composer(app).fill(`${word}\n`.repeat(20));
    await expect(button(app, "Send")).toBeInViewport({ ratio: 1 });
    const overflow = (element: Element) => element.scrollWidth - element.clientWidth;
    for (const box of [app.locator("html"), transcript(app), composer(app)])
      expect(await box.evaluate(overflow)).toBe(0);
  });

  test("Send takes the word that the keyboard is still composing", async ({ app, regy, context }) => {
    await composer(app).fill("hello ");
    const keyboard = await context.newCDPSession(app);
    await keyboard.send("Input.imeSetComposition", { text: "world", selectionStart: 5, selectionEnd: 5 });
    await button(app, "Send").tap();
    await answered(app, "echo: hello");
    expect(regy.storedPrompts()).toEqual(["hello world"]);
  });

  test("a search takes the word that the keyboard is still composing", async ({ app, context }) => {
    await startChat(app, "okapi");
    await answered(app, "echo: okapi");
    await button(app, "Back").click();
    await app.getByRole("link", { name: "Search" }).click();
    await app.getByRole("searchbox").focus();
    const keyboard = await context.newCDPSession(app);
    await keyboard.send("Input.imeSetComposition", { text: "okapi", selectionStart: 5, selectionEnd: 5 });
    await expect(app.getByRole("region", { name: "Results" })).toContainText("okapi");
    await app.getByRole("region", { name: "Results" }).getByRole("link").last().click();
    await answered(app, "echo: okapi");
    await button(app, "Back").click();
    await expect(app.getByRole("searchbox")).toHaveValue("okapi");
  });

  test("Back closes a layer, and then leaves the chat in one step", async ({ app }) => {
    await startChat(app, "hello");
    await answered(app, "echo: hello");
    const chat = app.url();
    await button(app, "Chat menu").tap();
    await app.getByRole("menuitem", { name: "Rename" }).tap();
    await expect(app.getByRole("dialog", { name: "Rename chat" })).toBeVisible();
    await app.evaluate(() => history.back());
    await expect(app.getByRole("dialog")).toBeHidden();
    expect(app.url()).toBe(chat);

    await app.getByRole("button", { name: /^Model/ }).tap();
    await button(app, "Close").tap();
    await app.evaluate(() => history.back());
    await expect(app.getByRole("heading", { name: "Recent" })).toBeVisible();

    await app.getByRole("link", { name: /hello/ }).tap();
    await openPanel(app, "Files");
    await app.setViewportSize({ width: 320, height: 640 });
    await expect(button(app, "Close panel")).toBeInViewport({ ratio: 1 });
    await button(app, "Close panel").tap();
    await button(app, "Chat menu").tap();
    await app.getByRole("menuitem", { name: "Delete" }).tap();
    await expect(app.getByText("Deleted “hello”")).toBeVisible();
    expect(await app.evaluate(() => [location.pathname, history.state.back])).toEqual(["/", null]);
  });

  test("an app with empty storage pairs from a pasted link", async ({ page, regy }) => {
    await page.goto(regy.origin);
    const field = page.getByRole("textbox", { name: "Pairing link" });
    await field.fill("https://example.test/");
    await button(page, "Continue").tap();
    await expect(page.getByRole("alert")).toContainText("not a pairing link");
    await field.fill(` ${await regy.pairingLink()} `);
    await button(page, "Continue").tap();
    await button(page, "Pair").tap();
    await expect(composer(page)).toBeVisible();
  });
});
