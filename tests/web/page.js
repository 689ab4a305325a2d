// The workbench in Chromium, opened as a file.
import assert from "node:assert/strict";
import axe from "axe-core";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import { built } from "./support.js";

export const address = pathToFileURL(built(".html")).href;
export const phone = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };
export const desktop = { viewport: { width: 1280, height: 780 } };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

// Every test also fails on a script error, or on any request to the network.
export async function open(t, device = desktop, hash = "") {
  const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 15_000));
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  context.on("request", (request) => /^(https?|wss?):/.test(request.url()) && problems.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(address + hash);
  await page.getByRole("heading", { level: 2 }).first().waitFor();

  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const go = (name) => page.getByRole("navigation").getByRole("button", { name }).click();
  const see = (text) => page.getByText(text).first().waitFor();
  return {
    page,
    button,
    go,
    see,
    async paste(text) {
      await go("Start");
      await page.getByLabel("Paste an assistant's reply").fill(text);
      await button("Open it").click();
      await page.getByLabel("Paste an assistant's reply").waitFor({ state: "detached" });
    },
    async text() {
      await go("Text");
      return (await page.locator(".cm-line").allTextContents()).join("\n");
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return Buffer.concat(await (await file.createReadStream()).toArray());
    },
    async isAccessible() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      assert.ok(await page.evaluate(() => [document.body, document.querySelector("main")].every((box) => box.scrollWidth <= box.clientWidth)));
    },
  };
}

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
