import vue from "@vitejs/plugin-vue";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [vue()],
  resolve: { alias: { "@": `${import.meta.dirname}/../../src/frontend/src` } },
  cacheDir: `${import.meta.dirname}/../../node_modules/.vite`,
  test: { root: import.meta.dirname, setupFiles: ["./support/seed.ts"], testTimeout: 60_000 },
});
