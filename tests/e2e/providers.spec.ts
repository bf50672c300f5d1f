import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./support/axe";
import { answered, button, composer, desktop, expect, phone, send } from "./support/fixtures";
import { chooseProvider, credentials, enterKey, manage, openSettings, test } from "./support/providers";

for (const [size, device] of Object.entries({ phone, desktop })) {
  test.describe(size, () => {
    test.use(device);

    test("the first prompt offers sign-in, keeps the draft and goes on", async ({
      signedOut: page,
      stopped,
    }) => {
      await expect(page.getByText("Pi has no model to use yet")).toBeVisible();
      await send(page, "keep these words");
      await expect(page.getByRole("option", { name: "Anthropic" })).toBeVisible();
      await expectAccessible(page);
      await page.goBack();
      await expect(composer(page)).toHaveValue("keep these words");

      await button(page, "Send").click();
      await chooseProvider(page, "Groq");
      await enterKey(page, "GROQ_API_KEY=gsk_hush");
      await expect(page.getByRole("alert")).toContainText("a variable's name");
      await expectAccessible(page);
      await enterKey(page, " gsk_hush ");
      await expect(page.getByText(/Pi lists \d+ models from Groq/)).toBeVisible();
      await expectAccessible(page);
      await button(page, "Send my message").click();
      await answered(page, "echo: keep these words");

      expect(credentials(stopped).groq.key).toBe("gsk_hush");
      const storage = JSON.stringify(await page.context().storageState({ indexedDB: true }));
      expect(storage).toContain("provider.listed");
      expect(storage + (await page.content()) + stopped.daemon.stderr).not.toContain("gsk_hush");
    });

    test("accounts are signed in to by pasted code and device code", async ({ signedOut: page, stopped }) => {
      await openSettings(page);
      await button(page, "Sign in to a provider").click();
      await chooseProvider(page, "Anthropic");
      await expectAccessible(page);
      await page.getByRole("button", { name: "Sign in with an account" }).click();
      for (const code of ["wrong-code", "right-code"]) {
        await page.getByRole("button", { name: "Copy code login" }).click();
        await expect(page.getByRole("link", { name: "Open claude.ai" })).toHaveAttribute(
          "href",
          /code_challenge/,
        );
        await expectAccessible(page);
        // As when a phone unloads the app behind the provider's page.
        if (code === "right-code") await page.reload();
        await page.getByLabel("Paste the code").fill(code);
        await button(page, "Continue").click();
        if (code === "right-code") break;
        await expect(page.getByRole("alert")).toContainText("invalid_grant");
        await expectAccessible(page);
        await button(page, "Try again").click();
      }
      await button(page, "Done").click();

      await button(page, "Sign in to a provider").click();
      await chooseProvider(page, "xAI");
      await page.getByRole("button", { name: "Sign in with an account" }).click();
      await expect(page.getByText("WXYZ-1234")).toBeVisible();
      await expectAccessible(page);
      // As when a phone shows the provider's page.
      stopped.network.cut();
      writeFileSync(join(stopped.piDir, "approved"), "");
      await expect.poll(() => credentials(stopped).xai?.type).toBe("oauth");
      stopped.network.restore();
      await button(page, "Done").click();
      await page.reload();
      await expect(page.getByText(/^Account · \d+ models$/)).toHaveCount(2);
      await expect(page.getByRole("dialog")).toHaveCount(0);
      await expectAccessible(page);
    });
  });
}

test("a key is replaced and forgotten, and a terminal's login shows by itself", async ({
  signedOut: page,
  stopped,
}) => {
  await openSettings(page);
  await expect(page.getByRole("button", { name: "Model None yet" })).toBeVisible();
  writeFileSync(join(stopped.piDir, "auth.json"), JSON.stringify({ groq: { type: "api_key", key: "old" } }));
  await expect(page.getByText(/^API key · \d+ models$/)).toBeVisible();

  await manage(page, "Groq", "Replace");
  await enterKey(page, "new");
  await button(page, "Done").click();
  expect(credentials(stopped).groq.key).toBe("new");

  await manage(page, "Groq", "Forget");
  await button(page, "Forget").click();
  await expect(button(page, "Manage Groq")).toBeHidden();
  expect(credentials(stopped)).toEqual({});
});

test("a chat whose Pi is awake with no model goes on after sign-in", async ({ signedOut: page }) => {
  await expect(page.getByText("Pi has no model to use yet")).toBeVisible();
  await send(page, "keep these words");
  await button(page, "Send without signing in").click();
  await expect(page.getByText("Not sent:")).toBeVisible();
  await expect(composer(page)).toHaveValue("keep these words");

  await button(page, "Sign in").click();
  await chooseProvider(page, "Groq");
  await enterKey(page, "key");
  await button(page, "Done").click();
  await button(page, "Send").click();
  await answered(page, "echo: keep these words");
});

test("a chat whose provider is gone goes on with the one that is signed in to", async ({
  signedOut: page,
  stopped,
}) => {
  const store = (auth: object) => writeFileSync(join(stopped.piDir, "auth.json"), JSON.stringify(auth));
  store({ mistral: { type: "api_key", key: "key" } });
  await expect(page.getByRole("button", { name: /^Model: (?!Default|No model)/ })).toBeVisible();
  await send(page, "first");
  await answered(page, "no such service");

  store({});
  await expect(page.getByText("Pi has no model to use yet")).toBeVisible();
  await send(page, "second");
  await chooseProvider(page, "Groq");
  await enterKey(page, "key");
  await button(page, "Send my message").click();
  await answered(page, "echo: second");
});
