// What pupils put into "Try a formula", on a desktop and on a phone.

import { compose, expect, press, say, test } from "./support.js";

const message = (page) => page.locator("#trial-message");
const is = (answer) => new RegExp(say(`^This is ${answer}:`, `^这是第 ${answer} 种`));

test.beforeEach(({ page }) => page.goto(""));

test("the pupil's names are used, and the array taken for before can be swapped", async ({
  page,
}) => {
  await page.locator("#typed").fill("if(src[r][c]!=dst[c][size-1-r]) return false; // 90");
  await expect(message(page)).toHaveText(is(1));
  await expect(message(page)).toBeInViewport({ ratio: 1 });
  const captions = page.locator("#trial-boards .caption");
  await expect(captions).toHaveText([
    say("Before: src", "转换前 src"),
    say("After: dst", "转换后 dst"),
  ]);
  await press(page.locator("#swap"));
  await expect(message(page)).toHaveText(is(3));
  await expect(captions.first()).toContainText("dst");

  // The swap was for those two arrays alone.
  await page.locator("#typed").fill("s[x][y] != t[y][n-x]");
  await expect(message(page)).toContainText(/x = 0.*t\[0\]\[4\]/);
  await expect(captions.first()).toContainText(/ s$/);
});

test("loops and Python's negative indices are followed", async ({ page }) => {
  await page
    .locator("#typed")
    .fill("for (int i=1; i<=n; i++)\n  for (int j=1; j<=n; j++)\n    b[j][n+1-i] = a[i][j];");
  await expect(message(page)).toHaveText(is(1));
  await expect(page.locator("#trial-boards .rows").first()).toHaveText("1234");
  await page.locator("#typed").fill("b[j][-1-i] = a[i][j]");
  await expect(message(page)).toHaveText(is(1));
  await expect(message(page)).toContainText("Python");
});

test("a formula typed through an input method outlasts an example and a reload", async ({
  page,
}) => {
  await page.locator("#typed").fill("b[i][n-1-j] = a[i][j]");
  await compose(page, "fenhao", "；");
  await expect(message(page)).toContainText(say("keyboard set to English", "中文符号"));
  await page.keyboard.press("Backspace");
  await page.keyboard.type(" // ");
  await compose(page, "fanshe", "反射；");
  await expect(message(page)).toHaveText(is(4));

  const own = "b[i][n-1-j] = a[i][j] // 反射；";
  await press(page.locator("#formulas button").last());
  await expect(message(page)).toBeInViewport({ ratio: 1 });
  await press(page.locator("#own-formula"));
  await expect(page.locator("#typed")).toHaveValue(own);
  await press(page.locator("#formulas button").last());
  await page.reload();
  await expect(page.locator("#typed")).toHaveValue(own);
});
