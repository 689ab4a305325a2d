// Makes the inputs of the measurements at large sizes, in the working folder.
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { repository, run } from "./inputs.js";

const shopSchema = `include "attributes.fbs";
table Attack { damage: short = 1; kind: string; }
table Item {
  id: string (key);
  name: string (cosmetic);
  price: int (min: "0");
  weight: float;
  tags: [string] (unique);
  attacks: [Attack];
  upgrade: string (ref: "items");
  sold: bool = true;
}
table Ruleset (game: "shop") { tax: int; items: [Item] (mods: "extend"); }
root_type Ruleset;
`;

/** About one entry in a hundred meets this. */
const condition = "'tier3' in tags && price < 70";

/** @template T @param {number} count @param {(index: number) => T} make @returns {T[]} */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {string} path @param {unknown} content */
const writeJson = (path, content) => writeFileSync(path, JSON.stringify(content));

/** @param {number} index */
const item = (index) => ({
  id: `item${index}`,
  name: `Item ${index}`,
  price: index % 977,
  weight: (index % 40) / 4,
  tags: ["metal", `tier${index % 7}`],
  ...(index % 4 === 0 && { attacks: [{ damage: 1 + (index % 9), kind: "cut" }] }),
  ...(index % 2 === 1 && { upgrade: `item${index - 1}` }),
});

/** @param {number} count */
export const shopOf = (count) => ["--game", "shop.fbs", "--baseline", `shop${count}.json`];

function writeShop() {
  writeFileSync("shop.fbs", shopSchema);
  for (const count of [10_000, 100_000]) writeJson(`shop${count}.json`, { items: times(count, item) });
  writeJson("shop-object.json", { items: Object.fromEntries(times(100_000, item).map(({ id, ...entry }) => [id, entry])) });
  writeFileSync("new-entry.yaml", "name: N\nitems: {lantern: {price: 5}}");
  run("rulepack", "build", ...shopOf(100_000), "-o", "shop.rulepack");
  // The same condition once as a $where, and once as a check, which every entry must pass.
  writeFileSync("where.yaml", `name: W\nitems: {all: {$where: "${condition}", price: += 1}}`);
  writeFileSync("checked.fbs", shopSchema.replace("table Item", `table Item (check: "${condition} || true")`));
  run("rulepack", "build", "--game", "checked.fbs", "--baseline", "shop100000.json", "-o", "checked.rulepack");
  run("rulepack", "dump", "shop.rulepack", "--to", "xlsx", "-o", "shop.xlsx");
  mkdirSync("fresh");
  mkdirSync("shop-mods");
  for (let index = 0; index < 1000; index++) writeFileSync(`shop-mods/${index}.yaml`, `name: M${index}\nitems: {Item ${index}: {price: 1000}}`);
}

/** The mod `art` has 200 pictures of one megabyte each. */
function writeArt() {
  mkdirSync("art");
  for (let index = 0; index < 200; index++) writeFileSync(`art/${index}.png`, randomBytes(1 << 20));
  writeJson("art/mod.json", { format: "dungeon-mod/1", name: "Art", creatures: times(200, (index) => ({ id: `c${index}`, $from: "newt", sprite: `${index}.png` })) });
  run("rulepack", "build", "--baseline", join(repository, "data/dungeon"), "-o", "dungeon.rulepack");
  run("rulepack", "build", "--baseline", "dungeon.rulepack", "art", "-o", "art.rulepack");
}

/** Each of these is there in a usual size, and ten times that. */
function writeGrowing() {
  const save = gzipSync(`${"turn 1\n".repeat(5000)}${run("rulepack", "stamp", "--portable", "mod.json")}`).toString("base64");
  for (const count of [400, 4000]) {
    for (const folder of [`units${count}/jsons`, `removals${count}/jsons`, `includes${count}`, `saves${count}`]) mkdirSync(folder, { recursive: true });
    writeJson(`units${count}/jsons/Units.json`, times(count, (index) => ({ name: `Unit ${index}`, unitType: "Walker" })));
    writeJson(`removals${count}/jsons/ModOptions.json`, { unitsToRemove: times(count, (index) => `Unit ${index}`) });

    const units = times(count, (index) => [`unit${index}`, { name: `Old ${index}`, cost: 5, blurb: `It beats an Old ${(index + 1) % count} in the field.` }]);
    writeJson(`named${count}.json`, { game: "tessera4x", rules: { victories: {}, units: Object.fromEntries(units) } });
    writeJson(`renames${count}.json`, { format: "tessera4x-mod/1", name: "M", units: Object.fromEntries(times(count, (index) => [`unit${index}`, { name: `New ${index}` }])) });

    const files = count / 10;
    for (let index = 0; index < files; index++) writeFileSync(`includes${count}/${index}.fbs`, `table T${index} { a: int; b: string; }`);
    const includes = times(files, (index) => `include "${index}.fbs";\n`).join("");
    writeFileSync(`includes${count}/game.fbs`, `${includes}table Ruleset { ${times(files, (index) => `t${index}: T${index};`).join(" ")} }\nroot_type Ruleset;`);
    for (let index = 0; index < count; index++) writeFileSync(`saves${count}/${index}.sav`, save);
  }
  writeJson("empty.json", {});
}

export function writeLargeInputs() {
  writeShop();
  writeArt();
  writeGrowing();
}
