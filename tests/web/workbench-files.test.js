// What comes into the page, and what goes out.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { unzipSync } from "fflate";
import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { address, desktop, file, open, phone } from "./page.js";
import { built, data, hashOf, nativePack, root, rulepack, scratch, zipOf } from "./support.js";

const kings = data("tessera4x/mods/river-kings.yaml");
const dungeon = ["--game", data("dungeon/dungeon.fbs"), "--baseline", data("dungeon/baseline.yaml")];
const asFile = (path) => file(path.split("/").at(-1), readFileSync(data(path)));

function saved(name, bytes) {
  const path = join(scratch(), name);
  writeFileSync(path, bytes);
  return path;
}

test("the page is under 2.5 MB", () => assert.ok(statSync(built(".html")).size < 2_500_000));

test("a studio's game comes as a folder, a zip, a pack, or its parts one at a time", async (t) => {
  const { button, go, see, bring, text } = await open(t);
  const opensDungeon = async (files) => {
    await bring(files);
    await button(/^Health of Goblin/).waitFor();
    await go("Start");
    await button(/^Go back to Tessera4X/).click();
    await see("Make a mod for Tessera4X");
  };
  await bring(file("frost.yaml", "format: dungeon-mod/1\nname: Early\n"));
  await see("frost.yaml is a mod for dungeon");
  await bring(asFile("dungeon/dungeon.fbs"));
  await see("Now add the game's rules");
  await bring(asFile("dungeon/baseline.yaml"));
  await see("What the mod does");
  assert.match(await text(), /Early/);
  await go("Start");
  await opensDungeon(file("game.zip", zipOf("dungeon", "dungeon-main/")));
  await opensDungeon(file("base.rulepack", nativePack(...dungeon)));
  await bring([asFile("dungeon/dungeon.fbs"), file("rules.zip", zipOf("dungeon/rules", "")), file("photo.png", [137, 80, 78, 71, 0])]);
  await see("This was left out: photo.png");
  await button(/^Health of Goblin/).waitFor();
});

test("a mod, link or save of another game opens on that game, and a twin text stays on the open one", async (t) => {
  const { button, go, see, bring, bringFolder, paste, text } = await open(t);
  await paste("name: Twin\n");
  await bringFolder(data("dungeon"));
  await paste("name: Twin\n");
  await go("Rules");
  await button(/^Health of Goblin/).waitFor();
  await paste(`Try this: <${rulepack("convert", kings, "--to", "link").trim()}>, it's fun.`);
  assert.match(await text(), /name: River Kings/);
  await see("No faults");
  await go("Saves");
  await bring(file("frost.rulepack", nativePack(...dungeon, data("dungeon/mods/deep-frost.yaml"))));
  await button("Open these rules as a mod").click();
  await see("What the mod does");
  await go("Share");
  await see(hashOf(...dungeon, data("dungeon/mods/deep-frost.yaml")));
});

test("a pasted reply keeps its YAML as it is written", async (t) => {
  const { paste, text } = await open(t);
  const mod = "name: M # mine\nunits:\n  all: {cost: += 10%}\n";
  await paste(`Sure!\n\n\`\`\`yaml\n${mod}\`\`\`\nAnything else?`);
  assert.equal(await text(), mod);
});

