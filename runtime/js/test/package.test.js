import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { build, folder, repository } from "./support.js";

const source = join(repository, "runtime/js");

test("the bundle is under 25 KB gzipped", (t) => {
  const { outputFiles } = buildSync({ entryPoints: [join(source, "dist/index.js")], bundle: true, minify: true, format: "esm", write: false });
  const size = gzipSync(outputFiles[0].contents).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 25_000);
});

test("the tarball works outside the checkout, types and all", () => {
  const game = join(folder, "game");
  const run = (program, words, cwd = game) => execFileSync(program, words, { cwd, encoding: "utf8" }).trim();
  mkdirSync(game);
  // Other tests are reading dist/, so the pack script must not rebuild it.
  const tarball = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder], source);
  writeFileSync(join(game, "package.json"), '{"type": "module"}');
  run("npm", ["install", "--silent", "--prefer-offline", "--no-audit", join(folder, tarball)]);
  writeFileSync(
    join(game, "costs.ts"),
    `import { openPack } from "rulepack";
     export async function scoutCost(bytes: Uint8Array): Promise<number> {
       return (await openPack<{ units: { scout: { cost: number } } }>(bytes)).rules.units.scout.cost;
     }`,
  );
  run(join(source, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--target", "es2022", "costs.ts"]);
  const withoutDom = ["--lib", "es2022", "--types", "node", "--typeRoots", join(repository, "node_modules/@types")];
  run(join(source, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--noEmit", ...withoutDom, "costs.ts"]);
  assert.equal(run(process.execPath, ["-p", 'require("rulepack/package.json").name']), "rulepack");
  const script = `import { scoutCost } from "./costs.js"; import fs from "node:fs"; console.log(String(await scoutCost(fs.readFileSync(process.argv[1]))));`;
  assert.equal(run(process.execPath, ["--input-type=module", "-e", script, build()]), "25");
});
