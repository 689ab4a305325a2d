// Editing in the tables, the forms and the text, key by key.
import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { desktop, file, open, phone } from "./page.js";
import { data } from "./support.js";

test("an edit is written once, keeps every comment, moves the blurb, and is one step to undo", async (t) => {
  const { page, button, go, see, paste, text, search, press } = await open(t);
  const mod = "name: Mine # keep me\nunits:\n  Scout:\n    cost: 25 # as it was\n    moves: 3 # fast\n";
  await paste(mod);
  await search("scout");
  await button("Cost of Scout: 25").click();
  await press("2", "5", "0", "Enter");
  await button("Cost of Scout: 250, was 25").waitFor();
  assert.equal(await text(), mod.replace("25", "250"));
  await button("Undo").click();
  assert.equal(await text(), mod);
  assert.ok(await button("Undo").isDisabled());
  await search("granary");
  await button("Yields: food of Granary: 2").dblclick();
  await page.keyboard.press("Control+a");
  await press("*", "2", "Tab");
  await see("+4 food");
  assert.match(await page.locator(":focus").getAttribute("aria-label"), /^Yields: production of Granary/);
  await button(/^Yields: food of Granary/).focus();
  await go("Rules");
  await button("Reset to 2").click();
  await see("+2 food");
  assert.equal((await text()).trim(), mod.trim());
});

test("an anchor's other users stay as they are, whichever entry is edited", async (t) => {
  const { button, paste, text, search, press } = await open(t);
  await paste("name: M\nunits:\n  archer: &keen {sight: 3}\n  scout: {<<: *keen}\n");
  await search("archer");
  await button(/^Sight of Archer/).click();
  await press("4", "Enter");
  assert.equal(await text(), "name: M\nunits:\n  archer: &keen {sight: 4}\n  scout: {sight: 3, <<: *keen}\n");
});

test("what is typed stays, with its reason, through scrolling, other screens and a reload", async (t) => {
  const { page, button, field, go, see, text, press, reload } = await open(t);
  await go("Rules");
  await button(/^Moves of Archer/).click();
  await press("9", "9", "Enter");
  await see("must be from 1 to 10");
  await go("Share");
  await see("“99” was typed, but is not in the mod");
  await reload();
  await go("Rules");
  await button("Moves of Archer: 99, refused").click();
  await press("Backspace", "Enter");
  await button("Moves of Archer: 9, was 2").waitFor();

  await button(/^Cost of Archer/).click();
  await press("+", "1", "0", "%");
  await page.locator(".grid").evaluate((grid) => (grid.scrollTop = 9000));
  await field("Cost of Archer").waitFor({ state: "detached" });
  await page.locator(".grid").evaluate((grid) => (grid.scrollTop = 0));
  assert.equal(await field("Cost of Archer").inputValue(), "+10%");
  await press("Control+z");
  await page.waitForFunction(() => document.querySelector("td input").value === "40");
  await press("Control+y");
  await page.goBack();
  assert.match(await text(), /archer: \{moves: 9, cost: 44\}/);
});

test("an input method's Enter and Escape stay its own", async (t) => {
  const { page, button, field, go, text } = await open(t, phone);
  await go("Rules");
  await button(/^Archer/).click();
  await field("Name").fill("");
  const keys = await page.context().newCDPSession(page);
  await keys.send("Input.imeSetComposition", { text: "ゆみ", selectionStart: 2, selectionEnd: 2 });
  for (const key of ["Escape", "Enter"]) await field("Name").dispatchEvent("keydown", { key, isComposing: true });
  await keys.send("Input.insertText", { text: "弓兵" });
  assert.equal(await field("Name").inputValue(), "弓兵");
  assert.equal(await page.getByRole("status").first().innerText(), "No faults");
  await field("Name").press("Enter");
  assert.match(await text(), /archer: \{name: 弓兵\}/);
});