test("a mod with parts, art and languages is edited and comes back whole", async (t) => {
  const { page, button, field, go, see, bringFolder, download } = await open(t);
  await bringFolder(data("dungeon"));
  await bringFolder(data("dungeon/mods/glacier"));
  await go("Text");
  await field("File").selectOption("lang/de.po");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("# Danke");
  await go("Share");
  const files = unzipSync(await download(/^Zip/));
  await see("It was read back");
  assert.deepEqual(Object.keys(files), ["art/goblin.png", "art/ice-bat.png", "lang/de.po", "mod.yaml"]);
  assert.match(String(Buffer.from(files["lang/de.po"])), /# Danke$/);
  await button(/^JSON/).click();
  await page.getByRole("dialog").getByText("It lacks the file art/ice-bat.png").waitFor();
});

test("Unciv comes as a folder or a jar, and its mod keeps its pictures", async (t) => {
  const { page, button, field, go, see, bring, bringFolder, download } = await open(t);
  await bringFolder(data("unciv"));
  await button(/^Buildings/).click();
  await button(/^Uniques of Storehouse/).click();
  await field("Add to Uniques").fill("Gain [5] [Glod]");
  await page.keyboard.press("Enter");
  await page.getByRole("region", { name: "The open entry" }).getByRole("button", { name: "Fix" }).click();
  await button(/^Uniques of Storehouse: Gain \[5\] \[Gold\]/).waitFor();

  await go("Start");
  const mod = zipOf("unciv/mods/Mangroves", "Mangroves/", { "Mangroves/Images/a.png": new Uint8Array([255, 0]) });
  await bring([file("Unciv.jar", zipOf("unciv/Islets/jsons", "jsons/Civ V - Gods & Kings/")), file("Mangroves.zip", mod)]);
  await see("drop the game's uniques.md here");
  await bring(asFile("unciv/uniques.md"));
  await page.getByText("Some texts are not checked").waitFor({ state: "detached" });
  await button("Edit a copy of Mangroves.zip").click();
  await see("What the mod does");
  await go("Rules");
  await button(/^Tile resources/).click();
  await button("Add to Tile resources").click();
  await field("The new entry's id").fill("Salt");
  await button("Add it").click();
  await see("Tile resources: Salt");
  await go("Share");
  await button(/^Mod for the game/).click();
  await see("Its rules have another hash");
  await see("It makes tileResources.Salt.majorDepositAmount");
  const files = unzipSync(await download("Download it all the same"));
  assert.deepEqual([...files["Images/a.png"]], [255, 0]);
  assert.equal(JSON.parse(Buffer.from(files["jsons/TileResources.json"]))[0].name, "Salt");
});

test("data with no schema becomes a game, which can be published in the page", async (t) => {
  const { button, go, see, bring, download, anotherTab } = await open(t);
  await bring(file("Plants.csv", "id,name,height\nfern,Fern,3\noak,Oak,40\n"));
  await button("Height of Oak: 40").waitFor();
  await go("Start");
  await see("The schema was worked out from your data");
  await go("Share");
  const published = await anotherTab(`${pathToFileURL(saved("plants.html", await download(/^This page with/))).href}#entry=plants/oak`);
  await published.see("Plants: oak");
  await published.field("Height").fill("+50%");
  await published.field("Height").press("Enter");
  await published.reload();
  await published.button("Height of Oak: 60, was 40").waitFor();
});

test("a script publishes the page with a game and its pictures", async (t) => {
  const html = execFileSync(join(root, "tools/workbench/publish"), [built(".html"), data("dungeon")], { maxBuffer: 1 << 24 });
  const { page, go, see } = await open(t, phone, { url: pathToFileURL(saved("dungeon.html", html)).href });
  await see("Make a mod for dungeon");
  await go("Rules");
  await page.waitForFunction(() => document.querySelector(".thumbnail")?.naturalWidth === 16);
});

test("what is shared is what the command gives, and a link never overwrites a draft", async (t) => {
  const { page, button, field, go, see, bring, download, text } = await open(t);
  await bring(kings);
  await go("Share");
  await see(hashOf(kings));
  assert.equal(await field("Play link").inputValue(), rulepack("convert", kings, "--to", "link").trim());
  const link = await field("Workbench link").inputValue();
  await see(`${link.split("#mod=")[1].length.toLocaleString("en")} of 6,000 characters`);
  assert.deepEqual(await download(/^Pack/), nativePack(kings));
  assert.deepEqual(await download(/^Text One file/), readFileSync(kings));
  assert.equal(String(await download(/^JSON/)), rulepack("convert", kings, "--to", "json"));

  await page.goto(link);
  await see("What the mod does");
  assert.equal(page.url(), address);
  await go("Start");
  await button(/^River Kings/).last().click();
  await field("Search every entry").waitFor();
  assert.equal(await text(), readFileSync(kings, "utf8"));
});

test("a name that was just typed is in the copied link, with a stack too", async (t) => {
  const { button, field, go, see, bring, clipboard } = await open(t, phone);
  await go("Stack");
  await bring(kings);
  await go("Share");
  await field("Play link").waitFor();
  await field("Name").fill("Dawn");
  await button("Copy: Play link").click();
  await see("is copied");
  assert.equal(JSON.parse(Buffer.from((await clipboard()).split("mod=")[1], "base64url")).name, "Dawn");
});

test("a workbook says what it cannot hold, and applies once when it comes back", async (t) => {
  const { button, go, see, bring, bringFolder, paste, download, text } = await open(t);
  await bringFolder(data("dungeon"));
  await paste("name: M\ntreasures: {crown: {price: += 1}, rope: {price: 2}}\ncreatures: {newt: null}");
  await go("Share");
  await button(/^Workbook/).click();
  await see("It does not remove creatures.newt");
  const workbook = await download("Download it all the same");
  await go("Start");
  await bring(file("m.xlsx", workbook));
  await see("What the mod does");
  assert.match(await text(), /name: m\n\ntreasures:\n {2}crown: \{price: 901\}/);
});

test("a short stamp is met by its own pack, by the site's store, or by the open draft", async (t) => {
  const server = createServer((_, reply) => reply.setHeader("content-type", "text/html").end(readFileSync(built(".html")))).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await new Promise((done) => server.on("listening", done));
  const { page, button, go, see, bring } = await open(t, desktop, { url: `http://127.0.0.1:${server.address().port}/` });
  const save = file("short.sav", rulepack("stamp", kings));
  await bring(save);
  assert.equal(await page.getByRole("link", { name: "Look for it" }).getAttribute("download"), `${hashOf(kings)}.rulepack`);
  await bring(file("other.rulepack", nativePack(data("tessera4x/mods/age-of-sail.json"))));
  await see("but this save needs");
  await bring(file("right.rulepack", nativePack(kings)));
  await see("From your mod to these rules");
  await see("short.sav");
  await button("Open these rules as a mod").click();
  await see("What the mod does");
  await go("Saves");
  await bring(save);
  await see("exactly the rules of your open mod");
});

test("a bad or huge file gets a message that names no command, and the page goes on", async (t) => {
  const { button, go, see, bring, bringFolder, page } = await open(t, desktop, { url: `${address}#mod=%%%` });
  await see("cut off or damaged");
  await bring(file("photo.png", [137, 80, 78, 71, 13, 10, 26, 10, 0, 0]));
  await see("photo.png is not a mod");
  const huge = saved("huge.json", "");
  truncateSync(huge, 300 << 20);
  await bring(huge);
  await see("over 256 MiB");
  await bring([file("g.fbs", "table {\nroot_type T;"), file("b.json", "{}")]);
  await see("g.fbs, line");
  await bringFolder(data("dungeon"));
  await go("Stack");
  await page.getByLabel("Choose a folder").setInputFiles(data("dungeon/stack"));
  await button("Remove winter").waitFor();
  await button("Remove blizzard.yaml").waitFor();
});

test("a mod's text stays text, in the page and in the command's report", async (t) => {
  const { page, go, paste, button } = await open(t);
  const mod = saved("m.yaml", 'name: <img src=x>\ndescription: <img src=x>\nunits: {archer: {name: <img src=x>, blurb: "</script><img>", cost: 1}}');
  await paste(readFileSync(mod, "utf8"));
  await button("<img src=x>").first().click();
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
