import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testMatch: "retake.ts",
  outputDir: "../../../target/screenshots",
  use: { deviceScaleFactor: 2, reducedMotion: "reduce" },
});
