import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { findModList, findStamp, openPack, restoreRules } from "rulepack";

import { build, data, rulepack } from "./support.js";

const open = (...words) => openPack(readFileSync(build(...words)));

test("gives the present ids, and an old save's rules under today's names", async () => {
  const [shipped, played, today] = await Promise.all([
    open("--baseline", data("crypt/1.3")),
    open("--baseline", data("crypt/1.3"), data("crypt/frost.yaml")),
    open("--baseline", data("crypt/1.4")),
  ]);
  assert.deepEqual(["sword", "club", "__proto__"].map((id) => today.currentId("weapons", id)), ["longsword", "club", "__proto__"]);
  assert.equal(today.currentId("monsters", "sword"), "sword");
  for (const old of [played, await restoreRules(played.portableStamp, { packs: [shipped] })]) {
    assert.deepEqual(today.withCurrentNames(old).weapons.sword, { name: "Sword", power: 9 });
    assert.deepEqual(today.withCurrentNames(old).monsters, old.rules.monsters);
  }
});

test("writes the command's list of mods, and finds it in text and in bytes", async () => {
  const file = build("--baseline", data("crypt/1.3"), data("crypt/frost.yaml"));
  const pack = await openPack(readFileSync(file));
  const save = rulepack("stamp", "--mods", file);
  assert.equal(save, `${pack.stamp}\n${pack.modList}\n`);
  for (const form of [save, Buffer.from(`\0${save}`)]) assert.deepEqual(findModList(form), [{ name: "Frost", id: "frost", version: "1.2.0" }]);
  assert.throws(() => findModList(pack.stamp), { code: "no_mod_list" });

  const listOf = (lines) => `rulepack-mods1:${pack.ruleset}:${Buffer.from(lines).toString("base64url")}.`;
  assert.deepEqual(findModList(pack.stamp + listOf("\t\tÄlg\n")), [{ name: "Älg" }]);
  for (const list of [listOf("a\tb\n"), listOf("a\tb\tc"), pack.modList.slice(0, -3), pack.modList.replace(pack.ruleset, pack.baseline)]) {
    assert.throws(() => findModList(list + pack.stamp), { code: "damaged" });
    assert.equal(findStamp(list + pack.stamp).ruleset, pack.ruleset);
  }
});
