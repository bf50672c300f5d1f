import { expectAccessible } from "./support/axe";
import {
  answered,
  button,
  composer,
  expect,
  phone,
  send,
  startChat,
  test,
  transcript,
} from "./support/fixtures";
import { openPanel } from "./support/panels";
import { answers, bash } from "./support/scripts";

test.use(phone);

test("the switch walls in a new chat and its terminal, and a profile holds it on", async ({ app, regy }) => {
  regy.write("../notes/diary.txt", "dummy secret\n");
  answers(regy, {
    "Look around": [{ tools: [bash("cat ~/notes/diary.txt > seen.txt")] }, { text: "Looked." }],
  });
  const toggle = app.getByRole("switch", { name: "Sandbox" });
  const newChat = app.url();
  await expect(toggle).not.toBeChecked();
  await toggle.check();
  await expectAccessible(app);
  await startChat(app, "Look around");
  await answered(app, "Looked.");
  await expect(transcript(app)).toContainText("1 failed");
  expect(regy.read("seen.txt")).toBe("");
  await app.reload();
  await expect(app.getByText("Sandboxed", { exact: true })).toBeVisible();

  await openPanel(app, "Terminal");
  const screen = app.locator(".xterm-rows");
  await expect(app.getByRole("img", { name: "(sandboxed)" })).toBeVisible();
  await expect(screen).toContainText(/[$#]/);
  await screen.click({ force: true });
  await app.keyboard.insertText("cat ~/notes/diary.txt");
  await app.keyboard.press("Enter");
  await expect(screen).toContainText("No such file");
  await expectAccessible(app);

  await button(app, "Close panel").click();
  await send(app, "!cat ~/notes/diary.txt || echo walled $((6 * 7))");
  await button(app, "Run").click();
  await expect(screen).toContainText("walled 42");
  await button(app, "Close panel").click();
  await expect(composer(app)).toHaveValue("");

  await app.goto(newChat);
  await app.getByText("New chat").locator("visible=true").first().click();
  await expect(toggle).toBeChecked();
  await toggle.uncheck();
  regy.write("../.config/regy/profiles/work/profile.toml", 'workspaces = ["~"]\nsandbox = true\n');
  await app.reload();
  await expect(toggle).toBeDisabled();
  await expect(toggle).toBeChecked();
  await expect(button(app, "Send")).toBeVisible();
});
