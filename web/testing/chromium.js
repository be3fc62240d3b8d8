// How tests and benchmarks start Chromium.
import which from "which";

const installed = ["chromium", "chromium-browser", "google-chrome"]
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);

// Without a GPU, Mesa draws WebGL2 ten times faster than Chromium's own fallback.
const mesa = ["--use-angle=gl-egl", "--ignore-gpu-blocklist"];

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  executablePath: installed ?? undefined,
  args: ["--disable-quic", ...(process.platform === "linux" ? mesa : [])],
};
