// Measures rulepack beside its peers, and prints the table of docs/performance.md.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { growing } from "./growth.js";
import { packAndDump, repository, run, schemas, writeInputs } from "./inputs.js";
import { shopOf, writeLargeInputs } from "./large.js";
import { measureWorkbench, workbench } from "./workbench.js";

/** @typedef {{ seconds: number, megabytes: number }} Cost */

const unciv = process.argv.slice(2).map((path) => resolve(path));
const uncivWords = ["--uniques", unciv[0], "--baseline", ...unciv.slice(1)];
const folder = mkdtempSync(join(tmpdir(), "rulepack-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
process.chdir(folder);
// The first slows Node's start by more than all its work, and the second would add a store.
delete process.env.NODE_EXTRA_CA_CERTS;
delete process.env.RULEPACK_STORE;

/**
 * The median time of whole runs, each with no output yet, and the peak memory of one more.
 * @param {number} runs @param {string[]} words @param {number} [status] @returns {Cost}
 */
function wholeProcess(runs, words, status = 0) {
  const command = words.map((word) => `'${word}'`).join(" ");
  const clean = "rm -rf out peer.json";
  run("hyperfine", "-N", "-i", "--warmup", runs > 10 ? "10" : "1", "--runs", String(runs), "--prepare", clean, "--export-json", "times.json", command);
  run("sh", "-c", clean);
  const last = spawnSync("time", ["-q", "-f", "%M", "-o", "memory.txt", ...words], { stdio: "ignore" });
  if (last.status !== status) throw new Error(`${command} gave status ${last.status}`);
  return { seconds: JSON.parse(readFileSync("times.json", "utf8")).results[0].median, megabytes: Number(readFileSync("memory.txt", "utf8")) / 1024 };
}

/**
 * Short measurements take turns, so that a machine whose speed drifts treats them alike.
 * @param {(() => Cost)[]} measures @param {number} [count] @returns {Cost[]} the middle round of each
 */
function inTurns(measures, count = 9) {
  const rounds = Array.from({ length: count }, () => measures.map((measure) => measure()));
  return measures.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds)[count >> 1]);
}

/** @returns {Record<string, { seconds: number, allocations?: number }>} */
function inProcess() {
  const options = ["format=json", "repetitions=5", "min_time=0.2", "enable_random_interleaving=true"].map((option) => `--benchmark_${option}`);
  /** @type {{ run_name: string, aggregate_name?: string, real_time: number, allocations?: number, error_message?: string }[]} */
  const rows = JSON.parse(run("rulepack-benchmarks", ...options, ...unciv).replaceAll(/-?NaN/g, "null")).benchmarks;
  for (const row of rows) if (row.error_message) throw new Error(`${row.run_name}: ${row.error_message}`);
  return Object.fromEntries(rows.filter((row) => row.aggregate_name === "median").map((row) => [row.run_name, { seconds: row.real_time / 1e9, allocations: row.allocations }]));
}

/** @param {number} number */
const short = (number) => String(Number(number.toPrecision(number < 10 ? 2 : 3)));

/** @param {{ seconds: number, megabytes?: number }} cost */
function shown({ seconds, megabytes }) {
  const time = seconds >= 1 ? `${short(seconds)} s` : seconds >= 1e-3 ? `${short(seconds * 1e3)} ms` : `${short(seconds * 1e6)} µs`;
  return megabytes ? `${time}, ${Math.round(megabytes)} MB` : time;
}

/**
 * @param {string} work @param {{ seconds: number, megabytes?: number }} ours
 * @param {string} peer @param {{ seconds: number, megabytes?: number }} theirs
 * @param {{ faster?: number, slower?: number, memory?: number }} target
 */
function row(work, ours, peer, theirs, { faster, slower, memory }) {
  const speed = theirs.seconds / ours.seconds;
  const size = (ours.megabytes ?? 0) / (theirs.megabytes ?? 1);
  const verdict = (/** @type {number} */ target, /** @type {boolean} */ isMet) => `${target}×, ${isMet ? "met" : "**missed**"}`;
  const ratios = [];
  const targets = [];
  if (slower) ratios.push(`${short(1 / speed)}× the time`);
  if (slower) targets.push(verdict(slower, 1 / speed <= slower));
  if (faster || !(slower || memory)) ratios.push(`${short(speed)}× faster`);
  if (faster) targets.push(verdict(faster, speed >= faster));
  if (memory) ratios.push(`${short(size)}× the memory`);
  if (memory) targets.push(verdict(memory, size <= memory));
  console.log(`| ${work} | ${shown(ours)} | ${peer} | ${shown(theirs)} | ${ratios.join(", ")} | ${targets.join("; ") || "none"} |`);
}

