import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.js";

// The deadlines are for a busy machine. No test depends on how long anything takes.
export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions,
    contextOptions: { reducedMotion: "reduce" },
    viewport: { width: 1280, height: 720 },
    actionTimeout: 60_000,
  },
});
