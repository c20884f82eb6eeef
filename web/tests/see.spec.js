import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { cell, expect, readProject, test } from "./support.js";

const answer = (page) => page.locator("[data-answer]");

test("it opens on the sample, and each telling case has its answer", async ({ page }) => {
  await page.goto("");
  await expect(answer(page)).toHaveAttribute("data-answer", "1");
  await expect(page.locator("#input")).toHaveValue(readProject("examples/sample.in"));
  const cases = {
    "A tie": ["1", "All eight match"],
    "Mirror + 90°": ["5", "Only 5 (mirror, then 90°)"],
    "Mirror + 180°": ["5", "Only 5 (mirror, then 180°)"],
    "Mirror + 270°": ["5", "Only 5 (mirror, then 270°)"],
    "No match": ["7", "None of the eight"],
  };
  for (const [name, [digit, reason]] of Object.entries(cases)) {
    await page.getByRole("button", { name, exact: true }).click();
    await expect(answer(page)).toHaveText(digit);
    await expect(page.locator("#reason")).toContainText(reason);
  }
  await expect(page.locator(".candidate .wrong")).toHaveCount(8);
});

test("an address of the first release opens, and a drawing goes into the address", async ({
  page,
}) => {
  await page.goto("?lang=zh#case=2%0A%40-%0A--%0A--%0A%40-%0A");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh");
  await expect(answer(page)).toHaveAttribute("data-answer", "3");
  await cell(page, 1, 0).click();
  await expect(page).toHaveURL(/\?lang=zh#case=2%0A%40-%0A--%0A%40-%0A%40-%0A$/);
  await page.getByRole("button", { name: "English" }).click();
  await page.reload();
  await expect(page.locator("#reason")).toHaveText(
    "None of the eight matches, so the answer is 7.",
  );
});

test("patterns are drawn by drag, keyboard and size", async ({ page }) => {
  await page.goto("#case=3" + "-".repeat(18));
  await cell(page, 0, 0).hover();
  await page.mouse.down();
  for (const index of [1, 2]) await cell(page, 0, index).hover();
  await page.mouse.up();
  await cell(page, 1, 0).focus();
  for (const key of ["Space", "ArrowDown", "Enter", "ArrowDown", "Space"])
    await page.keyboard.press(key);
  await expect(answer(page)).toHaveText("3");
  await page.getByRole("button", { name: "Smaller" }).click();
  await expect(page.locator("#input")).toHaveValue("2\n@@\n--\n@-\n@-\n");
  for (let step = 0; step < 8; step++) await page.getByRole("button", { name: "Larger" }).click();
  await expect(page.getByRole("button", { name: "Larger" })).toBeDisabled();
});

test("bad input names its line, stays text, and leaves the drawing", async ({ page }) => {
  await page.goto("");
  await page.getByText("Paste or copy").click();
  for (const [input, words] of [
    ["2\n@@\n<b>\n", "line 3, column 1: '<'"],
    ["11\n", "line 1"],
  ]) {
    await page.locator("#input").fill(input);
    await expect(page.locator("#input-message")).toContainText(words);
    await expect(page.locator("#patterns .cell")).toHaveCount(18);
  }
  await page.locator("#input").fill("１ ＠ －");
  await expect(answer(page)).toHaveText("7");
});

test("a candidate plays its move unless asked not to, and a cell can be followed", async ({
  page,
}) => {
  await page.goto("");
  const moving = () =>
    page.locator("#stage").evaluate((stage) => stage.getAnimations({ subtree: true }).length);
  await page.getByRole("button", { name: "5: mirror, then 90°" }).click();
  expect(await moving()).toBe(1);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.getByRole("button", { name: "1: 90° clockwise" }).click();
  expect(await moving()).toBe(0);
  await page.getByRole("button", { name: "a[0][1]" }).hover();
  await expect(page.locator("#worked")).toHaveText("a[0][1] → b[1][3-1-0] = b[1][2]");
  await page.locator("#see-base").getByText("Count from 1").click();
  await expect(page.locator("#worked")).toHaveText("a[1][2] → b[2][3+1-1] = b[2][3]");
});

test("a formula is named, or its fault is shown", async ({ page }) => {
  await page.goto("");
  const letters = () => page.locator("#trial-boards .grid").last().textContent();
  await page.locator("#typed").fill("b[i][j] = a[n-1-j][i]");
  await expect(page.locator("#trial-message")).toHaveText("This is 1: 90° clockwise.");
  expect(await letters()).toBe("MIEANJFBOKGCPLHD");
  await page.locator("#typed").fill("b[j][n+1-i] = a[i][j]");
  await expect(page.locator("#trial-message")).toContainText(
    /writes b\[0\]\[5\], outside.*Counted from 1, it would be right/,
  );
  await page.locator("#typed").fill("b[j][j] = a[i][j]");
  await expect(page.locator("#trial-message")).toContainText("writes b[0][0] twice");
  await expect(page.locator("#trial-boards .wrong")).toHaveCount(3);
});

test("the file alone, from a disk, does two things and says what the third needs", async ({
  page,
}, { outputDir }) => {
  fs.mkdirSync(outputDir, { recursive: true });
  fs.copyFileSync("dist/index.html", `${outputDir}/index.html`);
  await page.goto(pathToFileURL(`${outputDir}/index.html`).href);
  await cell(page, 1, 0).click();
  await expect(answer(page)).toHaveText("7");
  await expect(page.locator("#trial-message")).toContainText("90°");
  await page.getByRole("button", { name: "Try a wrong solution" }).click();
  await expect(page.locator("#result")).toContainText("web server");
});

test("the first view is one file of at most 400 KB gzipped", async ({ page }) => {
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto("", { waitUntil: "networkidle" });
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  expect(sizes).toHaveLength(1);
  expect(sizes[0]).toBeLessThanOrEqual(400_000);
});
