// An ordinary afternoon: three projects, and a chat in each of the five states. Pi's tools really run.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { answered, startChat, transcript } from "./app";
import type { Regy } from "./regy";
import { answers, bash, piSettings, tool } from "./scripts";

export const MAIN = "Splitting $100 three ways loses a cent. Find out why and fix it.";
export const FOLLOW_UP = "Good. Now reject a split between zero people.";
export const ASKING = "Move the orders table to the new schema";

const SPLIT = `/** Divides an amount in cents between people. */
export function split(cents, people) {
  const share = Math.floor(cents / people);
  return Array.from({ length: people }, () => share);
}
`;
const SPLIT_TEST = `import assert from "node:assert";
import test from "node:test";
import { split } from "./src/split.js";

test("splits evenly", () => assert.deepEqual(split(900, 3), [300, 300, 300]));
test("keeps every cent", () => assert.equal(split(10000, 3).reduce((a, b) => a + b), 10000));
`;
const ANSWER = `\`split\` rounded every share down and dropped the remainder. The leftover cents now go to the first shares, one each:

| Split | First share | Sum before | Sum now |
|---|---|---|---|
| $100 ÷ 3 | $33.34 | $99.99 | **$100.00** |
| $10 ÷ 7 | $1.43 | $9.94 | **$10.00** |

Both tests pass.`;
const ASKS_FIRST = `export default (pi) => pi.on("tool_call", async (event, ctx) => {
  if (event.input.command?.includes("migrate")) await ctx.ui.confirm("Run the migration on staging?", "It rewrites the orders table.");
});`;

const edit = (path: string, oldText: string, newText: string) =>
  tool("edit", { path, edits: [{ oldText, newText }] });
const runTests = bash("npm test --silent");

const SCRIPTS = {
  [MAIN]: [
    {
      think: "A lost cent smells of rounding. I will read the code and run the tests first.",
      tools: [tool("read", { path: "src/split.js" }), tool("read", { path: "split.test.js" }), runTests],
    },
    {
      tools: [
        edit(
          "src/split.js",
          "  return Array.from({ length: people }, () => share);",
          "  const extra = cents % people;\n  return Array.from({ length: people }, (_, i) => share + (i < extra));",
        ),
        runTests,
      ],
    },
    { text: ANSWER },
  ],
  [FOLLOW_UP]: [
    {
      think: "With zero people it returns an empty list, and the money vanishes. That should throw.",
      tools: [
        edit(
          "src/split.js",
          "  const share = Math.floor(cents / people);",
          '  if (people < 1) throw new RangeError("Nobody to split between");\n  const share = Math.floor(cents / people);',
        ),
        runTests,
      ],
    },
    { wait: 600_000 },
  ],
  [ASKING]: [{ tools: [bash("npm run migrate")] }],
  "Why is checkout slow on phones?": [
    { wait: 4000, text: "The page loads the whole address list before it draws." },
  ],
  "Add a dark theme to the product page": [{ text: "Done." }],
  "Rewrite the install guide": [{ text: "Done." }],
  "Check every link in the guide": [
    { wait: 4000, tools: [bash("true")] },
    { status: 401, error: "The API key has expired" },
  ],
  "Export invoices as CSV": [{ text: "Done." }],
};

function createProject(regy: Regy, name: string, branch: string) {
  regy.write(
    `../code/${name}/package.json`,
    JSON.stringify({
      type: "module",
      scripts: {
        test: "FORCE_COLOR=1 node --test --test-reporter=spec | grep -v 'ℹ [scdt]' ; test ${PIPESTATUS[0]} = 0",
      },
    }),
  );
  regy.write(`../code/${name}/.npmrc`, "script-shell=/bin/bash\n");
  execFileSync("git", ["init", "--quiet", "--initial-branch", branch], {
    cwd: join(regy.home, "code", name),
  });
}

/** Leaves `page`, which is paired, on the main chat with its first turn done. */
export async function playShowcase(page: Page, regy: Regy) {
  for (const name of ["storefront", "handbook"]) createProject(regy, name, "main");
  createProject(regy, "ledger", "fix/rounding");
  regy.write("../code/ledger/src/split.js", SPLIT);
  regy.write("../code/ledger/split.test.js", SPLIT_TEST);

  await page.getByRole("link", { name: "New chat" }).click();
  await page.waitForURL(/\/new/);
  const newChat = page.url();
  const start = async (project: string, prompt: string) => {
    await page.goto(`${newChat}?workspace=${join(regy.home, "code", project)}`);
    await startChat(page, prompt);
  };
  for (const [project, prompt] of [
    ["handbook", "Rewrite the install guide"],
    ["storefront", "Add a dark theme to the product page"],
    ["ledger", "Export invoices as CSV"],
  ]) {
    await start(project, prompt);
    await answered(page, "Done.");
  }
  await start("storefront", ASKING);
  await expect(page.getByRole("region", { name: "Question" })).toBeVisible();
  for (const [project, prompt] of [
    ["handbook", "Check every link in the guide"],
    ["storefront", "Why is checkout slow on phones?"],
  ]) {
    await start(project, prompt);
    await expect(transcript(page)).toContainText("Working");
  }
  await start("ledger", MAIN);
  await answered(page, "Both tests pass.");
}

/** Call it before the daemon starts. */
export function prepareShowcase(regy: Regy) {
  answers(regy, SCRIPTS);
  piSettings(regy, { defaultModel: "thinker", defaultThinkingLevel: "medium" });
  regy.extension("asks-first", ASKS_FIRST);
}
