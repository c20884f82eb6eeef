// Measures "Mark a class" and hints in Chromium. Run it from this folder, after ./build, on Linux.
//
//   node benchmark.js time [PUPILS]     A class in C++, as in scripts/judging.py. It has 40 pupils.
//   node benchmark.js memory [PUPILS]   The browser's memory, as a class in C goes on. It has 400.
//   node benchmark.js hints SOURCE...   The wait for a hint, once each wrong source has its verdict.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import { basename } from "node:path";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { chromium } from "@playwright/test";
import esbuild from "esbuild";
import config from "./playwright.config.js";
import { zipped } from "./tests/archives.js";

const read = (path) => fs.readFileSync(`../${path}`, "utf8");
const say = (line) => process.stdout.write(`${line}\n`);

// Most pupils include the whole library, which is far slower to compile.
const IN_CPP = read("examples/p1205.cpp").replace("<iostream>", "<bits/stdc++.h>");
const IN_C = read("tests/solutions/in_place.c");
/** How many of 40 pupils make each change to a sound solution, and the verdict that it gets. */
const CHANGES_TO_CPP = [
  [20, "", "", "Accepted"],
  [5, "turns <= 3", "turns < 3", "Wrong answer"],
  [5, "b.cell[j][n - 1 - i]", "b.cell[n - 1 - j][i]", "Wrong answer"],
  [5, "if (same(a, b)) return 6;", "", "Wrong answer"],
  [3, "return 7;", "return 7", "Compile error"],
  [2, "cin >> n;", "cin >> n; while (n == 3) cin.clear();", "Time limit"],
];
const CHANGES_TO_C = [
  [32, "", "", "Accepted"],
  [4, 'printf("2")', 'printf("3")', "Wrong answer"],
  [4, 'printf("7");', 'printf("7")', "Compile error"],
];

/** Each kind is spread through the roll, and no two sources are the same. */
function pupils(count, sound, changes) {
  const forty = changes.flatMap(([share, ...change]) => Array(share).fill(change));
  return Array.from({ length: count }, (_, place) => {
    const [old, now, verdict] = forty[(place * 23) % 40];
    return { source: `${sound.replace(old, now)}int pupil_${place};\n`, verdict };
  });
}

function choose(page, name, buffer) {
  return page.locator("#file").setInputFiles({ name, mimeType: "", buffer });
}

function handIn(page, roll, extension) {
  const files = roll.map(({ source }, place) => [`${place + 1}/P1205.${extension}`, source]);
  return choose(page, "class.zip", zipped({ ...Object.fromEntries(files), "notes.docx": "" }));
}

function rowsReach(page, count) {
  return page.locator(`#pupils li:nth-child(${count})`).waitFor();
}

async function finish(page, roll) {
  await page.locator("#marks[aria-busy=false]").waitFor();
  const rows = await page.locator("[data-pupil]").allTextContents();
  for (const [place, { verdict }] of roll.entries()) assert.match(rows[place], RegExp(verdict));
}

function stopwatch() {
  const start = performance.now();
  return () => ((performance.now() - start) / 1000).toFixed(0);
}

async function time(open, count = 40) {
  const roll = pupils(count, IN_CPP, CHANGES_TO_CPP);
  let page = await open();
  let seconds = stopwatch();
  await choose(page, "a.cpp", Buffer.from(roll[0].source));
  await page.locator("[data-verdict]").waitFor();
  say(`One pupil alone has a verdict after ${seconds()} s.`);
  await page.close();

  page = await open();
  await page.evaluate(`globalThis.longest = 0;
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
    }).observe({ type: "longtask" });`);
  seconds = stopwatch();
  await handIn(page, roll, "cpp");
  await rowsReach(page, 1);
  say(`In a class, the first row comes after ${seconds()} s.`);
  await rowsReach(page, count);
  say(`All ${count} have their marks after ${seconds()} s.`);
  await finish(page, roll);
  say(`The hints and the lesson are ready after ${seconds()} s.`);
  say(`The page was never busy for more than ${await page.evaluate("longest")} ms at a time.`);
}

/** Pages that the browser's processes share are counted once. */
async function megabytesOf(browser) {
  const session = await browser.newBrowserCDPSession();
  let kilobytes = 0;
  for (const { id } of (await session.send("SystemInfo.getProcessInfo")).processInfo)
    kilobytes += Number(
      fs.readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/Pss: +(\d+)/)[1],
    );
  return kilobytes >> 10;
}

async function memory(open, count = 400) {
  const roll = pupils(count, IN_C, CHANGES_TO_C);
  const page = await open();
  await handIn(page, roll, "c");
  for (let eighth = 1; eighth <= 8; eighth++) {
    const rows = Math.ceil((count * eighth) / 8);
    await rowsReach(page, rows);
    say(`After ${rows} pupils, the browser has ${await megabytesOf(browser)} MB.`);
  }
  await finish(page, roll);
  say(`With all the hints, it has ${await megabytesOf(browser)} MB.`);
}

async function hints(open, ...paths) {
  const waits = [];
  for (const path of paths) {
    const page = await open();
    await choose(page, basename(path), fs.readFileSync(path));
    await page.locator("[data-action=hint]").click();
    const seconds = stopwatch();
    await page.locator("[data-lines]").waitFor();
    waits.push(Number(seconds()));
    const found = (await page.locator("[data-action=fix]").count()) ? "a repair" : "no repair";
    say(`${basename(path)} has ${found} after ${waits.at(-1)} s.`);
    await page.close();
  }
  say(`The median is ${waits.sort((a, b) => a - b)[waits.length >> 1]} s.`);
}

const [name = "time", ...rest] = process.argv.slice(2);
const measure = { time, memory, hints }[name];
assert(measure, "usage: node benchmark.js [time|memory] [PUPILS], or hints SOURCE...");
const server = await esbuild.context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1" });
const browser = await chromium.launch(config.use.launchOptions);
async function open() {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(`http://127.0.0.1:${port}/?lang=en`);
  return page;
}
try {
  await measure(open, ...(measure === hints ? rest : rest.map(Number)));
} finally {
  await browser.close();
  await server.dispose();
}
