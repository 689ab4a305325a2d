// Makes the files that the measurements need, in the working folder.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { buildSync } from "esbuild";

/** @typedef {Record<string, any>} Tree */

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const schemas = join(repository, "schema");

/** @param {string} program @param {string[]} words */
export const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

/** @param {Tree} rules @param {(entries: [string, Tree][]) => unknown} change */
function mapSections(rules, change) {
  return Object.fromEntries(Object.entries(rules).map(([name, section]) => [name, name === "victories" ? section : change(Object.entries(section))]));
}

/** A pack, and its dump without white space. @param {string} name @param {string[]} words */
export function packAndDump(name, ...words) {
  run("rulepack", "build", ...words, "-o", `${name}.rulepack`);
  const dump = run("rulepack", "dump", "--canonical", `${name}.rulepack`);
  writeFileSync(`${name}.json`, dump);
  return JSON.parse(dump).rules;
}

function writeRulesets() {
  const rules = packAndDump("x1");
  writeFileSync("flatc.json", JSON.stringify(mapSections(rules, (entries) => entries.map(([id, entry]) => ({ id, ...entry })))));
  const repeated = mapSections(rules, (entries) =>
    Object.fromEntries(entries.flatMap(([id, entry]) => Array.from({ length: 100 }, (_, copy) => [`${id}${copy || ""}`, entry]))),
  );
  writeFileSync("repeated.json", JSON.stringify({ game: "tessera4x", rules: repeated }));
  packAndDump("x100", "--baseline", "repeated.json");
}

function writeMods() {
  const header = { format: "tessera4x-mod/1", name: "Measured" };
  for (const half of [0, 1]) mkdirSync(`half${half}`);
  for (const count of [1000, 3000, 10000]) {
    mkdirSync(`mods${count}`);
    for (let index = 0; index < count; index++) {
      const units = { spearman: { name: "Levy", cost: 45 + (index % 100), strength: 13 }, scout: { moves: 3 } };
      const buildings = { walls: { cost: 50 + Math.floor(index / 100) }, granary: { yields: { food: 3 } } };
      const text = JSON.stringify({ ...header, units, buildings }, null, 2);
      writeFileSync(`mods${count}/${index}.json`, text);
      if (count === 3000) writeFileSync(`half${index % 2}/${index}.json`, text);
    }
    const strangers = Array.from({ length: count }, (_, index) => [`unit${index}`, {}]);
    writeFileSync(`faults${count}.json`, JSON.stringify({ ...header, units: Object.fromEntries(strangers) }, null, 2));
  }
}

/** One schema for each section, which is what a person would write, and the fastest for Ajv to load. */
function peerSchema() {
  const schema = JSON.parse(run("rulepack", "schema"), (key, value) => (key === "description" && typeof value === "string") || key === "default" ? undefined : value);
  /** @param {Tree} part @returns {Tree} */
  const resolved = (part) => (part.allOf ? resolved(part.allOf[0]) : part.$ref ? schema.definitions[part.$ref.split("/").at(-1)] : part);
  for (const [name, section] of Object.entries(schema.properties)) {
    if (name === "victories" || !section.properties) continue;
    const properties = Object.assign({}, ...Object.values(section.properties).map((entry) => resolved(entry).properties));
    schema.properties[name] = {
      type: "object",
      propertyNames: { enum: Object.keys(section.properties) },
      additionalProperties: { type: "object", properties, additionalProperties: false },
    };
  }
  return schema;
}

function writePeers() {
  const ajv = new Ajv({ code: { source: true } });
  writeFileSync("validate.cjs", standalone.default(ajv, ajv.compile(peerSchema())));
  run("flatc", "--ts", "--gen-object-api", "--no-warnings", "-I", schemas, "-o", "ts", join(schemas, "tessera4x.fbs"));
  writeFileSync("types.ts", readdirSync("ts/tessera4x").map((file) => `export * from "./ts/tessera4x/${file}";`).join("\n"));
  const peer = JSON.stringify(fileURLToPath(new URL("peer.js", import.meta.url)));
  const entries = {
    "peer-xlsx.cjs": `import { Workbook } from "exceljs"; new Workbook().xlsx.readFile(process.argv[2]);`,
    "peer-one.cjs": `import { buildOne } from ${peer}; buildOne(validate, process.argv[2]);`,
    "peer-each.cjs": `import { buildEach } from ${peer}; import * as types from "./types.ts"; buildEach(validate, types, process.argv[2], process.argv[3]);`,
  };
  for (const [outfile, entry] of Object.entries(entries)) {
    const stdin = { contents: `import validate from "./validate.cjs"; ${entry}`, resolveDir: process.cwd() };
    buildSync({ stdin, outfile: resolve(outfile), bundle: true, minify: true, platform: "node", mainFields: ["module", "main"], nodePaths: [join(repository, "node_modules")] });
  }
}

export function writeInputs() {
  writeRulesets();
  writeMods();
  writePeers();
}
