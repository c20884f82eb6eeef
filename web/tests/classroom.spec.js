// A classroom's server has no certificate, and browsers deny such a site what they allow localhost.

import { action, expect, judge, PATIENT, readProject, test } from "./support.js";

test.use({ baseURL: ({ baseURL }, use) => use(baseURL.replace("127.0.0.1", "classroom.test")) });

test("over plain HTTP from another computer, the page judges and hints", async ({ page }) => {
  await page.goto("");
  expect(await page.evaluate("isSecureContext")).toBe(false);

  const [verdict] = await judge(page, "a.py", readProject("tests/solutions/sound.py"));
  expect(verdict).toBe("accepted");
  await judge(page, "a.c", readProject("tests/solutions/in_place.c").replace("n-i+1", "i"));
  await action(page, "hint").click();
  await expect(page.locator("[data-lines]")).toHaveAttribute("data-lines", "10", PATIENT);
});
