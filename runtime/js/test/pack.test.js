import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";
import { ByteBuffer } from "flatbuffers";
import { findStamp, openPack, restoreRules, RulepackError } from "rulepack";

import { build, data, folder, program, random, repository, resealed, rulepack, samples } from "./support.js";

async function assertAgrees(file) {
  const pack = await openPack(readFileSync(file));
  const info = JSON.parse(rulepack("info", file, "--format", "json"));
  assert.deepEqual({ game: pack.game, rules: pack.rules }, JSON.parse(rulepack("dump", file)));
  for (const member of ["ruleset", "gameplay", "baseline", "stamp", "mods"]) assert.deepEqual(pack[member], info[member]);
  assert.equal(pack.portableStamp, rulepack("stamp", "--portable", file).trim());
}

function buildOwnGame(tables, rules) {
  writeFileSync(join(folder, "own.fbs"), `include "attributes.fbs"; ${tables} root_type Rules;`);
  writeFileSync(join(folder, "own.json"), `{"game": "own", "rules": ${rules}}`);
  return build("--game", "own.fbs", "--baseline", "own.json");
}

for (const [game, words] of Object.entries(samples)) {
  test(`agrees with the command on a pack of ${game}`, () => assertAgrees(build(...words)));
}

test("agrees with the command on the frozen packs", async () => {
  const frozen = join(repository, "tests/frozen");
  const files = readdirSync(frozen, { recursive: true }).filter((name) => name.endsWith(".rulepack"));
  assert.ok(files.length >= 4);
  for (const file of files) await assertAgrees(join(frozen, file));
});

test("agrees with the command on seeded random games, and restores their stamps", async () => {
  const packs = join(folder, "random");
  mkdirSync(packs);
  execFileSync(`${program}-tests`, ["[.random-packs]"], { env: { ...process.env, RULEPACK_RANDOM_PACKS: packs } });
  const files = readdirSync(packs).filter((name) => name.endsWith(".rulepack")).map((name) => join(packs, name));
  assert.ok(files.length > 30);
  for (const file of files) {
    await assertAgrees(file);
    const [pack, baseline] = await Promise.all([file, file.replace(/rulepack$/, "baseline")].map((path) => openPack(readFileSync(path))));
    assert.deepEqual((await restoreRules(pack.portableStamp, { packs: [baseline] })).rules, pack.rules);
  }
});

test("gives a mod's id and version", async () => {
  const pack = await openPack(readFileSync(build(...samples.dungeon.slice(0, -1), data("dungeon/stack/winter"))));
  assert.deepEqual(pack.mods.map(({ id, version }) => [id, version]), [["winter", "1.2.0"]]);
});

test("opens a pack whose rules are nearly all defaults", async () => {
  const fields = Array.from({ length: 300 }, (_, n) => `f${n}: int;`).join(" ");
  await assertAgrees(buildOwnGame(`table Row { ${fields} } table Rules (game: "own") { rows: [Row]; }`, JSON.stringify({ rows: Array(500).fill({}) })));
});

test("gives a typed error for a path in place of a URL", async () => {
  const file = build(...samples.dungeon);
  for (const place of [file, pathToFileURL(file)]) await assert.rejects(openPack(place), { code: "not_found" });
});

test("finds the stamp in a save that is too long for one string", async () => {
  const { stamp, ruleset } = await openPack(readFileSync(build(...samples.dungeon)));
  const save = Buffer.alloc(2 ** 29 + 1000);
  save.write(stamp, 2 ** 29);
  assert.equal(findStamp(save).ruleset, ruleset);
});

test("gives every float the digits that the command does", async () => {
  const next = random(7);
  const bits = Array.from({ length: 20000 }, () => next(179 << 23));
  for (let exponent = 0; exponent < 179; exponent++) bits.push(exponent << 23, (exponent << 23) + 1, ((exponent + 1) << 23) - 1);
  const floats = [...new Float32Array(Uint32Array.from(bits).buffer), -0.1, 2097152.25, 2097152.75];
  await assertAgrees(buildOwnGame('table Rules (game: "own") { all: [float]; }', JSON.stringify({ all: floats })));
});

test("takes any text for an id", async () => {
  const ids = ["__proto__", "constructor", "10", "9", "\uffff", "😀", "\ufeffmarked", 'a"\\\n'];
  const entries = ids.map((id) => `${JSON.stringify(id)}: []`).join();
  await assertAgrees(buildOwnGame('table Row { id: string (key); value: [long]; } table Rules (game: "own") { rows: [Row]; }', `{"rows": {${entries}}}`));
});

test("gives the buffer to code from flatc", async () => {
  const schemas = join(repository, "schema");
  execFileSync("flatc", ["--ts", "--no-warnings", "-I", schemas, "-o", join(folder, "ts"), join(schemas, "tessera4x.fbs")]);
  const outfile = join(folder, "ruleset.mjs");
  const nodePaths = [join(repository, "runtime/js/node_modules")];
  buildSync({ entryPoints: [join(folder, "ts/tessera4x/ruleset.ts")], bundle: true, format: "esm", outfile, nodePaths });
  const { Ruleset } = await import(pathToFileURL(outfile));
  const pack = await openPack(readFileSync(build(...samples.tessera4x)));
  const first = Ruleset.getRootAsRuleset(new ByteBuffer(pack.buffer)).units(0);
  assert.deepEqual([first.id(), first.cost()], ["antiTankGun", 260]);
});

test("refuses every truncation", async () => {
  const bytes = readFileSync(build(...samples.dungeon));
  for (let size = 0; size < bytes.length; size++) {
    await assert.rejects(openPack(bytes.subarray(0, size)), { code: size < 8 ? "not_a_pack" : "damaged" });
  }
});

test("gives a typed error or the right rules, whatever stands under a valid checksum", async () => {
  const next = random(11);
  for (const file of [build(...samples.dungeon), build(...samples.resources), join(repository, "tests/frozen/2/arena.rulepack")]) {
    const good = readFileSync(file);
    const { rules } = await openPack(good);
    let refused = 0;
    for (let round = 0; round < 2500; round++) {
      const bytes = Uint8Array.from(good);
      for (let left = 1 + next(3); left > 0; left--) bytes[next(bytes.length)] = [0, 4, 255, next(256)][next(4)];
      const result = await openPack(await resealed(bytes)).catch((error) => error);
      if (result instanceof RulepackError) refused++;
      else assert.deepEqual(result instanceof Error ? result : result.rules, rules);
    }
    assert.ok(refused > 500);
  }
});

test("refuses a later format by name", async () => {
  const bytes = readFileSync(build(...samples.dungeon));
  const root = bytes.readUInt32LE(0);
  bytes.writeUInt32LE(3, root + bytes.readUInt16LE(root - bytes.readInt32LE(root) + 4));
  await assert.rejects(openPack(await resealed(bytes)), { code: "newer_format", message: /version 3/ });
});
