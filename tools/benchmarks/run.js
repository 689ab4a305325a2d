// Measures rulepack beside its peers, and prints the table of docs/performance.md.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { packAndDump, repository, run, schemas, writeInputs } from "./inputs.js";

/** @typedef {{ seconds: number, megabytes: number }} Cost */

const unciv = process.argv.slice(2).map((path) => resolve(path));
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
 * @param {(() => Cost)[]} measures @returns {Cost[]} the middle round of each
 */
function inTurns(measures) {
  const rounds = Array.from({ length: 9 }, () => measures.map((measure) => measure()));
  return measures.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds)[4]);
}

/** @returns {Record<string, { seconds: number, allocations?: number }>} */
function inProcess() {
  const options = ["format=json", "repetitions=7", "min_time=0.3", "enable_random_interleaving=true"].map((option) => `--benchmark_${option}`);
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
 * @param {{ faster?: number, slower?: number }} target
 */
function row(work, ours, peer, theirs, { faster, slower }) {
  const speed = theirs.seconds / ours.seconds;
  const ratio = slower ? `${short(1 / speed)}× the time` : `${short(speed)}× faster`;
  const isMet = slower ? 1 / speed <= slower : speed >= (faster ?? 0);
  const target = (faster ?? slower) ? `${faster ?? slower}×, ${isMet ? "met" : "**missed**"}` : "none";
  console.log(`| ${work} | ${shown(ours)} | ${peer} | ${shown(theirs)} | ${ratio} | ${target} |`);
}

writeInputs();
copyFileSync(join(repository, "data/tessera4x/mods/age-of-sail.json"), "mod.json");
if (unciv.length > 0) packAndDump("unciv", "--baseline", ...unciv);
run("sync");
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, ${run("flatc", "--version")}`);
console.log("| Work | rulepack | Peer | Peer's cost | Ratio | Target |\n|---|---|---|---|---|---|");

/** @param {number} runs @param {string[]} words */
const build = (runs, ...words) => wholeProcess(runs, ["rulepack", "build", ...words, "-o", "out"]);
const [one, flatc, node] = inTurns([
  () => build(60, "mod.json"),
  () => wholeProcess(60, ["flatc", "-b", "--no-warnings", "-I", schemas, "-o", "out", join(schemas, "tessera4x.fbs"), "flatc.json"]),
  () => wholeProcess(11, ["node", "peer-one.cjs", "mod.json"]),
]);
row("`build` of one mod", one, "`flatc -b`", flatc, { faster: 2 });
row("the same", one, "Node, Ajv, merge", node, { faster: 20 });
const each = build(5, "--each", "mods10000", "-j", "1");
row("`--each`, 10,000 mods, one thread", each, "Node script", wholeProcess(3, ["node", "peer-each.cjs", "mods10000", "out"]), { faster: 3 });
row("the same, two threads", build(5, "--each", "mods10000", "-j", "2"), "one thread", each, { faster: 1.6 });

const inside = inProcess();
row("checked load", inside["load/x1"], "nlohmann/json", inside["nlohmann/x1"], { faster: 15 });
row("the same", inside["load/x1"], "simdjson", inside["simdjson/x1"], {});
row("checked load, 100× entries", inside["load/x100"], "simdjson", inside["simdjson/x100"], { faster: 2 });
row(`unchecked open and lookup, 100× entries (${inside["lookup/x100"].allocations} allocations)`, inside["lookup/x100"], "the real size", inside["lookup/x1"], { slower: 4 });
if (unciv.length > 0) {
  row("Unciv `build`, in process", inside["build/unciv"], "nlohmann/json", inside["nlohmann/unciv"], { slower: 2 });
  console.log(`| the same, whole process | ${shown(build(30, "--baseline", ...unciv))} | | | | |`);
}

/** @param {number} count */
const stackOf = (count) => [...Array.from({ length: count }, (_, index) => `mods1000/${index}.json`), "--allow", "conflict"];
/** @param {number} count */
const faults = (count) => wholeProcess(10, ["rulepack", "check", `faults${count}.json`], 1);
row("100× entries", build(10, "mod.json", "--baseline", "x100.json"), "10× entries", build(10, "mod.json", "--baseline", "x10.json"), { slower: 12 });
row("`--each`, 10,000 mods", each, "1,000 mods", build(5, "--each", "mods1000", "-j", "1"), { slower: 12 });
row("a stack of 1,000 mods", build(10, ...stackOf(1000)), "100 mods", build(10, ...stackOf(100)), { slower: 12 });
row("10,000 faults", faults(10000), "1,000 faults", faults(1000), { slower: 12 });
