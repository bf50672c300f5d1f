import {
  answered,
  button,
  composer,
  expect,
  pair,
  phone,
  send,
  startChat,
  test,
  transcript,
} from "./support/fixtures";

const question = (page) => page.getByRole("region", { name: "Question" });
const command = (name: string, body: string) =>
  `export default (pi) => pi.registerCommand("${name}", { description: "A test", handler: async (_, { ui }) => { ${body} } });`;

test("the four dialogs dock in the composer's place", async ({ app, regy }) => {
  regy.extension(
    "ask",
    command(
      "ask",
      `const given = [await ui.select("Which colour?", ["red", "blue"]), await ui.confirm("Sure?", "It is permanent."),
        await ui.input("Name?", "a name"), await ui.editor("Notes?", "one\\n"), await ui.input("Skip me")];
      ui.notify(JSON.stringify(given));`,
    ),
  );
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await send(app, "/ask");
  await expect(question(app)).toContainText("Which colour?");
  await expect(composer(app)).toBeHidden();
  await expect(button(app, "Stop")).toBeVisible();
  await expect(app).toHaveTitle(/^\(1\) ◆/);
  await button(app, "blue").click();
  await expect(question(app)).toContainText("It is permanent.");
  await button(app, "No").click();
  await app.getByPlaceholder("a name").fill("Ada");
  await app.keyboard.press("Enter");
  const answer = app.getByRole("textbox", { name: "Your answer" });
  await expect(answer).toHaveValue("one\n");
  await answer.fill("one\ntwo");
  await app.reload();
  await expect(answer).toHaveValue("one\ntwo");
  await button(app, "Answer").click();
  await expect(question(app)).toContainText("Skip me");
  await button(app, "Skip").click();
  await expect(app.getByText('["blue",false,"Ada","one\\ntwo",null]')).toBeVisible();
  await expect(composer(app)).toBeFocused();
});

test("the five surfaces show what an extension sets", async ({ app, regy }) => {
  regy.extension(
    "show",
    command(
      "show",
      `ui.notify("Disk is <b>full</b>", "warning"); ui.setStatus("build", "\\x1b[31mred build\\x1b[0m");
      ui.setWidget("above", ["line one", "line two"]); ui.setWidget("below", ["footer"], { placement: "belowEditor" });
      ui.setTitle("Custom title"); ui.setEditorText("suggested words");`,
    ),
  );
  await startChat(app, "/show");
  await expect(app.getByText("Disk is <b>full</b>")).toBeVisible();
  await expect(app.getByText("red build")).toHaveAttribute("style", /ansi-red/);
  await expect(app).toHaveTitle(/Custom title · Regy/);
  await expect(composer(app)).toHaveValue("suggested words");
  const top = async (locator) => (await locator.boundingBox()).y;
  expect(await top(app.getByText("line two"))).toBeLessThan(await top(composer(app)));
  expect(await top(app.getByText("footer"))).toBeGreaterThan(await top(composer(app)));
  await button(app, "Dismiss").click();
  await expect(app.getByText("Disk is")).toBeHidden();
});

test("a question is answered from the inbox, and one key goes to the chat that asks", async ({
  app,
  regy,
  newDevice,
}) => {
  regy.extension(
    "ask",
    command("ask", `ui.notify("chose " + (await ui.select("Deploy where?", ["staging", "production"])));`),
  );
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await send(app, "/ask");
  await expect(question(app)).toBeVisible();
  const asking = app.url();
  await app.getByRole("link", { name: "New chat" }).click();
  await expect(button(app, "staging")).toBeVisible();
  await app.keyboard.press("F8");
  await expect(app).toHaveURL(asking);

  const small = await newDevice(phone);
  await pair(small, await regy.pairingLink());
  await expect(small.getByRole("heading", { name: "Needs you" })).toBeVisible();
  await button(small, "staging").tap();
  await expect(app.getByText("chose staging")).toBeVisible();
  await expect(question(app)).toBeHidden();
  await expect(small.getByRole("heading", { name: "Needs you" })).toBeHidden();
});

test("a project's own extension is named, and runs only once the folder is trusted", async ({
  app,
  regy,
}) => {
  regy.write(
    ".pi/extensions/local.ts",
    `export default (pi) => pi.on("agent_start", (_, { ui }) => ui.notify("local code ran"));`,
  );
  await startChat(app, "before");
  await answered(app, "echo: before");
  await expect(app.getByText(".pi/extensions")).toBeVisible();
  await expect(app.getByText("local code ran")).toBeHidden();
  await button(app, "Trust this folder").click();
  await expect(button(app, "Trust this folder")).toBeHidden();
  await send(app, "after");
  await expect(app.getByText("local code ran")).toBeVisible();
});

test("the next message clears an extension's notes, but not its errors", async ({ app, regy }) => {
  regy.extension(
    "notes",
    `export default (pi) => pi.registerCommand("notes", { handler: async (_, { ui }) => { ui.notify("all is well"); ui.notify("disk is full", "error"); } });`,
  );
  await startChat(app, "/notes");
  await expect(app.getByText("disk is full")).toBeVisible();
  await expect(app.getByText("all is well")).toBeVisible();
  await send(app, "next");
  await expect(app.getByText("all is well")).toBeHidden();
  await answered(app, "echo: next");
  await expect(app.getByText("disk is full")).toBeVisible();
});

test("when Pi dies, its own words are shown and the next message goes on", async ({ app, regy }) => {
  regy.extension("die", command("die", `console.error("out of cheese"); process.exit(9);`));
  await startChat(app, "hello");
  await answered(app, "echo: hello");
  await send(app, "/die");
  await expect(app.getByRole("alert").filter({ hasText: "Pi is not running" })).toContainText(
    "out of cheese",
  );
  await send(app, "still there?");
  await expect(transcript(app)).toContainText("echo: still there?");
  await expect(app.getByText("Pi is not running")).toBeHidden();
});
