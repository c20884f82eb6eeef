// Takes the pictures of the page in docs/img. Run it from this folder, after ./build.

import { chromium } from "@playwright/test";
import esbuild from "esbuild";
import config from "./playwright.config.js";

const box = (page, selector) => page.locator(selector).boundingBox();
const server = await esbuild.context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1" });
const browser = await chromium.launch(config.use.launchOptions);
for (const [language, suffix] of [
  ["en", ""],
  ["zh", ".zh-CN"],
]) {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 1240 },
    reducedMotion: "reduce",
  });
  await page.goto(`http://127.0.0.1:${port}/?lang=${language}`);
  await page.locator("[data-word=five90]").click();
  await page.locator(".intro").hover();
  const { y, height } = await page.locator(".eight").boundingBox();
  await page.screenshot({
    path: `../docs/img/page${suffix}.png`,
    fullPage: true,
    clip: { x: 0, y: 0, width: 1200, height: y + height + 8 },
  });
  await page.locator("#example").click();
  await page.locator("[data-verdict]").waitFor({ timeout: 90_000 });
  await page.locator(".judging").screenshot({ path: `../docs/img/report${suffix}.png` });
  for (const action of ["hint", "fix"])
    await page.locator(`[data-action=${action}]`).click({ timeout: 90_000 });
  // The editor stays in view, and so comes to stand beside the account.
  await page.locator(".help").evaluate((help) => {
    help.blur();
    help.scrollIntoView();
  });
  const [both, help] = [await box(page, ".judging"), await box(page, ".help")];
  const clip = { ...both, y: help.y - 8, height: help.height + 16 };
  await page.screenshot({ path: `../docs/img/hint${suffix}.png`, clip });
}
await browser.close();
await server.dispose();
