import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { composer, expect, test } from "./support/fixtures";
import { repository } from "./support/processes";

const built = (path: string) => readFileSync(join(repository, "src/frontend/dist", path));

test("the first screen needs under 200 KB in Brotli", async ({ app, regy, context }) => {
  const named = built("index.html").toString();
  const needed = new Set(["/index.html"]);
  // Scripts that the page does not name, Iroh among them, never arrive: the screen must not wait for them.
  await context.route("**/assets/*", (route) => {
    const { pathname } = new URL(route.request().url());
    if (!named.includes(pathname) && !/\.(woff2|svg)$/.test(pathname)) return;
    needed.add(pathname);
    return route.continue();
  });
  await app.goto(regy.origin);
  await expect(composer(app)).toBeVisible();
  await expect(app.getByRole("link", { name: "New chat" })).toBeVisible();
  await app.evaluate(() => document.fonts.ready);

  const total = [...needed].reduce((sum, path) => sum + brotliCompressSync(built(path)).length, 0);
  console.log(`First screen: ${total} bytes in ${needed.size} files`);
  expect(total).toBeLessThan(200_000);
});
