// The service worker that starts the app from this device, so that it opens at once and with no network.
// Each build has a cache of its own. A new worker takes over at once, and tabs of older builds read theirs.

import type { Build, OfflineRequest } from "@/install/build";
import { workerUrl } from "@/link/worker-url";

declare const self: ServiceWorkerGlobalScope;
/** Filled in by the bundler. */
declare const BUILD: Build;

const PREFIX = "regy-app ";
const OWN_CACHE = `${PREFIX}${BUILD.entry}`;
/** Not `/index.html`, which some hosts redirect. */
const PAGE = "/";
/** For tabs that stay open through several updates. */
const KEPT_BUILDS = 4;
/** The app has started by then. */
const REFRESH_AFTER_MS = 500;
const CHAT_PATH = /^\/h\/[^/]+\/c\//;
const RELAY_PATHS = ["/relay", "/ping"];

const isHashed = (url: URL): boolean => url.origin === location.origin && url.pathname.startsWith("/assets/");
const stored = (url: string): Promise<Response | undefined> => caches.match(url, { ignoreVary: true });
const storedPage = (): Promise<Response | undefined> =>
  caches.match(PAGE, { cacheName: OWN_CACHE, ignoreVary: true });
/** Many hosts answer for a missing file with the page. */
const isFile = (response: Response): boolean =>
  response.status === 200 && !response.headers.get("content-type")?.startsWith("text/html");

async function store(url: string, response: Response): Promise<void> {
  await (await caches.open(OWN_CACHE)).put(url, response);
}

async function keep(url: string): Promise<void> {
  if (await caches.match(url, { cacheName: OWN_CACHE, ignoreVary: true })) return;
  const response = (await stored(url)) ?? (await fetch(url, { priority: "low" }));
  if (!isFile(response)) throw new Error(`${url} is missing`);
  await store(url, response);
}

/** Its headers and tags follow the host's configuration, so they change without a new build. */
async function keepPage(): Promise<void> {
  const response = await fetch(PAGE, { cache: "no-cache", redirect: "error" });
  const page = response.ok ? await response.clone().text() : "";
  if (!page.includes(BUILD.entry)) throw new Error("the host serves another build");
  // Without its Iroh Worker, this page would reach no other computer while the one that serves it is off.
  const sources = /name="regy-relays" content="([^"]+)"/.exec(page)?.[1];
  const iroh = BUILD.essential.find((path) => path.startsWith("/assets/worker-"));
  if (sources && iroh) await keep(workerUrl(iroh, sources));
  await store(PAGE, response);
}

async function keepOnlyLatest(count: number): Promise<void> {
  // In the order in which they were made, so one that is newer than ours belongs to a worker that installs.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.slice(0, Math.max(0, names.indexOf(OWN_CACHE) + 1 - count));
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function serveFile(event: FetchEvent): Promise<Response> {
  const { url } = event.request;
  const found = await stored(url).catch(() => undefined);
  if (found) return found;
  const response = await fetch(event.request);
  if (isFile(response)) event.waitUntil(store(url, response.clone()));
  return response;
}

async function servePage(event: FetchEvent): Promise<Response> {
  const refresh = (): Promise<void> => keepPage().catch(() => {});
  if (event.request.cache === "reload") await refresh();
  else event.waitUntil(new Promise((resolve) => setTimeout(resolve, REFRESH_AFTER_MS)).then(refresh));
  const page = await storedPage().catch(() => undefined);
  if (!page) return fetch(event.request);
  return CHAT_PATH.test(new URL(event.request.url).pathname) ? withChatScript(page) : page;
}

/** It is then compiled beside the page's own scripts, not after them. */
const withChatScript = ({ body, headers }: Response): Response =>
  new Response(body, { headers: [...headers, ["link", `<${BUILD.chat}>; rel=modulepreload`]] });

async function answer(request: OfflineRequest): Promise<void> {
  if (request.type === "fetchRest") {
    // One at a time, to leave the network to the link.
    for (const url of [...BUILD.essential, ...BUILD.rest]) await keep(url);
  } else if (request.entry === BUILD.entry) {
    await Promise.allSettled(request.loaded.filter((url) => isHashed(new URL(url))).map(keep));
    const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
    if (tabs.length === 1) await keepOnlyLatest(1);
  }
}

self.addEventListener("install", (event) => {
  event.waitUntil(Promise.all([keepPage(), ...BUILD.essential.map(keep)]).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([self.clients.claim(), keepOnlyLatest(KEPT_BUILDS)]));
});

self.addEventListener("fetch", (event) => {
  const { method, mode } = event.request;
  const url = new URL(event.request.url);
  if (method !== "GET" || url.origin !== location.origin || RELAY_PATHS.includes(url.pathname)) return;
  if (isHashed(url)) event.respondWith(serveFile(event));
  else if (mode === "navigate" || url.pathname === PAGE) event.respondWith(servePage(event));
});

self.addEventListener("message", (event) => {
  // What fails is asked for again at the next start.
  event.waitUntil(answer(event.data as OfflineRequest).catch(() => {}));
});
