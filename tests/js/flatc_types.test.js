// Seeded random data of every FlatBuffers type, with flatc as the oracle.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, folder, random, repository, rulepack } from "../../runtime/js/test/support.js";

// flatc cannot print a list of unions or a struct in one, so the C++ tests read those through its generated code.
const schema = join(folder, "arena.fbs");
writeFileSync(schema, readFileSync(join(repository, "tests/frozen/2/arena.fbs"), "utf8").replace(/spare: \[Weapon\];|Grid, /g, ""));

/** As flatc takes it, with what JSON cannot spell marked by a leading @. */
function arenaOf(next) {
  const pick = (...choices) => choices[next(choices.length)];
  const some = (make) => Array.from({ length: next(4) }, (_, index) => make(index));
  const real = () => pick(0, 1.5, -0.1, 3e38, 1e-30, "@inf", "@-inf", "@nan");
  const grid = () => ({ cells: [next(9), "@0x10", -next(9)], corners: [{ x: next(5), on: "Up" }, { x: 1, on: 6 }] });
  const weapon = () => pick(["Melee", { reach: real() }], ["Ranged", { ammo: "é" }], ["Bare", {}]);
  const fighter = (id) => {
    const held = weapon();
    const fields = [
      { weapon_type: held[0], weapon: held[1] },
      { keys: pick("Up Fire", "Down", 0, 37), combos: some(() => pick("Up", 3, 0)) },
      { wide: pick("Low", "Low Top", 0, "@4611686018427387905") },
      { sound: pick("Bang", 7, -3), event: pick("Sound.Bang", 2), grid: grid() },
      { seed: pick(1, "@18446744073709551615", "@9007199254740993"), debt: pick(-1, "@-9223372036854775808") },
      { far: pick(real(), 1e300, 1e21), marks: some((index) => ({ at: 2.5 - index })) },
    ];
    return Object.assign({ id }, ...fields.filter(() => next(3)));
  };
  const arena = { fighters: some((index) => fighter([10, -1, 9, 0][index])), cries: some((index) => ({ sound: ["Bang", 3, "Quiet"][index], value: next(9) })) };
  return JSON.stringify(arena).replace(/"@([^"]*)"/g, "$1");
}

const flatc = (...words) => execFileSync("flatc", ["--no-warnings", "-I", join(repository, "schema"), ...words], { cwd: folder });

/** Less the empty lists, which rulepack always writes. */
function asFlatcReads(name) {
  flatc("--json", "--defaults-json", "--raw-binary", "-o", "read", schema, "--", `${name}.bin`);
  return readFileSync(join(folder, "read", `${name}.json`), "utf8").replace(/[\s,]/g, " ").replace(/\w+: \[ *\]/g, "").split(/ +/).join(" ");
}

const hashOf = (...words) => /ruleset +(\w+)/.exec(rulepack(...words))[1];

test("builds what flatc does, and brings it back from every form", () => {
  const next = random(13);
  const game = ["--game", schema, "--baseline"];
  for (let round = 0; round < 40; round++) {
    writeFileSync(join(folder, "theirs.json"), arenaOf(next));
    flatc("-b", schema, "theirs.json");
    const pack = build(...game, "theirs.json");
    rulepack("verify", pack);
    rulepack("dump", pack, "--to", "flatbuffer", "-o", "ours.bin");
    assert.equal(asFlatcReads("ours"), asFlatcReads("theirs"));
    const wanted = hashOf("info", pack);
    for (const form of ["json", "yaml", "xlsx"]) rulepack("dump", pack, "--to", form, "-o", `dump.${form}`);
    for (const form of ["json", "yaml", "xlsx"]) assert.equal(hashOf("check", ...game, `dump.${form}`), wanted, form);
    assert.equal(hashOf("check", ...game, pack, "dump.xlsx", "--strict"), wanted);
  }
});
