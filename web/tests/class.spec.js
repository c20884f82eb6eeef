// What a teacher does to "Mark a class".

import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { unzipped, zipped } from "./archives.js";
import { action, chooseFile, expect, PATIENT, readProject, test } from "./support.js";

const SOUND = readProject("tests/solutions/in_place.c");
const JAVA = readProject("tests/solutions/Main.java");
const TURN = "t[j][n-i+1]=c[i][j];";
/** This is a pupil's name, as Dev-C++ saves it. */
const SIGNATURE = Buffer.from([0xd5, 0xc5, 0xc8, 0xfd]);

const row = (page, name) => page.locator(`[data-pupil="${name}"]`);
const finished = (page) => expect(page.locator("#marks[aria-busy=false]")).toBeVisible(PATIENT);

function marks(page) {
  return page
    .locator("[data-pupil]")
    .evaluateAll((rows) => rows.map(({ dataset }) => `${dataset.pupil}:${dataset.score}`));
}

/** Presses a button that offers a file of this name, and returns where that was saved. */
async function save(page, button, name) {
  const { downloadsPath } = test.info().project.use.launchOptions;
  if (downloadsPath) {
    // Playwright is not told of a download in Firefox, so its folder is watched.
    const file = `${downloadsPath}/${name}`;
    await page.click(button);
    await expect.poll(() => fs.statSync(file, { throwIfNoEntry: false })?.size).toBeTruthy();
    return file;
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  expect(download.suggestedFilename()).toBe(name);
  return download.path();
}

async function expectNoViolations(page, part) {
  const { violations } = await new AxeBuilder({ page }).include(part).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

function turningTheWrongWay(comment) {
  const [start, end] = SOUND.replaceAll("\n", "\r\n").split(TURN);
  return Buffer.concat([`${start}t[n-j+1][i]=c[i][j]; // `, comment, end].map(Buffer.from));
}

test("a zip becomes marks, reports and a lesson, and nothing of it is stored", async ({
  usedPage: page,
}) => {
  const stored = () => page.evaluate("JSON.stringify([localStorage, sessionStorage])");
  const before = await stored();
  const homework = zipped({
    "作业/1号/P1205.c.txt": '#include "include/all.h"\n',
    "作业/1号/include/all.h": SOUND,
    "作业/1号/cmake-build-debug/id.c": "",
    "作业/2号/未命名1.c": "",
    "作业/2号/未命名2.c": turningTheWrongWay(SIGNATURE),
    "作业/3号.zip": zipped({
      "main.py": "import work\n",
      "work.py": readProject("tests/solutions/sound.py"),
    }),
    "作业/4号/Main.java": JAVA,
    "作业/5号.pas": readProject("tests/solutions/sound.pas"),
    "作业/6号.py": Buffer.concat([Buffer.from("print(7) # "), SIGNATURE]),
    "作业/7号.c": turningTheWrongWay("by Zhang San"),
    "作业/10号<b>/作业.docx": "",
    "作业/名单.xlsx": "",
  });
  await chooseFile(page, "作业.zip", homework);
  await expect(row(page, "7号")).toContainText("See line 10", PATIENT);
  await finished(page);

  await test.step("rows", async () => {
    expect((await marks(page)).join(" ")).toBe(
      "1号:100 2号:73 3号:100 4号: 5号: 6号:0 7号:73 10号<b>:0",
    );
    await expect(row(page, "2号")).toContainText("The best is 未命名2.c");
    await expect(row(page, "3号")).toContainText("The best is main.py");
    for (const name of ["4号", "5号"]) await expect(row(page, name)).toContainText("our limit");
    await expect(row(page, "6号")).toContainText(/Compile error.*UTF-8/);
    await expect(page.locator("#passed-over")).toContainText("名单.xlsx");
    await expectNoViolations(page, "#class");
  });

  await test.step("a pupil's work", async () => {
    await row(page, "2号").click();
    const work = page.locator("#work");
    await expect(work.locator("[data-mistakes=counter-clockwise]")).toBeVisible();
    await expect(work.locator(".marked-line")).toContainText("c[i][j]; // 张三");
    await expect(work.locator(".diff")).toHaveCount(0);
    await action(work, "fix").click();
    await expect(work.locator(".diff del")).toContainText("t[n-j+1][i]");
    await expectNoViolations(page, "#work");
    await page.click("#close-work");
  });

  await test.step("the sheet and the reports", async () => {
    const sheet = await save(page, "#save-sheet", "marks.csv");
    const lines = fs.readFileSync(sheet, "utf8").trimEnd().split("\r\n");
    expect(lines).toHaveLength(9);
    expect(lines[0]).toBe("\ufeffpupil,path,verdict,score,passed,total,mistakes,warnings,note");
    expect(lines[2]).toMatch(/^2号,作业.zip\/作业\/2号\/未命名2.c,wrong-answer,73,.*See line 10/);
    expect(lines[4]).toMatch(/^4号,[^,]*Main.java,,,,,,,.*our limit/);

    const reports = unzipped(await save(page, "#save-reports", "reports.zip"));
    expect(Object.keys(reports)).toHaveLength(8);
    expect(reports["2号.report.txt"]).toMatch(/73 out of 100.*line 10 \| t\[n-j\+1\].*C F I/s);
    expect(reports["10号<b>.report.txt"]).toContain("the folder holds 作业.docx");
    expect(Object.values(reports).join()).not.toMatch(/--hint|--fix/);
  });

  await test.step("the lesson", async () => {
    const viewport = page.viewportSize();
    await page.setViewportSize({ width: 1024, height: 768 });
    const slide = page.locator("#slide");
    const expectFitAndNoName = async () => {
      await expect(slide).not.toContainText(/号|张三|Zhang/);
      expect(await slide.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
    };
    await page.click("#open-lesson");
    expect(await page.locator("#lesson").boundingBox()).toMatchObject({ x: 0, y: 0, height: 768 });
    await expect(slide.locator(".moves b")).toHaveText([..."24244444"]);
    await expectFitAndNoName();
    await page.keyboard.press("PageDown");
    await expect(slide.locator("li")).toHaveText([/for 90° gives 270°2$/, /UTF-81$/]);
    await slide.locator("li button").first().click();
    for (let pupil = 0; pupil < 2; pupil++) {
      await expect(slide.locator("code")).toHaveText("t[n-j+1][i]=c[i][j];");
      await expect(slide.locator(".grid")).toHaveText(["ABCDEFGHI", "CFIBEHADG", "GDAHEBIFC"]);
      await expectFitAndNoName();
      await page.click("#lesson-fix");
      await expect(slide.locator("ins")).toContainText("t[j][n");
      await expectFitAndNoName();
      await page.click("#lesson-other");
    }
    await expectNoViolations(page, "#lesson");
    await page.click("#close-lesson");
    await page.setViewportSize(viewport);
  });

  expect(await stored()).toBe(before);
});

test("a name that is printed, or that stops the build, is on no slide", async ({
  usedPage: page,
}) => {
  const [start, end] = SOUND.split('scanf("%d",&n);');
  const printing = [`${start}printf("Li Lei 20250103`, SIGNATURE, `:"); scanf("%d",&n);${end}`];
  const homework = {
    "a.c": Buffer.concat(printing.map((it) => Buffer.from(it))),
    "b.c": `张三 一班\n${SOUND}`,
    "c.c": `# by Li Lei\n${SOUND}`,
    "d.c": SOUND.replace("memcpy(c,a,sizeof c);", '$& if(n==1){printf("Li Lei");return 0;}'),
  };
  await chooseFile(page, "a.zip", zipped(homework));
  await expect(row(page, "a")).toContainText(/张三.*See line/, PATIENT);
  await finished(page);
  await page.click("#open-lesson");
  const shown = [];
  for (let slide = 0; slide < 5; slide++) {
    await page.keyboard.press("PageDown");
    for (const button of ["#lesson-fix", "#lesson-other"]) {
      if (await page.locator(button).isVisible()) await page.click(button, { force: true });
      shown.push(await page.locator("#slide").innerText());
    }
  }
  expect(shown.join()).toContain('printf("** *** *');
  expect(shown.join()).toContain("# ** ** ***");
  expect(shown.join()).toContain("never compares the patterns");
  expect(shown.join()).not.toMatch(/Lei|张三|2025|answer is not given/);
  await page.click("#close-lesson");
});

test("an endless loop costs only its own row, and marking can stop and go on", async ({
  usedPage: page,
}) => {
  const endless = SOUND.replace("memcpy(c,a,sizeof c);", "$& while(n==10);");
  await chooseFile(page, "a.zip", zipped({ "1.c": SOUND, "2.c": endless, "3.c": "", "4.c": "" }));
  await expect(row(page, "1")).toBeVisible(PATIENT);
  await page.click("#class-stop");
  await finished(page);
  await expect(row(page, "2")).toHaveCount(0);
  const sheet = await save(page, "#save-sheet", "marks.partial.csv");
  expect(fs.readFileSync(sheet, "utf8")).toContain("1,a.zip/1.c,accepted,100");

  await page.click("#class-stop");
  await expect(page.locator("[data-pupil]")).toHaveCount(4, PATIENT);
  await expect(row(page, "2")).toContainText("Time limit");
  expect(await marks(page)).toEqual(["1:100", "2:89", "3:0", "4:0"]);
  // Its hint is not waited for, if it has not come yet.
  await page.click("#class-stop", { force: true });
  await finished(page);
});

test("a harmful archive is refused, and the earlier marks stay", async ({ page }) => {
  const huge = zipped({ "a.c": "" });
  huge.writeUInt32LE(2 ** 30, huge.indexOf("PK\x01\x02") + 24);
  let deep = zipped({ "a.c": "" });
  for (let depth = 0; depth < 3; depth++) deep = zipped({ "a.zip": deep });

  await page.goto("");
  await chooseFile(page, "a.zip", zipped({ "1.zip": huge, "2.zip": deep, "3/a.docx": "" }));
  await expect(page.locator("[data-pupil]")).toHaveText([
    /holds too much/,
    /other archives/,
    /docx/,
  ]);
  for (const [archive, words] of [
    [huge, "holds too much"],
    [zipped({ "../a.c": "" }), "leads outside"],
    [zipped({ "a.docx": "" }), "no pupil's folder"],
    ["no archive", "invalid Zip"],
  ]) {
    await chooseFile(page, "b.zip", archive);
    await expect(page.locator("#class-remark")).toContainText(words);
    await expect(page.locator("#class-remark")).toBeInViewport({ ratio: 1 });
    expect(await marks(page)).toEqual(["1:", "2:", "3:0"]);
  }

  // Other homework takes their place only if the teacher agrees, since they have not been saved.
  for (const [answer, rows] of [
    ["dismiss", 3],
    ["accept", 1],
  ]) {
    const asked = page.waitForEvent("dialog").then((dialog) => dialog[answer]());
    await Promise.all([asked, chooseFile(page, "c.zip", zipped({ "1.java": JAVA }))]);
    await finished(page);
    await expect(page.locator("[data-pupil]")).toHaveCount(rows);
  }
});

test("a folder or many files can be chosen or dropped", async ({ page, browserName }, info) => {
  const folder = info.outputPath("class");
  for (const name of ["10/Main.java", "2/a.docx", "2/venv/a.py", "3.pas", "4/.hidden"]) {
    fs.mkdirSync(path.dirname(`${folder}/${name}`), { recursive: true });
    fs.writeFileSync(`${folder}/${name}`, JAVA);
  }
  fs.mkdirSync(`${folder}/5`);
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("");
  await page.locator("#class-files").setInputFiles([`${folder}/3.pas`, `${folder}/10/Main.java`]);
  await expect.poll(() => marks(page)).toEqual(["3:", "Main:"]);

  test.skip(browserName !== "chromium", "Only Chromium can be handed a folder by a test.");
  await page.locator("#class-folder").setInputFiles(folder);
  await expect.poll(() => marks(page)).toEqual(["2:0", "3:", "4:0", "10:"]);

  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await expect.poll(() => marks(page)).toEqual(["2:0", "3:", "4:0", "5:0", "10:"]);
});