writeInputs();
copyFileSync(join(repository, "data/tessera4x/mods/age-of-sail.json"), "mod.json");
writeLargeInputs();
if (unciv.length > 0) packAndDump("unciv", ...uncivWords);
run("sync");
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, ${run("flatc", "--version")}`);
console.log("| Work | rulepack | Peer | Peer's cost | Ratio | Target |\n|---|---|---|---|---|---|");

/** @param {number} runs @param {string[]} words */
const build = (runs, ...words) => wholeProcess(runs, ["rulepack", "build", ...words, "-o", "out"]);
const [one, flatc, node, idle] = inTurns([
  () => build(60, "mod.json"),
  () => wholeProcess(60, ["flatc", "-b", "--no-warnings", "-I", schemas, "-o", "out", join(schemas, "tessera4x.fbs"), "flatc.json"]),
  () => wholeProcess(11, ["node", "peer-one.cjs", "mod.json"]),
  () => wholeProcess(60, ["rulepack", "--version"]),
]);
row("`build` of one mod", one, "`flatc -b`", flatc, { slower: 0.5 });
row("the same", one, "Node, Ajv, merge", node, { faster: 20 });
row("`--version`, which only starts the process", idle, "`flatc -b`", flatc, {});
const [each, nodeEach] = inTurns([() => build(1, "--each", "mods10000", "-j", "1"), () => wholeProcess(1, ["node", "peer-each.cjs", "mods10000", "out"])], 3);
row("`--each`, 10,000 mods, one thread", each, "Node script", nodeEach, { faster: 3 });
/** Both halves of the same mods at once, which is the most that two cores can give. */
const inTwoProcesses = () => wholeProcess(2, ["sh", "-c", "rulepack build --each half0 -j 1 -o out/0 & rulepack build --each half1 -j 1 -o out/1; wait"]);
const [twoThreads, twoProcesses] = inTurns([() => build(2, "--each", "mods3000", "-j", "2"), inTwoProcesses], 9);
row("`--each`, 3,000 mods, two threads", twoThreads, "two processes", { seconds: twoProcesses.seconds }, { faster: 0.9 });

/** @param {string} command @param {string[]} more */
const onPack = (command, ...more) => () => wholeProcess(3, ["rulepack", command, "--baseline", "shop.rulepack", "shop-mods/0.yaml", ...more]);
const [large, asObject, largeFlatc, newEntry, ...onItsPack] = inTurns([
  () => build(2, ...shopOf(100_000)),
  () => build(2, "--game", "shop.fbs", "--baseline", "shop-object.json"),
  () => wholeProcess(2, ["flatc", "-b", "--no-warnings", "-I", schemas, "-o", "out", "shop.fbs", "shop100000.json"]),
  () => build(3, "--baseline", "shop.rulepack", "new-entry.yaml"),
  onPack("build", "-o", "out"),
  onPack("stamp"),
  onPack("diff"),
  onPack("explain", "items.item0.price"),
], 5);
row("a baseline of 100,000 entries from JSON, as rows", large, "`flatc -b`", largeFlatc, { slower: 1, memory: 3 });
row("the same as an object", asObject, "`flatc -b`", largeFlatc, { slower: 1, memory: 3 });
const timeAndMemory = { seconds: large.seconds, megabytes: largeFlatc.megabytes };
for (const [index, cost] of [...onItsPack, newEntry].entries()) {
  const work = ["`build` of a one-line mod on its pack", "`stamp` of that mod", "`diff`", "`explain`", "`build` of a mod with a new entry"][index];
  row(work, cost, "building the baseline; `flatc`'s memory", timeAndMemory, { slower: 0.25, memory: 2 });
}
const [chosen, checked] = inTurns([
  () => wholeProcess(3, ["rulepack", "check", "--baseline", "shop.rulepack", "where.yaml"]),
  () => wholeProcess(3, ["rulepack", "check", "--baseline", "checked.rulepack"]),
]);
row("`check` of a `$where` on that pack", chosen, "the same condition as a `check` attribute", checked, { slower: 1 });
const [inferred, twice] = inTurns([
  () => wholeProcess(2, ["sh", "-c", "cd fresh && rm -f fresh.fbs rulepack.yaml && exec rulepack init ../shop100000.json"]),
  () => build(2, "--game", "fresh/fresh.fbs", "--baseline", "shop100000.json"),
]);
row("`init` on that baseline", inferred, "`build` with the schema that it wrote", twice, { slower: 2 });
row("that baseline from a workbook", build(3, "--game", "shop.fbs", "--baseline", "shop.xlsx"), "exceljs reading it", wholeProcess(2, ["node", "peer-xlsx.cjs", "shop.xlsx"]), { faster: 5 });
/** @param {number} count */
const stackOf = (count) => build(5, ...shopOf(10_000), ...Array.from({ length: count }, (_, index) => `shop-mods/${index}.yaml`));
const longStack = stackOf(1000);
row("1,000 one-field mods on 10,000 entries", longStack, "one mod", stackOf(1), { memory: 3 });
const joining = wholeProcess(5, ["sh", "-c", "cat art/*.png >out"]);
row("`build` of a mod with 200 MB of art", build(5, "--baseline", "dungeon.rulepack", "art"), "`cat` of its files; the art's size", { ...joining, megabytes: 200 }, { memory: 1.1 });
row("`check` of that mod", wholeProcess(20, ["rulepack", "check", "--baseline", "dungeon.rulepack", "art"]), "`cat` of its files", joining, {});
row("a game's checked open of its pack", wholeProcess(5, ["example-dungeon", "art.rulepack"]), "`xxhsum -H2`", wholeProcess(5, ["xxhsum", "-H2", "art.rulepack"]), {});

const inside = inProcess();
row("checking again after a keystroke, 100,000 entries", inside["check/again"], "the first check", inside["check/first"], { slower: 0.02 });
row("checked load", inside["load/x1"], "nlohmann/json", inside["nlohmann/x1"], { faster: 15 });
row("the same", inside["load/x1"], "simdjson", inside["simdjson/x1"], {});
row("checked load, 100× entries", inside["load/x100"], "simdjson", inside["simdjson/x100"], { faster: 2 });
row(`unchecked open and lookup, 100× entries (${inside["lookup/x100"].allocations} allocations)`, inside["lookup/x100"], "the real size", inside["lookup/x1"], { slower: 4 });
if (unciv.length > 0) row("Unciv `build` with uniques checked, in process", inside["build/unciv"], "nlohmann/json", inside["nlohmann/unciv"], { slower: 2 });

const tenfold = { slower: 12, memory: 12 };
/** @param {string} what @param {number} count @param {(count: number) => Cost} measure */
function growth(what, count, measure) {
  const [tenTimes, once] = inTurns([() => measure(10 * count), () => measure(count)], 3);
  row(`${(10 * count).toLocaleString("en")} ${what}`, tenTimes, "a tenth of that", once, tenfold);
}
growth("entries", 10_000, (count) => build(5, ...shopOf(count)));
row("`--each`, 10,000 mods", each, "a tenth of that", build(5, "--each", "mods1000", "-j", "1"), tenfold);
row("1,000 mods in a stack", longStack, "a tenth of that", stackOf(100), tenfold);
growth("removals in Unciv", 400, (count) => build(5, "--baseline", join(repository, "data/unciv/Islets"), `units${count}`, `removals${count}`));
growth("renames in Tessera4X", 400, (count) => build(5, "--baseline", `named${count}.json`, `renames${count}.json`));
growth("schema includes", 40, (count) => build(5, "--game", `includes${10 * count}/game.fbs`, "--baseline", "empty.json"));
growth("wrapped saves", 400, (count) => wholeProcess(3, ["rulepack", "saves", `saves${count}`]));
growth("faults", 1000, (count) => wholeProcess(5, ["rulepack", "check", `faults${count}.json`], 1));

for (const { what, count, limit, write } of growing) {
  /** @param {number} size @param {number} status */
  const measure = (size, status) => wholeProcess(3, ["rulepack", "build", ...write(mkdtempSync("growing-"), size), "-o", "out"], status);
  if (limit) {
    const work = `${(10 * count).toLocaleString("en")} ${what}`;
    console.log(`| ${work} | ${shown(measure(10 * count, 1))} | a tenth of that | ${shown(measure(count, 0))} | refused | a stated limit, met |`);
  } else {
    growth(what, count, (size) => measure(size, 0));
  }
}

if (existsSync(workbench)) await measureWorkbench();
