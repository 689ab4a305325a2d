import assert from "node:assert/strict";
import { copyFileSync, cpSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

import { data, folder, repository, rulepack, serve } from "./support.js";

const onPath = process.env.PATH.split(delimiter).map((each) => join(each, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "put chromium on the PATH, or name it in CHROMIUM");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

test("the example page reopens a save under its own rules", async (t) => {
  const example = join(repository, "runtime/js/example");
  buildSync({ entryPoints: [join(example, "game.js")], bundle: true, format: "esm", outdir: folder });
  copyFileSync(join(example, "index.html"), join(folder, "index.html"));
  rulepack("build", "--each", data("tessera4x/mods"), "-o", "packs", "--store", "store");

  const page = await browser.newPage();
  const expect = async (status, unit) => {
    await page.getByText(status).waitFor();
    assert.equal(await page.textContent("#unit"), unit);
  };
  await page.goto(`${await serve(t)}/index.html`);
  await expect("Playing Age of Sail.", "Spearman has strength 11.");
  await page.selectOption("#mod", { label: "River Kings" });
  await expect("Playing River Kings.", "Levy has strength 12.");
  await page.click("#save");
  await page.selectOption("#mod", { label: "Age of Sail" });
  await expect("Playing Age of Sail.", "Spearman has strength 11.");
  await page.click("#open");
  await expect("Opened under its own rules (different_rules).", "Levy has strength 12.");
});

test("the example dungeon shows a mod's pictures beside the game's, in either language", async (t) => {
  const example = join(repository, "runtime/js/example");
  buildSync({ entryPoints: [join(example, "dungeon.js")], bundle: true, format: "esm", outdir: folder });
  copyFileSync(join(example, "dungeon.html"), join(folder, "dungeon.html"));
  cpSync(data("dungeon/assets"), join(folder, "assets"), { recursive: true });
  rulepack("build", "--baseline", data("dungeon"), "--assets", "assets", "--each", data("dungeon/mods"), "-o", "dungeon-packs", "--strict");

  const page = await browser.newPage();
  await page.goto(`${await serve(t)}/dungeon.html`);
  await page.getByText("Yeti").waitFor();
  await page.selectOption("#language", "de");
  await page.selectOption("#mod", { label: "Glacier" });
  await page.getByText("Eisfledermaus").waitFor();
  assert.deepEqual(await page.locator("li").allTextContents(), ["Höhlenmolch", "Kobold", "Der Wächter", "Eisfledermaus"]);
  const pictures = await page.locator("img").evaluateAll((images) => Promise.all(images.map((image) => image.decode().then(() => `${image.src.slice(0, 4)} ${image.naturalWidth}`))));
  assert.deepEqual(pictures, ["http 16", "blob 16", "http 16", "blob 16"]);
});

test("the page of a diff keeps names as text, and draws its bars", async (t) => {
  const name = '<b>a|b</b>&amp;"';
  writeFileSync(join(folder, "odd.json"), JSON.stringify({ format: "tessera4x-mod/1", name: "Odd", units: { scout: { name, cost: 50 } } }));
  writeFileSync(join(folder, "diff.html"), rulepack("diff", "odd.json", "--format", "html"));
  const page = await browser.newPage();
  await page.goto(`${await serve(t)}/diff.html`);
  assert.equal(await page.locator("h3").first().textContent(), `${name} Units`);
  assert.ok((await page.locator("dd span").allTextContents()).includes(name));
  const [before, now] = await page.locator(".bar").evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));
  assert.equal(Math.round((now / before) * 10), 20);
});
