import { expectAccessible } from "./support/axe";
import { answered, button, expect, pair, phone, send, startChat, test, transcript } from "./support/fixtures";
import { answers, bash, tool } from "./support/scripts";

const question = (page) => page.getByRole("region", { name: "Question" });

test.describe("on a phone", () => {
  test.use(phone);

  test("a call is denied with a reason, and the next one approved", async ({ app, regy }) => {
    regy.write("../notes/old.md", "keep me\n");
    regy.write("../notes/todo.md", "# To do\n\n- ship it\n");
    const edits = [{ oldText: "- ship it", newText: "- ship it\n- write the changelog" }];
    answers(regy, {
      "Tidy my notes": [
        { tools: [bash("ls ../notes")] },
        { tools: [bash("cd ../notes && rm old.md")] },
        { tools: [tool("edit", { path: "../notes/todo.md", edits })] },
        { text: "Added it to your list." },
      ],
    });
    await startChat(app, "Tidy my notes");
    await expect(question(app)).toContainText("cd ../notes && rm old.md");
    await expect(question(app)).toContainText("outside-delete");
    await expect(question(app)).not.toContainText("More below");
    await expect(transcript(app).locator("[data-status=waiting]")).toContainText("needs approval");
    await expect(transcript(app).locator("[data-status=running]")).toHaveCount(0);
    await expect(button(app, "Allow once")).toBeEnabled();
    await expectAccessible(app);

    await button(app, "Deny…").click();
    const reason = app.getByRole("textbox", { name: "Reason" });
    await expect(reason).toBeFocused();
    await reason.fill("I still need that one.");
    await app.reload();
    await expect(reason).toHaveValue("I still need that one.");
    await expectAccessible(app);
    await button(app, "Deny").click();

    await expect(question(app).locator("[data-change=added]")).toContainText("- write the changelog");
    await expect(transcript(app).locator("[data-status=denied]")).toContainText("I still need that one.");
    await expect(button(app, "Allow once")).toBeEnabled();
    await expectAccessible(app);
    await button(app, "Allow once").click();
    await answered(app, "Added it to your list.");
    await expect(transcript(app)).toContainText("1 denied");
    expect(regy.read("../notes/old.md")).toBe("keep me\n");
    expect(regy.read("../notes/todo.md")).toContain("- write the changelog");
  });

  test("a long command with many concerns leaves the answers in view, also above a keyboard", async ({
    app,
    regy,
  }) => {
    const lines = Array.from({ length: 40 }, (_, line) => `echo "<b>${"long".repeat(line)}</b>"`);
    const risky = "cat .env; touch ../a ../b/c; rm ../notes/x; git reset --hard; ls ~/.cache/regy";
    answers(regy, { go: [{ tools: [bash([risky, ...lines].join("\n"))] }, { text: "Left it." }] });
    await startChat(app, "go");
    await expect(question(app)).toContainText("<b>longlong</b>");
    await expect(question(app).getByText("More below")).toBeInViewport();
    await expect(button(app, "Allow once")).toBeEnabled();
    await expect(button(app, "Allow once")).toBeInViewport({ ratio: 1 });
    await expectAccessible(app);
    await button(app, "Deny…").click();
    await app.setViewportSize({ width: 390, height: 420 });
    await expect(app.getByRole("textbox", { name: "Reason" })).toBeInViewport({ ratio: 1 });
    await expect(button(app, "Deny")).toBeInViewport({ ratio: 1 });
    expect(await app.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await app.keyboard.press("Enter");
    await answered(app, "Left it.");
  });
});

test("the mode and the grants are the chat's, and another device answers from its inbox", async ({
  app,
  regy,
  newDevice,
}) => {
  const count = [{ tools: [bash("echo ran | tee -a runs.txt")] }];
  answers(regy, {
    first: [...count, { text: "one" }],
    second: [...count, { text: "two" }],
    third: [...count, { text: "three" }],
    fourth: [...count, { text: "four" }],
  });
  await button(app, "Approvals: Guarded").click();
  await app.getByRole("radio", { name: "Ask" }).click();
  await expect(app.getByRole("radio", { name: "Ask" })).toBeChecked();
  await button(app, "Close").click();
  await startChat(app, "first");
  await expect(question(app)).toContainText("allows running echo, running tee, and writes and edits.");
  await button(app, "Allow for this chat").click();
  await answered(app, "one");
  await send(app, "second");
  await answered(app, "two");

  await button(app, "Approvals: Ask").click();
  await expect(app.getByRole("list", { name: "Allowed for this chat" }).getByRole("listitem")).toHaveCount(3);
  await expectAccessible(app);
  await button(app, "Revoke running tee").click();
  await expect(button(app, "Revoke running tee")).toBeHidden();
  await button(app, "Close").click();
  await send(app, "third");
  await expect(question(app)).toContainText("ask-mode");

  const other = await newDevice(phone);
  await pair(other, await regy.pairingLink());
  await expect(other.getByRole("group", { name: "Run this command?" })).toContainText("tee -a runs.txt");
  await expect(button(other, "Allow once")).toBeEnabled();
  await expectAccessible(other);
  await button(other, "Allow once").click();
  await answered(app, "three");
  await expect(question(app)).toBeHidden();
  expect(regy.read("runs.txt")).toBe("ran\nran\nran\n");

  await test.step("one key allows a call, and none of the composer's does", async () => {
    await send(app, "fourth");
    await expect(question(app)).toBeFocused();
    await expect(button(app, "Allow once")).toBeEnabled();
    for (const key of ["Enter", "Control+Enter", "Shift+Enter", "Alt+Enter"]) await app.keyboard.press(key);
    expect(await button(app, "Allow once").isEnabled()).toBe(true);
    await app.keyboard.press("Control+Shift+Enter");
    await answered(app, "four");
    expect(regy.read("runs.txt")).toBe("ran\n".repeat(4));
  });
});
