import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { unzipSync, zipSync } from "fflate";
import { readFileSync, readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { address, desktop, file, open, phone } from "./page.js";
import { built, native, nativePack, root, scratch } from "./support.js";

const data = (path) => join(root, "data", path);
const kings = data("tessera4x/mods/river-kings.yaml");
const rulepack = (...words) => execFileSync(native, words, { encoding: "utf8", stdio: "pipe" });
const reply = 'Here is your mod!\n```json\n{"format": "tessera4x-mod/1", "name": "Giants", "units": {"scuot": {"cost": 5}, "worker": {"moves": 40}}}\n```\nEnjoy.';

test("the page is under 2.5 MB", () => assert.ok(statSync(built(".html")).size < 2_500_000));

test("a table edit goes into the text, keeps its comments, moves the blurb and can be undone", async (t) => {
  const { page, button, go, see, paste, text } = await open(t);
  const mod = "name: Mine # keep me\nunits:\n  Scout: {moves: 3}\n";
  await paste(mod);
  await go("Rules");
  await page.getByLabel("Search every entry").fill("granary");
  await button("Yields: food of Granary: 2").click();
  await see("from 0 to 20");
  await page.keyboard.type("12");
  await see("+12 food");
  await page.keyboard.press("Enter");
  await button("Yields: food of Granary: 12, was 2").waitFor();
  assert.equal(await text(), `${mod}\nbuildings:\n  granary: {yields: {food: 12}}\n`);
  await button("Undo").click();
  assert.equal(await text(), mod);
  await button("Redo").click();
  await go("Rules");
  await button("Reset to 2").click();
  await button("Yields: food of Granary: 2").waitFor();
  assert.equal((await text()).trim(), mod.trim());
});

test("by keyboard alone, one changes a cell and then many", async (t) => {
  const { page, button, go } = await open(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key, { delay: 60 });
  };
  await go("Rules");
  await page.getByLabel("Choose all of these").focus();
  await press("Tab", "ArrowDown", "Enter", "-", "5", "0", "%", "Enter");
  const [, now, was] = /(\d+), was (\d+)/.exec(await button(/, was/).getAttribute("aria-label"));
  assert.equal(Number(now), Math.round(was / 2));
  await press("Enter", "7", "Escape", "Control+z");
  await button(/, was/).waitFor({ state: "detached" });
  await press("Space", "ArrowUp", "Space");
  await page.getByLabel("New value or change").fill("+10%");
  await page.getByLabel("New value or change").press("Enter");
  await button(/, was/).nth(1).waitFor();
  assert.equal(await button(/, was/).count(), 2);
});

