import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openPack, restoreRules, RulepackError } from "rulepack";

import { build, data, folder, random, resealed, rulepack } from "./support.js";

const glacier = build("--baseline", data("dungeon"), data("dungeon/mods/glacier"));

test("gives a mod's files in place, and nothing for the game's own", async () => {
  const pack = await openPack(readFileSync(glacier));
  assert.deepEqual(Buffer.from(pack.file("art/ice-bat.png")), readFileSync(data("dungeon/mods/glacier/art/ice-bat.png")));
  assert.equal(pack.file("art/goblin.png").buffer, pack.buffer.buffer);
  for (const path of ["art/newt.png", "art/Goblin.png", "", "__proto__"]) assert.equal(pack.file(path), undefined);
});

test("gives the rules in a language as the command does, under the same stamps", async () => {
  const pack = await openPack(readFileSync(glacier));
  assert.deepEqual(pack.languages, ["de"]);
  for (const tag of ["de", "DE_at.UTF-8", "den", "fr"]) {
    const translated = pack.inLanguage(tag);
    assert.deepEqual(translated.rules, JSON.parse(rulepack("dump", glacier, "--language", tag)).rules);
    assert.equal(translated.portableStamp, pack.portableStamp);
  }
  assert.equal(pack.inLanguage("de").rules.creatures["ice-bat"].name, "Eisfledermaus");
  assert.equal(pack.inLanguage("de").inLanguage("en").rules.creatures["ice-bat"].name, "Ice Bat");
});

test("agrees with the command on modifiers, on bare entries, and on one translation in many places", async () => {
  mkdirSync(join(folder, "signs/lang"), { recursive: true });
  const write = (name, text) => writeFileSync(join(folder, "signs", name), text);
  write("signs.fbs", 'include "attributes.fbs"; table Sign { id: int (key); value: string (translate); } table Signs { signs: [Sign]; } root_type Signs;');
  write("rules.json", JSON.stringify({ signs: Object.fromEntries(Array.from({ length: 300 }, (_, id) => [id, "x"])) }));
  for (const tag of ["sr", "sr_RS", "sr@latin"]) write(`lang/${tag}.po`, `msgid "x" msgstr "${tag.padEnd(5000, "!")}"`);
  const file = build("--baseline", "signs");
  const pack = await openPack(readFileSync(file));
  for (const [tag, used] of [["sr_RS.UTF-8@latin", "sr@latin!"], ["sr-RS", "sr_RS!"], ["sr@other", "sr!"]]) {
    assert.ok(pack.inLanguage(tag).rules.signs[299].startsWith(used));
    assert.deepEqual(pack.inLanguage(tag).rules, JSON.parse(rulepack("dump", file, "--language", tag)).rules);
  }
});

test("restores a portable stamp on a baseline that is being read in another language", async () => {
  const [baseline, played] = await Promise.all([build("--baseline", data("dungeon")), glacier].map((file) => openPack(readFileSync(file))));
  assert.deepEqual((await restoreRules(played.portableStamp, { packs: [baseline.inLanguage("de")] })).rules, played.rules);
});

test("refuses or survives forged files and translations", async () => {
  const whole = readFileSync(glacier);
  const next = random(7);
  const end = whole.indexOf("art/goblin.png");
  const outcomes = new Set();
  for (let round = 0; round < 1500; round++) {
    const bytes = Uint8Array.from(whole);
    bytes[next(end)] = next(2) ? 255 : next(256);
    try {
      const pack = (await openPack(await resealed(bytes))).inLanguage("de");
      assert.ok((pack.file("art/goblin.png")?.length ?? 0) < whole.length);
      assert.deepEqual(pack.rules.creatures.goblin.loot, ["penny"]);
      outcomes.add("opened");
    } catch (error) {
      assert.ok(error instanceof RulepackError, error);
      outcomes.add(error.message);
    }
  }
  assert.ok(outcomes.has("opened") && [...outcomes].some((message) => message.includes("a translation is unsound")));
});
