// The npm package, installed from its tarball in a folder outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";

import { built, native, nativePack, root, scratch } from "./support.js";

const cwd = scratch();
writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", built(".tgz")], { cwd, stdio: "pipe" });
writeFileSync(join(cwd, "entry.js"), 'export * from "@rulepack/compiler";');
cpSync(join(root, "data"), join(cwd, "data"), { recursive: true });
const { createCompiler } = await import(pathToFileURL(join(cwd, "entry.js")));
const command = join(cwd, "node_modules/.bin/rulepack");
const kings = "data/tessera4x/mods/river-kings.yaml";

async function withData() {
  const compiler = await createCompiler();
  for (const name of readdirSync(join(cwd, "data"), { recursive: true })) {
    const path = join(cwd, "data", name);
    if (statSync(path).isFile()) compiler.write(`data/${name}`, readFileSync(path));
  }
  return compiler;
}

test("the package is under 1.25 MB", () => assert.ok(statSync(built(".tgz")).size < 1_250_000));

test("the example in its README runs, and agrees with its types", () => {
  const [, example] = readFileSync(join(root, "compiler/js/README.md"), "utf8").match(/```js\n(.*?)```/s);
  for (const name of ["example.js", "example.ts"]) writeFileSync(join(cwd, name), example);
  assert.match(execFileSync("node", ["example.js"], { cwd, encoding: "utf8" }), /^[0-9a-f]{32} \d+\n$/);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  execFileSync(join(root, "node_modules/.bin/tsc"), [...flags, "example.ts"], { cwd });
  const withoutDom = ["--lib", "es2022", "--types", "node", "--typeRoots", join(root, "node_modules/@types")];
  execFileSync(join(root, "node_modules/.bin/tsc"), [...flags, ...withoutDom, "example.ts"], { cwd });
});

test("tools can read its package.json", () => {
  assert.equal(createRequire(join(cwd, "entry.js"))("@rulepack/compiler/package.json").name, "@rulepack/compiler");
});

test("a bundle that lacks the .wasm file says so, and works with the file's bytes", async (t) => {
  // A development server answers a request for any missing file with its page.
  t.mock.method(globalThis, "fetch", async () => new Response("<!doctype html>"));
  for (const platform of ["browser", "node"]) {
    const outfile = join(cwd, `bundle-${platform}.js`);
    buildSync({ entryPoints: [join(cwd, "entry.js")], bundle: true, format: "esm", platform, outfile });
    const bundled = await import(pathToFileURL(outfile));
    await assert.rejects(bundled.createCompiler(), /load @rulepack\/compiler\/rulepack.wasm yourself/);
    const compiler = await bundled.createCompiler(readFileSync(join(cwd, "node_modules/@rulepack/compiler/dist/rulepack.wasm")));
    assert.ok((await compiler.check([])).ok);
  }
});

test("the library and the command give the native program's packs", async () => {
  const compiler = await withData();
  for (const [mod, options] of [
    [kings, {}],
    ["data/unciv/mods/Mangroves", { baseline: "data/unciv/Islets", uniques: "data/unciv/uniques.md" }],
    ["data/dungeon/stack/winter", { game: "data/dungeon/dungeon.fbs", baseline: "data/dungeon/rules" }],
  ]) {
    const words = [mod, ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, value])];
    const expected = nativePack(...words);
    assert.deepEqual(Buffer.from((await compiler.build([mod], options)).bytes), expected);
    assert.deepEqual(execFileSync(command, ["build", ...words, "-o", "-"], { cwd }), expected);
  }
});

test("an old mod is fixed for an update, and its stamp comes with a list of mods", async () => {
  const compiler = await withData();
  const [mod, options] = ["data/crypt/frost.yaml", { baseline: "data/crypt/1.4" }];
  const before = await compiler.check([mod], options);
  assert.ok(before.diagnostics.length > 0 && before.diagnostics.every(({ safe }) => safe));
  const { files, diff } = await compiler.fix([mod], options);
  assert.match(diff, /^\+ {2}longsword: \{power: \+= 2\}/m);
  compiler.write(mod, files[mod]);
  const after = await compiler.check([mod], { ...options, strict: true });
  assert.deepEqual([after.ruleset, after.game_version, after.renames.length], [before.ruleset, "1.4.0", 1]);
  assert.match((await compiler.stamp(mod, { ...options, mods: true })).mod_list, /^rulepack-mods1:/);
});

