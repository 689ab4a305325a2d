// Inputs whose cost could grow faster than their size. Each is written into the working folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { times } from "./large.js";

/** @param {string} path @param {string} text */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** @param {string} folder @param {unknown} rules @param {string} [itemFields] */
function game(folder, rules, itemFields = "order: int (position); stock: [Stock] (mods: \"extend\");") {
  const schema = `include "attributes.fbs";
    table Stock { id: string (key); value: int; }
    table Item { id: string (key); ${itemFields} }
    table Ruleset (game: "grow") { words: [string]; tags: [string] (unique); items: [Item] (mods: "extend"); }
    root_type Ruleset;`;
  return ["--game", write(`${folder}/game.fbs`, schema), "--baseline", write(`${folder}/base.json`, JSON.stringify(rules))];
}

/** @param {string} folder @param {number} count @param {(index: number) => string} rules */
const mods = (folder, count, rules) => times(count, (index) => write(`${folder}/mods/m${index}.yaml`, `name: M${index}\n${rules(index)}`));

/**
 * `write` makes the input of a size in a folder, and gives the words that follow `rulepack build`.
 * With `limit`, ten times `count` is past a stated limit, and is refused.
 * @type {{ what: string, count: number, limit?: boolean, write: (folder: string, count: number) => string[] }[]}
 */
export const growing = [
  {
    what: "mods that each add an item to a list of 20,000",
    count: 30,
    write: (folder, count) => [...game(folder, { words: times(20_000, (index) => `word${index}`) }), ...mods(folder, count, (index) => `words: {add: [new${index}]}`)],
  },
  {
    what: "mods that each add 10 items to one list",
    count: 200,
    limit: true,
    write: (folder, count) => [...game(folder, {}), ...mods(folder, count, (index) => `tags: {add: [${times(10, (item) => `t${index}x${item}`)}]}`)],
  },
  {
    what: "parts that each add to one `unique` list",
    count: 900,
    write(folder, count) {
      times(count, (index) => write(`${folder}/mod/parts/${index}.yaml`, `tags: {add: [t${index}]}`));
      write(`${folder}/mod/mod.yaml`, "name: M\n$include: parts");
      return [...game(folder, {}), `${folder}/mod`];
    },
  },
  {
    what: "mods in a chain of `$requires`, with `--each`",
    count: 40,
    limit: true,
    write(folder, count) {
      mods(folder, count, (index) => `${index > 0 ? `$requires: [m${index - 1}]` : ""}\nitems: {i${index}: {}}`);
      return [...game(folder, {}), "--each", `${folder}/mods`, "-j", "1"];
    },
  },
  {
    what: "mods that each add 10 entries with a position",
    count: 300,
    write: (folder, count) => [...game(folder, {}), ...mods(folder, count, (index) => `items: {${times(10, (item) => `i${index}x${item}: {}`)}}`)],
  },
  {
    what: "fields in a table",
    count: 400,
    write(folder, count) {
      const row = Object.fromEntries(times(count, (index) => [`field${index}`, index]));
      return game(folder, { items: times(100, (index) => ({ id: `i${index}`, ...row })) }, times(count, (index) => `field${index}: int;`).join(" "));
    },
  },
  {
    what: "columns and short rows in a CSV file",
    count: 3000,
    write(folder, count) {
      const lines = [["id", ...times(count, (index) => `stock.s${index}`)], ...times(count, (index) => [`i${index}`, 1])];
      return [...game(folder, {}), write(`${folder}/items.csv`, lines.join("\n"))];
    },
  },
];
