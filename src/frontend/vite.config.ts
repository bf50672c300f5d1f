import tailwindcss from "@tailwindcss/vite";
import vue from "@vitejs/plugin-vue";
import { defineConfig, type Plugin } from "vite";
import { compileEagerly, preloadFonts } from "./first-screen.ts";
import { serviceWorkers } from "./service-workers.ts";

/** Where `ops/dev run` and `ops/dev demo` listen. */
const daemon = "http://127.0.0.1:7349";

/** Marks the dev server's page as the daemon marks its own, so that the app dials any computer through the proxy. */
const ownRelay: Plugin = {
  name: "own-relay",
  apply: "serve",
  transformIndexHtml: () => [{ tag: "meta", attrs: { name: "regy-relays", content: "", "data-own": "" } }],
};

export default defineConfig({
  plugins: [
    vue({ features: { optionsAPI: false } }),
    tailwindcss(),
    ownRelay,
    preloadFonts,
    compileEagerly,
    serviceWorkers(["offline", "notifications"]),
  ],
  resolve: { alias: { "@": `${import.meta.dirname}/src` } },
  cacheDir: "../../node_modules/.vite",
  server: { proxy: { "/relay": { target: daemon, ws: true }, "/ping": { target: daemon } } },
  // The only lazy parts of a worker are grammars, which the offline worker tells by this name.
  worker: {
    format: "es",
    rolldownOptions: { output: { chunkFileNames: "assets/grammar-[name]-[hash].js" } },
  },
  // An inlined font would be a `data:` URL, which the CSP refuses.
  build: {
    assetsInlineLimit: 0,
    // Vite never asks again for a lazy part's styles that failed to load once.
    cssCodeSplit: false,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    // All that the first screen needs is two scripts, compiled side by side, and a chat a third, not dozens that queue.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "libraries", test: /node_modules/, tags: ["$initial"], priority: 2 },
            { name: "shell", tags: ["$initial"], priority: 1 },
            { name: "chat", test: /\/chat\/(ChatPage\.vue|warm-up\.ts)$/ },
          ],
        },
      },
    },
  },
});