test("a mod goes to a save and back, through every operation", async () => {
  const compiler = await withData();
  const { ruleset } = await compiler.check([kings]);
  compiler.write("game.sav", `turn 12 ${(await compiler.stamp(kings, { portable: true })).stamp}`);
  compiler.write("again.rulepack", (await compiler.reproduce("game.sav")).bytes);
  assert.equal((await compiler.verify(["again.rulepack"])).packs[0].ruleset, ruleset);
  assert.equal((await compiler.info((await compiler.convert(["again.rulepack"], "link")).mod.trim())).ruleset, ruleset);
  compiler.write("all.xlsx", (await compiler.dump(kings, { to: "xlsx" })).bytes);
  assert.equal((await compiler.diff(["all.xlsx", kings])).match, "exact");
  const [change] = (await compiler.diff([kings])).changes;
  assert.deepEqual((await compiler.explain(kings, change.path)).value, change.after);
  assert.ok(JSON.parse((await compiler.schema()).text).properties.units);
  compiler.write("new.yaml", `${(await compiler.starter()).text}\nstartEra: modern`);
  const line = (await compiler.starter()).text.split("\n").length;
  const cursor = { file: "new.yaml", position: { line, character: 11 } };
  assert.equal((await compiler.complete(["new.yaml"], cursor)).completions.items.length, 6);
  assert.match((await compiler.hover(["new.yaml"], cursor)).hover.contents.value, /With this mod: "modern"/);
  const unciv = await compiler.convert(["data/unciv/mods/Mangroves"], "unciv", { baseline: "data/unciv/Islets" });
  assert.ok(unciv.files["jsons/Terrains.json"]);
});

test("init gives the native program's schema, which then builds", async () => {
  const compiler = await withData();
  const { files, ruleset } = await compiler.init("data/dungeon/rules", { name: "crypt" });
  execFileSync(native, ["init", "data/dungeon/rules", "--name", "crypt"], { cwd });
  assert.equal(files["crypt.fbs"], readFileSync(join(cwd, "crypt.fbs"), "utf8"));
  rmSync(join(cwd, "rulepack.yaml"));
  compiler.write("crypt.fbs", files["crypt.fbs"]);
  assert.equal((await compiler.build([], { game: "crypt.fbs", baseline: "data/dungeon/rules" })).ruleset, ruleset);
});

test("a baseline that is written again is read again", async () => {
  const compiler = await withData();
  const options = { game: "data/dungeon/dungeon.fbs", baseline: "data/dungeon/rules" };
  assert.ok((await compiler.check([], options)).ok);
  compiler.write("data/dungeon/rules/more.yaml", "weather: 1");
  assert.ok(!(await compiler.check([], options)).ok);
});

test("bad input never leaves the compiler unusable", async () => {
  const compiler = await withData();
  for (const [name, content] of [
    ["deep.yaml", "[".repeat(100_000)],
    ["deep.json", '{"a":'.repeat(100_000)],
    ["noise.zip", new Uint8Array([80, 75, 3, 4, 255, 0, 1])],
    ["huge.json", new Uint8Array(2 ** 31)],
  ]) {
    compiler.write(name, content);
    const { ok, diagnostics } = await compiler.check([name]);
    assert.ok(!ok && diagnostics.every(({ code }) => code !== "internal-error"), name);
    assert.ok((await compiler.check([kings])).ok);
  }
  assert.equal((await compiler.check("no list")).diagnostics[0].code, "usage");
  assert.equal((await compiler.diff([])).diagnostics[0].code, "usage");
});

test("the command has the process's input, environment and status", () => {
  const env = { ...process.env, RULEPACK_STORE: "store" };
  assert.equal(spawnSync(command, ["build", "--each", "data/tessera4x/mods", "-j", "2", "-o", "packs"], { cwd, env }).status, 0);
  assert.match(execFileSync(native, ["store", "list"], { cwd, env, encoding: "utf8" }), /River Kings/);
  const ran = spawnSync(command, ["check", "-"], { input: "name: M\nunit: {}", encoding: "utf8" });
  assert.equal(ran.status, 1);
  assert.match(ran.stderr, /^<stdin>:2:1: error/);
});

for (const [kind, program] of Object.entries({ native, WebAssembly: command })) {
  test(`Neovim gets marks, fixes, completion and hover from the ${kind} server`, () => {
    writeFileSync(join(cwd, "edited.yaml"), "");
    const ran = spawnSync(
      "nvim",
      ["--headless", "--clean", "-n", "edited.yaml", "-c", `luafile ${join(root, "tests/web/neovim.lua")}`],
      { cwd, env: { ...process.env, RULEPACK: program, XDG_CACHE_HOME: cwd }, encoding: "utf8", timeout: 60_000 },
    );
    assert.deepEqual(JSON.parse(ran.stdout || JSON.stringify(ran.stderr)), {
      marked: "movs",
      mended: "units: {scout: {name: 😀, moves: 3}}",
      offersCost: true,
      hover: "moves: a whole number from 1 to 10",
    });
  });
}
