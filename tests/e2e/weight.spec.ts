import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { button, expect, test } from "./support/fixtures";
import { repository } from "./support/processes";

test("the first screen needs under 200 KB in Brotli", async ({ page, regy }) => {
  const paths = new Set(["/index.html"]);
  page.on("request", (request) => paths.add(new URL(request.url()).pathname));
  await page.goto(regy.origin);
  await expect(button(page, "Continue")).toBeVisible();
  await page.evaluate(() => document.fonts.ready);
  paths.delete("/");

  const sizes = [...paths].map(
    (path) => brotliCompressSync(readFileSync(join(repository, "src/frontend/dist", path))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`First screen: ${total} bytes in ${paths.size} files`);
  expect(total).toBeLessThan(200_000);
});
