// Measures the workbench in Chromium against its budgets. large.js has made the files.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import { repository } from "./inputs.js";

/** @typedef {import("playwright-core").Page} Page */

export const workbench = join(repository, "build/web/index.html");

/** @param {number[]} numbers @param {number} share */
const quantile = (numbers, share) => numbers.sort((a, b) => a - b)[Math.floor(share * (numbers.length - 1))];

/** Milliseconds from navigation until the first screen is there. @param {Page} page */
async function start(page) {
  await page.goto(pathToFileURL(workbench).href);
  return (await page.waitForFunction(() => document.querySelector("main h2") && performance.now())).jsonValue();
}

/** Milliseconds from a key until the mark comes or goes, in turns. @param {Page} page @param {string} text */
async function marks(page, text) {
  await page.getByRole("navigation").getByRole("button", { name: "Text" }).click();
  await page.locator(".cm-content").fill(text);
  const delays = [];
  for (let turn = 0; turn < 20; turn++) {
    const isFaulty = turn % 2 === 0;
    const waiting = await page.evaluateHandle(
      (isFaulty) => ({
        delay: new Promise((done) => {
          addEventListener("keydown", ({ timeStamp }) => {
            const look = () => (!!document.querySelector(".cm-lintRange-error") === isFaulty ? done(performance.now() - timeStamp) : requestAnimationFrame(look));
            look();
          }, { once: true, capture: true });
        }),
      }),
      isFaulty,
    );
    await page.keyboard.press(isFaulty ? "!" : "Backspace");
    delays.push(await waiting.evaluate(({ delay }) => delay));
  }
  return quantile(delays, 0.5);
}

/** Milliseconds between frames, while the table scrolls by three rows in each. @param {Page} page */
async function frames(page) {
  await page.getByRole("navigation").getByRole("button", { name: "Rules" }).click();
  const gaps = await page.locator(".grid").evaluate(async (grid) => {
    const seen = [];
    for (let last = performance.now(); seen.length < 200; last = performance.now()) {
      grid.scrollTop += 180;
      await new Promise(requestAnimationFrame);
      seen.push(performance.now() - last);
    }
    return seen;
  });
  return quantile(gaps, 0.95);
}

export async function measureWorkbench() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const starts = [];
  for (let turn = 0; turn < 5; turn++) {
    const fresh = await browser.newPage();
    starts.push(Number(await start(fresh)));
    await fresh.close();
  }
  const page = await browser.newPage();
  await start(page);
  const small = await marks(page, "name: M\nunits:\n  scout:\n    cost: 5");
  await page.getByRole("navigation").getByRole("button", { name: "Start" }).click();
  await page.getByLabel("Choose files").setInputFiles(["shop.fbs", "shop10000.json"]);
  await page.locator(".grid").waitFor();
  const frame = await frames(page);
  const large = await marks(page, "name: M\nitems:\n  item5:\n    price: 5");
  await browser.close();

  console.log("\n| The workbench | Measured | Budget |\n|---|---|---|");
  /** @param {string} what @param {number} value @param {number} budget @param {string} unit */
  const row = (what, value, budget, unit) =>
    console.log(`| ${what} | ${Number(value.toPrecision(2))} ${unit} | ${budget} ${unit}, ${value <= budget ? "met" : "**missed**"} |`);
  row("the page", statSync(workbench).size / 1e6, 2.5, "MB");
  row("from navigation until it is usable", quantile(starts, 0.5), 1000, "ms");
  row("from a keystroke to its mark", small, 100, "ms");
  row("the same, on 10,000 entries", large, 100, "ms");
  row("a frame while 10,000 entries scroll, 95th percentile", frame, 33, "ms");
}
