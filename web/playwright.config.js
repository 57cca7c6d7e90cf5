import { defineConfig } from "@playwright/test";
import { SITE, launchOptions, serve } from "./tests/setup.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: { baseURL: SITE, launchOptions, viewport: { width: 1280, height: 900 } },
  webServer: { command: serve, url: SITE },
});
