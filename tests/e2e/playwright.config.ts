import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium =
  process.env.REGY_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

const DISABLED_FEATURES = [
  // Each window would load its address bar's pages, which takes over a second of CPU.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // Chromium reads only the last list, so these repeat what is needed of Playwright's.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
];

export default defineConfig({
  testDir: ".",
  outputDir: "../../target/browser-tests",
  forbidOnly: true,
  // Each test has a daemon, a Pi and a browser of its own, and waits enough to leave room for another.
  workers: 2,
  reporter: "list",
  // A test that passes only at its second try is reported as flaky, with its first failure.
  retries: Number(process.env.REGY_RETRIES ?? 0),
  // Deadlines only end a test that has failed, so they allow for a very busy machine.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1440, height: 900 },
    // The offline worker would answer in place of the routes that tests set. Its own tests allow it.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromium,
      args: [
        "--disable-gpu",
        `--disable-features=${DISABLED_FEATURES.join(",")}`,
        "--no-proxy-server",
        // No name resolves but `pc.test`, which stands for a plain-HTTP host on the user's network.
        "--host-resolver-rules=MAP pc.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