test("a faulty reply is marked, fixed with a click, and explained for the assistant", async (t) => {
  const { page, button, go, see, paste, text } = await open(t, phone);
  await paste(reply);
  await page.locator(".cm-lintRange-error").first().waitFor();
  await button("Copy for my assistant").click();
  await see("is copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /The ids in units are:.*spearman.*moves: a whole number from 1 to 10/s);
  await page.getByRole("listitem").filter({ hasText: "scuot" }).getByRole("button", { name: "Fix" }).click();
  await see("1 error");
  assert.match(await text(), /"scout": \{"cost": 5\}/);
  await go("Rules");
  await page.getByLabel("Search every entry").fill("worker");
  await button(/^Moves of Worker.*with a fault/).click();
  await see("must be from 1 to 10");
});

test("the text has completion and hover", async (t) => {
  const { page, go, see, text } = await open(t);
  await go("Text");
  await page.locator(".cm-content").click();
  await page.keyboard.type("startEra: med");
  await page.getByRole("option", { name: "medieval" }).click();
  assert.equal(await text(), "name: My mod\nstartEra: medieval");
  await page.locator(".cm-line").getByText("startEra").hover({ position: { x: 20, y: 8 } });
  await see("The age in which every game starts");
});

test("the changes are listed by name and plotted", async (t) => {
  const { page, button, see } = await open(t);
  await button(/Example: River Kings/).click();
  await see(/11 →\s+12\s+\+9%/);
  await page.getByLabel("Field that runs up").selectOption("Strength");
  await page.getByLabel("Field that runs across").selectOption("Cost");
  await page.getByRole("img", { name: /^Strength against Cost. 1 of/ }).waitFor();
  assert.equal(await page.locator(".plot .arrow").count(), 1);
});

test("stacked mods show who wins, and work survives a reload", async (t) => {
  const { page, button, go, see, paste, text } = await open(t);
  await paste("name: Kept\n");
  await go("Stack");
  await page.getByLabel("Add mod files").setInputFiles(["a", "b"].map((name, cost) => file(`${name}.yaml`, `name: ${name}\nunits: {scout: {cost: ${cost + 1}}}`)));
  await see("b.yaml wins over a.yaml");
  await button("Move b.yaml up").click();
  await see("a.yaml wins over b.yaml");
  await page.reload();
  await see("a.yaml wins over b.yaml");
  assert.equal(await text(), "name: Kept\n");
});

test("what is shared is what the command gives, and a link never overwrites a draft", async (t) => {
  const { page, button, go, see, download, text } = await open(t);
  await page.getByLabel("Choose a file").setInputFiles(kings);
  await see("What the mod does");
  await go("Share");
  assert.equal(await page.getByRole("textbox", { name: "Play link" }).inputValue(), rulepack("convert", kings, "--to", "link").trim());
  const link = await page.getByRole("textbox", { name: "Workbench link" }).inputValue();
  await see(`${link.split("#mod=")[1].length.toLocaleString("en")} of 6,000 characters`);
  assert.deepEqual(await download(/^Pack/), nativePack(kings));
  assert.deepEqual(await download(/^YAML/), readFileSync(kings));
  assert.equal(String(await download(/^JSON/)), rulepack("convert", kings, "--to", "json"));
  assert.ok(unzipSync(await download(/^Workbook/))["xl/workbook.xml"]);

  await page.goto(link);
  await see("What the mod does");
  assert.equal(page.url(), address);
  await go("Start");
  await button(/^River Kings/).last().click();
  await page.getByLabel("Search every entry").waitFor();
  assert.equal(await text(), readFileSync(kings, "utf8"));
});

test("a mod gets its name without the text", async (t) => {
  const { page, go, text } = await open(t, phone);
  await go("Share");
  await page.getByLabel("Name", { exact: true }).fill("Dawn");
  await page.getByLabel("Author").fill("A: B");
  await page.keyboard.press("Enter");
  await go("Stack");
  await page.getByRole("heading", { name: "Dawn" }).waitFor();
  await go("Text");
  await page.getByText("author").waitFor();
  assert.equal(await text(), 'name: Dawn\nauthor: "A: B"\n');
});

test("a save shows its rules, and gives them back as a mod", async (t) => {
  const { page, button, go, see, download } = await open(t);
  await go("Saves");
  await page.getByLabel("Choose a save").setInputFiles(file("short.sav", rulepack("stamp", kings)));
  await see("Drop their pack here");
  await page.getByLabel("Choose a save").setInputFiles(file("game.sav", `turn 9 ${rulepack("stamp", "--portable", kings)}`));
  await see("From your mod to these rules");
  await button("Open these rules as a mod").click();
  await see("What the mod does");
  await go("Share");
  const info = execFileSync(native, ["info", "-", "--format", "json"], { input: await download(/^Pack/) });
  assert.equal(JSON.parse(info).ruleset, JSON.parse(rulepack("info", kings, "--format", "json")).ruleset);
});

test("a studio's game comes as a schema and a folder, or as a pack", async (t) => {
  const { page, button, go, see } = await open(t);
  await page.getByLabel("Choose game files").setInputFiles(data("dungeon/dungeon.fbs"));
  await see("So far: dungeon.fbs");
  await page.getByLabel("Choose a game folder").setInputFiles(data("dungeon/rules"));
  await button(/^Health of Goblin/).waitFor();
  await go("Start");
  await button("Go back to Tessera4X").click();
  await see("Make a mod for Tessera4X");
  const pack = nativePack("--game", data("dungeon/dungeon.fbs"), "--baseline", data("dungeon/rules"));
  await page.getByLabel("Choose game files").setInputFiles(file("base.rulepack", pack));
  await button(/^Health of Goblin/).waitFor();
});

test("Unciv comes as a zip with its uniques, and gets a mod in its own format", async (t) => {
  const { page, button, go, see, download } = await open(t);
  const names = readdirSync(data("unciv/Islets"), { recursive: true }).filter((name) => name.endsWith(".json"));
  const zip = zipSync(Object.fromEntries(names.map((name) => [`Islets/${name}`, readFileSync(data(`unciv/Islets/${name}`))])));
  await page.getByLabel("Choose game files").setInputFiles([file("Islets.zip", zip), file("uniques.md", readFileSync(data("unciv/uniques.md")))]);
  await button(/^Buildings/).click();
  await button(/^Uniques of Storehouse/).click();
  await page.keyboard.type("Gain [5] [Glod]");
  await button("Fix").click();
  await button(/^Uniques of Storehouse: Gain \[5\] \[Gold\]/).waitFor();
  await see("No faults");
  await go("Share");
  const files = unzipSync(await download(/^Mod for the game/));
  assert.deepEqual(JSON.parse(Buffer.from(files["jsons/Buildings.json"])), [{ name: "Storehouse", food: 1, requiredTech: "Tilling", uniques: ["Gain [5] [Gold]"] }]);
});

test("a bad or huge file gets a message, and the page goes on", async (t) => {
  const { page, button, see } = await open(t, desktop, "#mod=%%%");
  await see("cut off or damaged");
  await page.getByLabel("Choose a file").setInputFiles(file("photo.png", [137, 80, 78, 71, 13, 10, 26, 10, 0, 0]));
  await see("photo.png is not a mod");
  const huge = join(scratch(), "huge.json");
  writeFileSync(huge, "");
  truncateSync(huge, 300 << 20);
  await page.getByLabel("Choose a file").setInputFiles(huge);
  await see("over 256 MiB");
  await page.getByLabel("Choose game files").setInputFiles([file("g.fbs", "table {\nroot_type T;"), file("b.json", "{}")]);
  await see("g.fbs, line");
  await button(/Start from the game's rules/).click();
  await button(/^Cost of Archer/).waitFor();
});

test("a mod's text stays text, in the page and in the command's report", async (t) => {
  const { page, go, paste } = await open(t);
  const mod = join(scratch(), "m.yaml");
  writeFileSync(mod, 'name: <img src=x>\ndescription: <img src=x>\nunits: {archer: {name: <img src=x>, blurb: "</script><img>", cost: 1}}');
  await paste(readFileSync(mod, "utf8"));
  for (const name of ["Start", "Rules", "Changes", "Stack"]) {
    await go(name);
    assert.match(await page.locator("main").innerText(), /<img src=x>/);
    assert.equal(await page.locator("img").count(), 0);
  }
  writeFileSync(`${mod}.html`, rulepack("diff", mod, "--format", "html"));
  await page.goto(`file://${mod}.html`);
  assert.equal(await page.locator("h1").innerText(), "<img src=x>");
  assert.equal(await page.locator("img").count(), 0);
});

// With SCREENSHOTS set to a folder, these leave a picture of each screen there.
for (const [size, device] of Object.entries({ phone, desktop })) {
  for (const colorScheme of ["light", "dark"]) {
    test(`every screen is accessible on a ${size}, in ${colorScheme} colours`, async (t) => {
      const { page, button, go, see, paste, isAccessible } = await open(t, { ...device, colorScheme });
      const check = async (name) => {
        if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${size}-${colorScheme}-${name}.png`) });
        await isAccessible();
      };
      await paste(reply);
      await check("text");
      await go("Start");
      await check("start");
      await button(/Example: River Kings/).click();
      await see("What the mod does");
      await check("changes");
      if (device === phone) await page.getByText("Plot the balance").click();
      await check("plot");
      await go("Rules");
      await button(/^Buildings/).click();
      await page.getByLabel("Search every entry").fill("food");
      await page.getByLabel("Choose Granary").check();
      await button(/^Yields: food of Granary/).click();
      await check("rules");
      await go("Share");
      await see("Play now");
      await check("share");
      await go("Stack");
      await page.getByLabel("Add mod files").setInputFiles([file("age-of-sail.json", readFileSync(data("tessera4x/mods/age-of-sail.json"))),  file("famine.yaml", "name: Famine\nbuildings: {granary: {food: 1}}")]);
      await see("wins over");
      await check("stack");
      await go("Saves");
      await page.getByLabel("Choose a save").setInputFiles(file("turn-212.sav", rulepack("stamp", "--portable", kings)));
      await see("From your mod");
      await check("saves");
      const report = join(scratch(), "report.html");
      rulepack("diff", data("dungeon/mods/deep-frost.yaml"), "--game", data("dungeon/dungeon.fbs"), "--baseline", data("dungeon/rules"), "--format", "html", "-o", report);
      await page.goto(`file://${report}`);
      await check("report");
    });
  }
}
