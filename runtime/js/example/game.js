// Expects packs/ from `rulepack build --each` beside the page, and store/ from its --store.
import { openPack, restoreRules } from "rulepack";

const $ = (id) => document.getElementById(id);
let current;

function play(ruleset, status) {
  current = ruleset;
  const { name, strength } = ruleset.rules.units.spearman;
  $("unit").textContent = `${name} has strength ${strength}.`;
  $("status").textContent = status;
}

async function chooseMod() {
  const pack = await openPack(`packs/${encodeURIComponent($("mod").value)}`);
  play(pack, `Playing ${pack.mods.map((mod) => mod.name).join(", ")}.`);
}

function save() {
  localStorage.setItem("save", JSON.stringify({ turn: 12, rules: current.portableStamp }));
  $("status").textContent = "Saved.";
}

async function open() {
  const saved = localStorage.getItem("save") ?? "";
  const match = current.match(saved);
  play(await restoreRules(saved, { packs: [current], store: "store" }), `Opened under its own rules (${match}).`);
}

async function start() {
  const { packs } = await (await fetch("packs/manifest.json")).json();
  $("mod").append(...packs.map((pack) => new Option(pack.name, pack.file)));
  await chooseMod();
}

const reporting = (action) => async () => {
  try {
    await action();
  } catch (error) {
    $("status").textContent = error.message;
  }
};

$("mod").addEventListener("change", reporting(chooseMod));
$("save").addEventListener("click", reporting(save));
$("open").addEventListener("click", reporting(open));
await reporting(start)();
