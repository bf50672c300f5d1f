import tailwindcss from "@tailwindcss/vite";
import vue from "@vitejs/plugin-vue";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [vue({ features: { optionsAPI: false } }), tailwindcss()],
  resolve: { alias: { "@": `${import.meta.dirname}/src` } },
  cacheDir: "../../node_modules/.vite",
  worker: { format: "es" },
  // An inlined font would be a `data:` URL, which the CSP refuses.
  build: { assetsInlineLimit: 0, reportCompressedSize: false, modulePreload: { polyfill: false } },
});
