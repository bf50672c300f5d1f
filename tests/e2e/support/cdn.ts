import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { repository, Service } from "./processes";

const dist = join(repository, "src/frontend/dist");
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** Serves the built app as static files and nothing else. */
export async function startCdn() {
  const server = createServer((request, response) => {
    const wanted = join(dist, new URL(request.url, "http://cdn").pathname);
    const file = statSync(wanted, { throwIfNoEntry: false })?.isFile() ? wanted : join(dist, "index.html");
    response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" });
    createReadStream(file).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export async function startRelay() {
  const relay = new Service(join(repository, "target/debug/examples/relay"), ["0"]);
  return { port: Number(new URL(await relay.line()).port), close: () => relay.stop() };
}
