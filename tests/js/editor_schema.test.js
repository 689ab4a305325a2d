// Over seeded random mods, Ajv with `rulepack schema` and `rulepack check --strict` must agree.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import Ajv from "ajv";
import { parse } from "yaml";

import { build, data, folder, random, rulepack, samples } from "../../runtime/js/test/support.js";

const odd = [0, 1, -1, 4, 5, 12, 13, 21, 300, 301, 5001, 1e6, 2.5, "7", "", " x", "x ", "a\nb", "\u0085", "é".repeat(24), "🐎".repeat(33),
  "modern", "Modern", "fire", true, null, [], ["a", "a"], ["a", "b"], {}, { name: "New" }, { food: 3 }];
const strangers = ["range", "strength", "defenceBonus", "blurb", "Cost", "all", "food", "essential", "reach", "startEra", "fresh"];
// What depends on other values than the one at hand.
const beyondSchemas = ["stale-blurb", "shared-name", "doubtful-entry", "doubtful-value", "no-effect", "unknown-reference", "too-long-for-link"];

function validatorOf(...words) {
  return new Ajv({ allowUnionTypes: true, inlineRefs: false }).compile(JSON.parse(rulepack("schema", ...words)));
}

/** A walk into the rules that mostly keeps to what is there, and sometimes strays. */
function someChange(next, old) {
  const pick = (choices) => choices[next(choices.length)];
  if (typeof old !== "object" || Array.isArray(old) || next(25) === 0) return old !== undefined && next(2) ? old : pick(odd);
  const key = next(10) ? pick(Object.keys(old)) : pick(strangers);
  return { [key]: someChange(next, old[key]) };
}

for (const [game, words] of [["tessera4x", []], ["dungeon", samples.dungeon.slice(0, -1)]]) {
  test(`the schema of ${game} agrees with the command`, () => {
    const validate = validatorOf(...words);
    const { rules } = JSON.parse(rulepack("dump", build(...words)));
    const next = random(3);
    const mods = Array.from({ length: 3000 }, () => ({ format: `${game}-mod/1`, name: next(30) ? "Random" : odd[next(odd.length)], ...someChange(next, rules) }));
    mkdirSync(join(folder, game));
    mods.forEach((mod, index) => writeFileSync(join(folder, game, `${index}.json`), JSON.stringify(mod)));

    let answer;
    assert.throws(() => rulepack("check", "--each", game, "--strict", "--format", "json", ...words), (error) => Boolean((answer = JSON.parse(error.stdout))));
    const refused = new Set(answer.diagnostics.filter(({ code }) => !beyondSchemas.includes(code)).map(({ file }) => basename(file)));
    assert.deepEqual(mods.filter((mod, index) => validate(mod) === refused.has(`${index}.json`)), []);
    assert.ok(refused.size > 600 && refused.size < 2400);
  });
}

test("the YAML schema allows the friendly forms, and still finds faults", () => {
  const validate = validatorOf("--yaml");
  const accepts = (text) => validate(parse(text));
  assert.ok(accepts(rulepack("new")));
  assert.ok(accepts(rulepack("convert", data("tessera4x/mods/age-of-sail.json"), "--to", "yaml")));
  assert.ok(accepts("name: 1984\nvictories: {concord: off}\nunits: {Scout: {cost: += 2}, all: {sight: -= 10%}}\nbuildings: {granary: {food: 3}}"));
  assert.ok(accepts('name: >\n  Wrapped\nunits: {scout: {Cost: 9, moves: "3"}}\n$requires: {a: ">=1"}\ncivs: {rome: {cityNames: {add: [Nova]}}}'));
  assert.doesNotMatch(rulepack("schema", "--yaml"), /"default"/);
  for (const changes of ["units: {scout: {cost: 0}}", "units: {all: {cots: 5}}", "units: {settler: {strength: 5}}", "units: {scout: {cost: 20%}}"]) {
    assert.ok(!accepts(`name: Wrong\n${changes}`), changes);
  }
});

test("the schema knows other names, made ids, JSON and the short forms", () => {
  writeFileSync(join(folder, "forms.fbs"), `include "attributes.fbs";
    struct At { x: int; y: int; } table Row { cells: [int]; }
    table Hit { id: string (key, made_of: "a, d"); a: string (required); d: int; hp: int (also: "Base HP (max)");
      at: At; grid: [Row]; tags: [string]; extra: string (json); twice: int (derive: "2 * hp"); }
    table R { hits: [Hit] (mods: "extend"); } root_type R;`);
  writeFileSync(join(folder, "forms.yaml"), "hits: [{a: fire, d: 1}]");
  for (const syntax of [[], ["--yaml"]]) {
    const validate = validatorOf("--game", "forms.fbs", "--baseline", "forms.yaml", ...syntax);
    const accepts = (hits) => validate({ format: "forms-mod/1", name: "x", hits });
    assert.ok(accepts({ "fire:1": { "Base HP (max)": 3, at: [1, 2], grid: [[1], [2, 3]], tags: "hot", extra: { any: [1] } } }));
    assert.ok(accepts({ "ice:2": { hp: 1 } }) && accepts([{ a: "ice", d: 2 }]));
    for (const entry of [{ at: [1] }, { at: [1, {}] }, { twice: 4 }, { "Base HP max": 3 }]) assert.ok(!accepts({ "fire:1": entry }));
  }
});

test("the schema knows copies and modes, and says each field once", () => {
  const game = samples.dungeon.slice(0, -1);
  const validate = validatorOf(...game);
  const accepts = (creatures) => validate({ format: "dungeon-mod/1", name: "x", creatures });
  assert.ok(accepts({ imp: { $from: "newt", health: "+= 1" }, ghost: { $mode: "optional", loot: { remove: ["penny"] } } }));
  assert.ok(!accepts({ imp: { health: 3 } }) && !accepts({ newt: { $mode: "eidt" } }));

  assert.ok(accepts([{ id: "imp", $from: "newt" }, { id: "goblin", health: 3 }]));
  assert.ok(!accepts([{ health: 3 }]) && !accepts([{ id: "goblin", helth: 3 }]));

  const treasures = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`t${index}`, {}]));
  writeFileSync(join(folder, "large.json"), JSON.stringify({ game: "dungeon", rules: { treasures } }));
  assert.ok(rulepack("schema", ...game.slice(0, -1), "large.json").length < 5000 * 400);
});

test("the schema knows former ids and conditions", () => {
  const validate = validatorOf("--yaml", ...samples.dungeon.slice(0, -1));
  const accepts = (creatures) => validate({ name: "x", creatures });
  assert.ok(accepts({ all: { $where: "health > 5", health: "+= 1" } }));
  assert.ok(accepts({ all: [{ $where: "health > 5", health: "+= 1" }, { health: "+= 2" }] }));
  assert.ok(accepts({ goblin: { $was: "gob" } }) && accepts({ goblin: { $was: ["gob", "hob"] } }));
  for (const creatures of [{ all: { $where: "health > 5", helth: 1 } }, { all: [{ helth: 1 }] }, { goblin: { $was: { id: "gob" } } }]) {
    assert.ok(!accepts(creatures), JSON.stringify(creatures));
  }
});
