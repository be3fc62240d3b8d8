import { defineConfig } from "@playwright/test";
import { launchOptions } from "./web/testing/chromium.js";

export default defineConfig({
  testDir: "web",
  testMatch: "*/tests/**/*.spec.{ts,js}",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions },
});
