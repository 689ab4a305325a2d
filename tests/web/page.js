// The workbench in Chromium, opened as a file.
import assert from "node:assert/strict";
import axe from "axe-core";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import { built, isStored } from "./support.js";

export const address = pathToFileURL(built(".html")).href;
export const phone = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };
export const desktop = { viewport: { width: 1280, height: 780 } };
export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

// Every test also fails on a script error, or on any request to the network. `prepare` runs in each page before its own script.
export async function open(t, device = desktop, { url = address, prepare } = {}) {
  const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 15_000));
  const problems = [];
  context.on("weberror", (event) => problems.push(event.error().stack));
  context.on("request", (request) => /^(https?|wss?):/.test(request.url()) && !request.url().startsWith(new URL(url).origin) && problems.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  if (prepare) await context.addInitScript(prepare);
  return openTab(context, url);
}

async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.getByRole("heading", { level: 2 }).first().waitFor();

  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const field = (name) => page.getByLabel(name, { exact: true });
  const go = (name) => page.getByRole("navigation").getByRole("button", { name }).click();
  const see = (text) => page.getByText(text).first().waitFor();
  // The page is at rest once the compiler has been idle for some frames.
  const rest = () =>
    page.evaluate(async () => {
      for (let idle = 0; idle < 5; idle = document.querySelector(".progress") ? 0 : idle + 1) await new Promise((done) => setTimeout(done, 15));
    });
  const stored = () => rest().then(() => page.waitForFunction(isStored));
  const text = async () => {
    await rest();
    await go("Text");
    await rest();
    return (await page.locator(".cm-line").allTextContents()).join("\n");
  };
  return {
    page,
    button,
    field,
    go,
    see,
    rest,
    text,
    stored,
    reload: () => stored().then(() => page.reload()),
    anotherTab: (to = url) => openTab(context, to),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key, { delay: 30 });
    },
    async paste(pasted) {
      await go("Start");
      await page.getByLabel("Paste an assistant's reply").fill(pasted);
      await button("Open it").click();
      await page.getByLabel("Paste an assistant's reply").waitFor({ state: "detached" });
    },
    async bring(files) {
      await field("Choose files").setInputFiles(files);
      await rest();
    },
    async bringFolder(folder) {
      await go("Start");
      await field("Choose a folder").setInputFiles(folder);
      await field("Choose a folder").waitFor({ state: "detached" }).catch(() => assert.fail("the folder did not open"));
      await rest();
    },
    async search(word) {
      await go("Rules");
      await field("Search every entry").fill(word);
    },
    async download(name) {
      const [saved] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return Buffer.concat(await (await saved.createReadStream()).toArray());
    },
    async isAccessible() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      assert.ok(await page.evaluate(() => [document.body, ...document.querySelectorAll("main, .form")].every((box) => box.scrollWidth <= box.clientWidth)));
    },
  };
}
