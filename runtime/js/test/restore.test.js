import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { findStamp, openPack, restoreRules } from "rulepack";

import { build, folder, samples, serve } from "./support.js";

const open = (...words) => openPack(readFileSync(build(...words)));
const modded = await open(...samples.tessera4x, "--store", "store");
const plain = await open();

test("finds a stamp in text and in binary", () => {
  const binary = Buffer.concat([Buffer.from([0xff, 0, 0xe2]), Buffer.from(`${modded.portableStamp}AAAA${modded.stamp}`)]);
  assert.equal(findStamp(binary).baseline, plain.ruleset);
  assert.equal(findStamp(JSON.stringify({ rules: modded.stamp })).ruleset, modded.ruleset);
  assert.throws(() => findStamp(modded.stamp.slice(0, -1)), { code: "no_stamp" });
  assert.throws(() => findStamp(modded.stamp + plain.stamp), { code: "several_stamps" });
  assert.throws(() => findStamp("rulepack2:later"), { code: "newer_format" });
});

test("gives each verdict", async () => {
  writeFileSync(join(folder, "rename.yaml"), "name: Rename\nunits: {scout: {name: Ranger}}\n");
  const others = [plain, await open("rename.yaml"), modded, await open(...samples.dungeon)];
  assert.deepEqual(others.map((pack) => plain.match(pack.stamp)), ["exact", "same_gameplay", "different_rules", "different_game"]);
});

for (const [game, words] of Object.entries(samples)) {
  test(`restores ${game} from a portable stamp and its baseline`, async () => {
    const pack = await open(...words);
    const baseline = await open(...(game === "tessera4x" ? [] : words.slice(0, -1)));
    const restored = await restoreRules(pack.portableStamp, { packs: [baseline] });
    assert.deepEqual([restored.rules, restored.portableStamp], [pack.rules, pack.portableStamp]);
  });
}

test("refuses a patch that does not give the stamp's hash", async () => {
  for (const patch of ['{"rules":{"units":{"scout":{"cost":26}}}}', "[", "7", '{"rules":'.repeat(5000) + "1" + "}".repeat(5000)]) {
    const stamp = { ...findStamp(modded.portableStamp), patch: Buffer.from(patch).toString("base64url") };
    await assert.rejects(restoreRules(stamp, { packs: [plain] }), { code: "damaged" });
  }
});

test("restores from a store, or from the baseline in it", async (t) => {
  const store = `${await serve(t)}/store/`;
  assert.deepEqual((await restoreRules(modded.stamp, { store })).rules, modded.rules);
  const unstored = await open(samples.tessera4x[0]);
  assert.deepEqual((await restoreRules(unstored.portableStamp, { store })).rules, unstored.rules);
  await assert.rejects(restoreRules(unstored.stamp, { store }), { code: "not_found", message: new RegExp(unstored.ruleset) });
});

test("restores a portable save whatever the host answers for its missing pack", async (t) => {
  const baseline = readFileSync(build());
  for (const answer of [(response) => response.writeHead(403).end("<Error/>"), (response) => response.end("<!doctype html>"), (response) => response.destroy()]) {
    const site = await serve(t, (request, response) => (request.url.includes(plain.ruleset) ? response.end(baseline) : answer(response)));
    assert.deepEqual((await restoreRules(modded.portableStamp, { store: `${site}/host` })).rules, modded.rules);
  }
});

test("tells a failing server from a wrong pack", async (t) => {
  const answers = { broken: [503, ""], other: [200, readFileSync(build())], page: [200, "<!doctype html>"] };
  const site = await serve(t, (request, response) => {
    const answer = answers[request.url.split("/")[1]];
    return answer ? response.writeHead(answer[0]).end(answer[1]) : response.destroy();
  });
  const codes = { broken: "fetch_failed", dropped: "fetch_failed", other: "wrong_pack", page: "wrong_pack" };
  for (const [name, code] of Object.entries(codes)) await assert.rejects(restoreRules(modded.stamp, { store: `${site}/${name}` }), { code });
});

test("says that Node cannot fetch from a store that is a folder", async () => {
  for (const stamp of [modded.stamp, modded.portableStamp]) await assert.rejects(restoreRules(stamp, { store: "store" }), { code: "not_found", message: /is a file/ });
});