test("by keyboard alone one changes many entries, and is told which were refused", async (t) => {
  const { page, button, field, go, see, press, rest, text } = await open(t);
  await go("Rules");
  await field("Choose all of these").focus();
  await press("Tab", "ArrowDown", "Enter", "-", "5", "0", "%", "Enter");
  const [, now, was] = /(\d+), was (\d+)/.exec(await button(/, was/).getAttribute("aria-label"));
  assert.equal(Number(now), Math.round(was / 2));
  await press("Enter", "7", "Escape", "Control+z");
  await button(/, was/).waitFor({ state: "detached" });
  await field("Choose all of these").check();
  await field("Field to change").selectOption("Moves");
  await field("New value or change").fill("+8");
  await field("New value or change").press("Enter");
  await see(/Changed \d+ of \d+ entries.*must be from 1 to 10/);
  await page.locator(".grid").evaluate((grid) => (grid.scrollTop = 600));
  await rest();
  await go("Changes");
  await go("Rules");
  assert.equal(await page.locator(".grid").evaluate((grid) => grid.scrollTop), 600);
  await button("Reset these").click();
  assert.equal((await text()).trim(), "name: My mod");
});

test("a value that the text has and the compiler refuses can be shortened or reset in the form", async (t) => {
  const { button, field, paste, search, see, text } = await open(t, phone);
  const long = "A name that goes on for far longer than any name may";
  await paste(`name: M\nunits:\n  scout: {name: ${long}, moves: 99}\n`);
  await search("scout");
  await button(/^Scout.*with a fault/).click();
  assert.equal(await field("Name").inputValue(), long);
  await field("Name").fill("Ranger");
  await button("Reset Moves").click();
  await see("No faults");
  assert.equal(await text(), "name: M\nunits:\n  scout: {name: Ranger}\n");
});

test("a form edits unions, lists of tables, references and pictures with no JSON", async (t) => {
  const { page, button, field, go, see, text, bringFolder, download, rest } = await open(t, phone);
  await bringFolder(data("dungeon"));
  await button(/^Goblin/).click();
  await page.getByRole("img", { name: "Sprite" }).waitFor();
  await button("Make a copy").click();
  await field("The new entry's id").fill("imp");
  await button("Copy it").click();
  await see("Creatures: imp");
  await field("Power").selectOption("Aura");
  await field("Near").fill("3");
  await field("Near").press("Enter");
  await see("fails the check far >= near");
  await field("Power").selectOption("Summon");
  await field("Creature").selectOption("newt");
  await button("Add to Attacks").click();
  await rest();
  await field("Damage").last().fill("7");
  await field("Add to Loot").selectOption("crown");
  const picture = readFileSync(data("dungeon/assets/art/newt.png"));
  await field("Choose a file for Sprite").setInputFiles(file("imp.png", picture));
  await rest();
  await button("Open newt").click();
  await button(/Creatures: Power/).last().click();
  await see("Creatures: imp");
  await see("No faults");
  assert.match(await text(), /imp: \{\$from: goblin, power: \{Summon: \{creature: newt\}\}, attacks: \[.*damage: 7.*loot: \[.*crown\], sprite: files\/imp.png\}/);
  await go("Share");
  assert.deepEqual(Buffer.from(unzipSync(await download(/^Zip/))["files/imp.png"]), picture);
  await go("Rules");
  await button("Remove Power").click();
  await rest();
  assert.equal(await field("Power").inputValue(), "");
  await button("Remove").click();
  assert.doesNotMatch(await text(), /imp/);
});

test("entries are added, removed and brought back, and read in another language", async (t) => {
  const { page, button, field, go, see, text, bringFolder } = await open(t);
  await bringFolder(data("dungeon"));
  await field("Language").selectOption("de");
  await button(/^Kobold/).waitFor();
  await button(/^Treasures/).click();
  await button("Add to Treasures").click();
  await field("The new entry's id").fill("crown");
  await button("Add it").click();
  await see("exists already");
  await field("The new entry's id").fill("a\tb");
  await button("Add it").click();
  await field("Price").fill("5");
  await button(/^penny/).click();
  await button("Remove").click();
  await see("Your mod removes this entry");
  assert.match(await text(), /"a\\tb": \{\$mode: new, price: 5\}\n {2}penny: null/);
  await go("Rules");
  await button("Bring it back").click();
  await page.getByRole("status").getByText("No faults").waitFor();
});

test("a fault inside a union marks its cell and its entry, under Changes too", async (t) => {
  const { page, button, go, paste, bringFolder } = await open(t);
  await bringFolder(data("dungeon"));
  await paste("name: M\ncreatures: {goblin: {power: {Summon: {creature: nobody}}}}");
  await go("Rules");
  await button(/^Power of Goblin.*with a fault/).waitFor();
  await button(/^Goblin.*with a fault/).waitFor();
  await go("Changes");
  await page.getByRole("listitem").filter({ hasText: "Goblin" }).getByText("which is not in creatures").waitFor();
});

test("a faulty reply is fixed with a click or all at once, and explained to the assistant with the mod", async (t) => {
  const { page, button, see, paste, text, clipboard } = await open(t, phone);
  await paste('Here!\n```json\n{"format": "tessera4x-mod/1", "name": "G", "units": {"scuot": {"cost": "5"}, "Worker": {"moves": 40},}}\n```\nEnjoy.');
  await page.locator(".cm-lintRange-error").first().waitFor();
  await button("Copy for my assistant").click();
  await see("is copied");
  assert.match(await clipboard(), /The ids in units are:.*spearman.*moves: a whole number from 1 to 10.*This is the mod:.*"scuot"/s);
  await page.getByRole("listitem").filter({ hasText: "has no entry" }).getByRole("button", { name: "Fix" }).click();
  await see("1 error");
  await button("Fix all").click();
  assert.match(await text(), /^\{.*"scout": \{"cost": 5\}, "worker": \{"moves": 40\}\}\}\n$/);
});

