#!/usr/bin/env node
// A mirror of Node's downloads on loopback. Its archive holds the real Node and npm that run this script.
//
//   node-mirror.mjs FOLDER
//
// Packs the archive into FOLDER unless it is there, prints "URL SHA-256" and serves until it is ended.
// Below URL/cut the download breaks off, below URL/stall it hangs, and URL/missing has nothing.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";

const [folder] = process.argv.slice(2);
const top = `node-v22.19.0-${process.platform}-${process.arch}`;
const archive = join(folder, `${process.version}.tar.gz`);

async function pack() {
  const prefix = dirname(dirname(process.execPath));
  fs.mkdirSync(folder, { recursive: true });
  const staging = fs.mkdtempSync(join(folder, "staging-"));
  fs.symlinkSync(prefix, join(staging, top));
  // Some builds of Node keep shared libraries beside it.
  const libraries = fs.globSync("lib/*.{so,so.*,dylib}", { cwd: prefix });
  const paths = ["bin/node", "bin/npm", "lib/node_modules/npm", ...libraries].map((path) => join(top, path));
  const tar = spawn("tar", ["-cf", "-", ...paths], { cwd: staging, stdio: ["ignore", "pipe", "inherit"] });
  await pipeline(tar.stdout, createGzip({ level: 0 }), fs.createWriteStream(join(staging, "archive")));
  fs.renameSync(join(staging, "archive"), archive);
  fs.rmSync(staging, { recursive: true });
}

if (!fs.existsSync(archive)) await pack();
const bytes = fs.readFileSync(archive);

const server = createServer(({ url }, response) => {
  if (url.startsWith("/missing/") || basename(url) !== `${top}.tar.gz`) return response.writeHead(404).end();
  response.writeHead(200, { "content-length": bytes.length });
  if (!/^\/(cut|stall)\//.test(url)) return response.end(bytes);
  response.write(bytes.subarray(0, 1 << 20), () => url.startsWith("/cut/") && response.destroy());
});
server.listen(0, "127.0.0.1", () => {
  console.log(
    `http://127.0.0.1:${server.address().port} ${createHash("sha256").update(bytes).digest("hex")}`,
  );
});
