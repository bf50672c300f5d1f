// Preloaded into a Node, it sends a `fetch` of https://HOST/PATH to http://127.0.0.1:PORT/HOST/PATH.
const port = new URL(import.meta.url).searchParams.get("port");
let inner = globalThis.fetch;

const redirected = (input, options) =>
  inner(String(input).replace(/^https:\/\//, `http://127.0.0.1:${port}/`), options);

// Pi installs a `fetch` of its own.
Object.defineProperty(globalThis, "fetch", {
  configurable: true,
  get: () => redirected,
  set: (replacement) => {
    inner = replacement;
  },
});
