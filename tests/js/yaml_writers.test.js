// Seeded random mods, as other tools write them in YAML, must give the hash of their JSON.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { dump } from "js-yaml";
import { format } from "prettier";
import { parse, stringify } from "yaml";

import { folder, random, rulepack } from "../../runtime/js/test/support.js";

const pieces = ["No", "1e3", "é", "王", "🐎", ": ", " #", '"', "'", "\\", "- ", "{", "}", "[", "]", ",", "null", "?", "? ", "\u00a0", "\u0085", "\u2028",
  "\u202e", "\x7f", "\n", "\n\n", "\n ", "\t", " ", "  ", "*", "&", "!", "%", "|", ">", "---", "a rather long run of words", "should be: very"];

const writers = {
  "js-yaml": (mod) => dump(mod),
  "js-yaml, narrow": (mod) => dump(mod, { lineWidth: 20, noArrayIndent: true }),
  "js-yaml, flow": (mod) => dump(mod, { flowLevel: 1 }),
  "js-yaml, condensed": (mod) => dump(mod, { flowLevel: 2, condenseFlow: true }),
  "js-yaml, quoted": (mod) => dump(mod, { forceQuotes: true, quotingType: '"', indent: 4 }),
  yaml: (mod) => stringify(mod),
  "yaml, narrow": (mod) => stringify(mod, { lineWidth: 24, minContentWidth: 8, indentSeq: false }),
  "yaml, flow": (mod) => stringify(mod, { collectionStyle: "flow", lineWidth: 30, minContentWidth: 8 }),
  "yaml, single quotes": (mod) => stringify(mod, { defaultStringType: "QUOTE_SINGLE", lineWidth: 30, directives: true }),
  "yaml, double quotes": (mod) => stringify(mod, { defaultStringType: "QUOTE_DOUBLE", lineWidth: 30, doubleQuotedMinMultiLineLength: 8 }),
  "yaml, folded": (mod) => stringify(mod, { defaultStringType: "BLOCK_FOLDED", defaultKeyType: "PLAIN", lineWidth: 30 }),
  prettier: (mod) => format(dump(mod, { lineWidth: -1 }), { parser: "yaml", printWidth: 40, proseWrap: "always" }),
};

function modsOf(count) {
  const next = random(11);
  // As the manual says, a block loses its last line break, and a no-break space is no indentation.
  const text = () => Array.from({ length: 1 + next(7) }, () => pieces[next(pieces.length)]).join("").replace(/\n[\n \t]*$/, "\n.").replace(/^\u00a0/, ".");
  const entry = () => ({ text: text(), texts: Array.from({ length: next(3) }, text), size: next(9) - 4, inner: { text: text() } });
  return Array.from({ length: count }, () => ({ format: "texts-mod/1", name: "Random", entries: Object.fromEntries([0, 1].map((n) => [`${text()}${n}`, entry()])) }));
}

writeFileSync(join(folder, "texts.fbs"), `include "attributes.fbs"; table Inner { text: string; }
  table Entry { id: string (key); text: string; texts: [string]; size: int; inner: Inner; }
  table Rules (game: "texts") { entries: [Entry] (mods: "extend"); } root_type Rules;`);
writeFileSync(join(folder, "texts.yaml"), "{game: texts, rules: {}}");
const game = ["--game", "texts.fbs", "--baseline", "texts.yaml"];

/** The hash of each text, by its index, or its first error. */
function hashesOf(name, texts, extension) {
  mkdirSync(join(folder, name));
  texts.forEach((text, index) => writeFileSync(join(folder, name, `${index}.${extension}`), text));
  let answer;
  try {
    answer = rulepack("build", "--each", name, "-o", `${name} packs`, "--keep-going", "--format", "json", ...game);
  } catch (error) {
    answer = error.stdout;
  }
  const { packs, diagnostics } = JSON.parse(answer);
  const errorIn = (index) => diagnostics.find(({ file, severity }) => severity === "error" && file.endsWith(`/${index}.${extension}`))?.message;
  return texts.map((_, index) => packs.find(({ file }) => file === `${index}.rulepack`)?.ruleset ?? errorIn(index));
}

const mods = modsOf(300);
const wanted = hashesOf("json", mods.map((mod) => JSON.stringify(mod)), "json");

function readsBack(text, mod) {
  try {
    return JSON.stringify(parse(text, { logLevel: "error" })) === JSON.stringify(mod);
  } catch {
    return false;
  }
}

for (const [name, write] of Object.entries(writers)) {
  test(`reads what ${name} writes`, async () => {
    const texts = await Promise.all(mods.map(write));
    const got = hashesOf(name, texts, "yaml");
    // The writers have faults of their own, so only a text that `yaml` reads back counts.
    const sound = texts.map((_, index) => index).filter((index) => readsBack(texts[index], mods[index]));
    assert.ok(sound.length > 20);
    assert.deepEqual(sound.filter((index) => got[index] !== wanted[index]).map((index) => `${got[index]}\n${texts[index]}`).slice(0, 2), []);
  });
}

test("writes what other readers take", () => {
  assert.ok(wanted.every((hash) => /^[0-9a-f]{32}$/.test(hash)));
  for (const [index, mod] of mods.slice(0, 40).entries()) {
    const text = rulepack("convert", `json/${index}.json`, "--to", "yaml", ...game);
    assert.doesNotMatch(text, /[\x7f\u0085\u2028\u202e]/);
    assert.deepEqual(Object.values(parse(text).entries).map((entry) => entry.text), Object.values(mod.entries).map((entry) => entry.text));
  }
});
