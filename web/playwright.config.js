import { execSync } from "node:child_process";
import process from "node:process";
import { defineConfig } from "@playwright/test";

// The shell has no windows to draw, so it is quicker.
const FIND_CHROMIUM = "command -v chromium-headless-shell || command -v chromium";

export default defineConfig({
  testDir: "tests",
  // Time limits are real, so tests take turns.
  workers: 1,
  timeout: 300_000,
  reporter: "list",
  use: {
    // A plain server, and a path other than its root.
    baseURL: "http://127.0.0.1:8205/dist/",
    locale: "en-US",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? `${execSync(FIND_CHROMIUM)}`.trim(),
      // Unlike the whole browser, the shell crashes when WebAssembly reads beyond its memory.
      args: ["--js-flags=--wasm-enforce-bounds-checks"],
    },
  },
  webServer: {
    command: "python3 -m http.server --bind 127.0.0.1 8205",
    port: 8205,
    stderr: "ignore",
  },
});