test("in the text, Enter indents after a key and takes no suggestion after a whole word", async (t) => {
  const { page, go, see, text, press, rest } = await open(t);
  await go("Text");
  await page.locator(".cm-content").click();
  const suggested = async (typed, name) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name }).first().waitFor();
    await rest();
  };
  await suggested("startEra: medieval", "medieval");
  await press("Enter");
  await suggested("uni", "units");
  await press("Enter", "Enter");
  await suggested("sco", "scout");
  assert.equal(await text(), "name: My mod\nstartEra: medieval\nunits:\n  sco");
  await page.locator(".cm-line").getByText("startEra").hover({ position: { x: 20, y: 8 } });
  await see("The age in which every game starts");
});

test("on a phone, a suggestion's help covers no other suggestion", async (t) => {
  const { page, go } = await open(t, phone);
  await go("Text");
  await page.locator(".cm-content").click();
  await page.keyboard.type("start");
  await page.keyboard.press("Backspace");
  const help = await page.locator(".cm-completionInfo").boundingBox();
  const list = await page.getByRole("listbox").boundingBox();
  assert.ok(help.y >= list.y + list.height - 1);
});

test("the plot shows the field that changed, names a dot on a tap, and keeps its axes", async (t) => {
  const { page, field, go, see, paste } = await open(t, desktop);
  await paste("name: M\nunits: {archer: {range: 3}}");
  await page.getByRole("img", { name: /Range.* 1 of/ }).waitFor();
  await see(/entries are left out/);
  const dot = await page.locator(".plot .moved circle").last().boundingBox();
  await page.mouse.click(dot.x + 4, dot.y + 4);
  await see(/Archer: .*→/);
  await field("Field that runs up").selectOption("Sight");
  await go("Start");
  await go("Changes");
  await page.getByRole("img", { name: /^Sight against/ }).waitFor();
});

test("an entry is found by any of its values, and a numbered one shows its first text", async (t) => {
  const { button, bring, search } = await open(t, phone);
  await bring(file("Pets.csv", "id,identifier,home\n1,cat,sofa\n2,dog,kennel\n"));
  await button("1 cat").waitFor();
  await search("kennel");
  await button("1 cat").waitFor({ state: "detached" });
  await button("2 dog").waitFor();
});

test("a chosen picture takes the place of the one before it, and another kind of file is refused", async (t) => {
  const { button, field, go, see, bringFolder, rest, download } = await open(t);
  await bringFolder(data("dungeon"));
  await button(/^Goblin/).click();
  for (const name of ["a.png", "b.png", "c.yaml"]) {
    await field("Choose a file for Sprite").setInputFiles(file(name, readFileSync(data("dungeon/assets/art/newt.png"))));
    await rest();
  }
  await see("c.yaml cannot stand here");
  await go("Share");
  assert.deepEqual(Object.keys(unzipSync(await download(/^Zip/))), ["files/b.png", "mod.yaml"]);
});

test("an edit of a stacked mod's entry is an error once that mod is gone", async (t) => {
  const { button, go, see, bring, bringFolder, press } = await open(t);
  await bringFolder(data("dungeon"));
  await go("Stack");
  await bring(file("wolves.yaml", "name: W\ncreatures: {wolf: {name: Wolf, health: 5}}"));
  await go("Rules");
  await button("Health of Wolf: 5").click();
  await press("6", "Enter");
  await go("Stack");
  await button("Remove wolves.yaml").click();
  await go("Text");
  await see('has no entry "wolf"');
});
