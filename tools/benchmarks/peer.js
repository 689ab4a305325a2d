// The same jobs as a Node programmer would write them: validate with a precompiled Ajv schema, merge,
// and for a batch also encode, hash and write. It does less than rulepack: no places, blurbs, claims
// or history. inputs.js bundles it with the generated validator and FlatBuffers code.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { Builder } from "flatbuffers";
import { createXXHash128 } from "hash-wasm";

/** @typedef {Record<string, any>} Tree */

/** @param {string} file @returns {Tree} */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** Copies only what changes. @param {Tree} base @param {Tree} changes @returns {Tree} */
function merge(base, changes) {
  const merged = { ...base };
  for (const [key, value] of Object.entries(changes)) {
    merged[key] = typeof value === "object" && !Array.isArray(value) ? merge(base[key], value) : value;
  }
  return merged;
}

/** @param {(mod: Tree) => boolean} validate @param {Tree} baseline @param {string} file */
function modded(validate, baseline, file) {
  const mod = readJson(file);
  if (!validate(mod)) throw new Error(`${file} is not valid`);
  return merge(baseline, Object.fromEntries(Object.entries(mod).filter(([key]) => key in baseline)));
}

/** @param {(mod: Tree) => boolean} validate @param {string} file */
export function buildOne(validate, file) {
  writeFileSync("peer.json", JSON.stringify(modded(validate, readJson("x1.json").rules, file)));
}

/** @param {Tree} rules @param {Tree} types the object API from flatc */
function encode(rules, types) {
  /** @param {string} type @param {Tree} fields */
  const make = (type, fields) => Object.assign(new types[`${type}T`](), fields);
  /** @param {string} section @param {string} type @param {string} [yields] */
  const list = (section, type, yields) =>
    Object.entries(rules[section]).map(([id, entry]) => Object.assign(make(type, entry), { id }, yields && { yields: make(yields, entry.yields) }));
  const builder = new Builder(32 * 1024);
  const root = make("Ruleset", {
    victories: make("Victories", rules.victories),
    units: list("units", "Unit"),
    buildings: list("buildings", "Building", "CityYields"),
    wonders: list("wonders", "Wonder", "CityYields"),
    techs: list("techs", "Tech"),
    civs: list("civs", "Civ"),
    terrain: list("terrain", "Terrain", "TerrainYields"),
    features: list("features", "Feature", "FeatureYields"),
  });
  builder.finish(root.pack(builder), "T4XR");
  return builder.asUint8Array();
}

/** @param {(mod: Tree) => boolean} validate @param {Tree} types @param {string} folder @param {string} output */
export async function buildEach(validate, types, folder, output) {
  const baseline = readJson("x1.json").rules;
  const hasher = await createXXHash128();
  mkdirSync(output);
  const manifest = readdirSync(folder).map((file) => {
    const bytes = encode(modded(validate, baseline, `${folder}/${file}`), types);
    writeFileSync(`${output}/${file}.bin`, bytes);
    return { file, hash: hasher.init().update(bytes).digest() };
  });
  writeFileSync(`${output}/manifest.json`, JSON.stringify(manifest));
}
