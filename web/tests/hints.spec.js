import { basename } from "node:path";
import { expect, judge, PATIENT, readProject, savedCode, test } from "./support.js";

const action = (page, name) => page.locator(`[data-action=${name}]`);

test("the example goes from wrong to accepted in steps, and back", async ({ usedPage: page }) => {
  const wrong = readProject("examples/mistaken.cpp");
  await judge(page, "a.cpp", wrong);
  await action(page, "hint").click();
  await action(page, "stop").click();
  await action(page, "hint").click();
  await expect(page.locator("[data-lines]")).toHaveAttribute("data-lines", "29", PATIENT);
  await expect(page.locator(".marked-line")).toContainText("cout << 5");
  await expect(page.locator("#result")).not.toContainText("fits5");

  await action(page, "fix").click();
  await expect(page.locator(".diff ins").last()).toContainText("|| fits5");
  await action(page, "apply").click();
  await expect(page.locator("[data-verdict=accepted]")).toBeVisible(PATIENT);
  expect(await savedCode(page)).toContain("|| fits5");
  await action(page, "undo").click();
  await expect(action(page, "hint")).toBeVisible(PATIENT);
  expect(await savedCode(page)).toBe(wrong);

  // A hint for code that has since changed would point to the wrong line.
  await page.getByRole("textbox", { name: "Your code" }).press("Enter");
  await expect(page.locator("#result")).toContainText("The code has changed");
  await expect(action(page, "hint")).toHaveCount(0);
});

test("slips get the repairs that the command gives", async ({ usedPage: page }) => {
  const slips = JSON.parse(readProject("tests/solutions/repairs.json"));
  for (const slip of slips.filter((it) => it.page)) {
    const sound = readProject(slip.of);
    let source = sound;
    for (const [old, now] of slip.edits) source = source.replace(old, () => now);
    await judge(page, basename(slip.of), source);
    await action(page, "hint").click();
    await expect(page.locator("[data-lines]"), slip.name).toContainText(slip.line, PATIENT);
    await action(page, "fix").click();
    await action(page, "apply").click();
    await expect(page.locator("[data-verdict=accepted]"), slip.name).toBeVisible(PATIENT);
    expect(await savedCode(page), slip.name).toContain(slip.has ?? sound);
  }
});
