import { Buffer } from "node:buffer";
import fs from "node:fs";
import { expect, test as base } from "@playwright/test";

export { expect };

/** Every test fails if the page throws, or asks another host for anything. */
async function useWatched(page, baseURL, use) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.context().on("request", (request) => {
    if (/^(http|ws)/.test(request.url()) && !request.url().startsWith(baseURL))
      faults.push(request.url());
  });
  await use(page);
  expect(faults).toEqual([]);
}

export const test = base.extend({
  page: ({ page, baseURL }, use) => useWatched(page, baseURL, use),
  keptPage: [
    async ({ browser }, use, { project }) => {
      const { baseURL, locale } = project.use;
      const page = await browser.newPage({ baseURL, locale });
      await page.goto("");
      await use(page);
    },
    { scope: "worker" },
  ],
  /** One page for many tests, since a compiler takes long to load. A pupil keeps it open too. */
  usedPage: ({ keptPage, baseURL }, use) => useWatched(keptPage, baseURL, use),
});

export function readProject(path) {
  return fs.readFileSync(`../${path}`, "utf8");
}

export async function chooseFile(page, name, content) {
  await page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** The verdict, the mistakes and the warnings. */
export async function judge(page, name, content) {
  await chooseFile(page, name, content);
  await expect(page.locator("#result")).toHaveAttribute("aria-busy", "true");
  await expect(page.locator("#result")).toHaveAttribute("aria-busy", "false", { timeout: 90_000 });
  await expect(
    page.locator("#result [data-verdict]"),
    await page.locator("#result").innerText(),
  ).toHaveCount(1);
  return page
    .locator("[data-verdict]")
    .evaluate(({ dataset }) => [dataset.verdict, dataset.mistakes, dataset.warnings]);
}
