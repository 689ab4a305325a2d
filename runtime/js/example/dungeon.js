// Expects dungeon-packs/ from `rulepack build --each` beside the page, and the game's own pictures in assets/.
import { openPack } from "rulepack";

const $ = (id) => document.getElementById(id);
let pack;

/** A mod's picture comes out of the pack, and any other from the game's own folder. */
function pictureOf(path) {
  const image = document.createElement("img");
  const bytes = pack.file(path);
  image.alt = "";
  image.src = bytes ? URL.createObjectURL(new Blob([bytes], { type: "image/png" })) : `assets/${path.split("/").map(encodeURIComponent).join("/")}`;
  if (bytes) image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return image;
}

function showCreatures() {
  const { creatures } = pack.inLanguage($("language").value).rules;
  const items = Object.values(creatures).toSorted((a, b) => a.turn - b.turn).map(({ name, sprite }) => {
    const item = document.createElement("li");
    item.append(sprite ? pictureOf(sprite) : "", name);
    return item;
  });
  $("creatures").replaceChildren(...items);
}

async function chooseMod() {
  pack = await openPack(`dungeon-packs/${encodeURIComponent($("mod").value)}`);
  const chosen = $("language").value;
  $("language").replaceChildren(...["en", ...pack.languages].map((tag) => new Option(tag, tag, false, tag === chosen)));
  showCreatures();
}

async function start() {
  const { packs } = await (await fetch("dungeon-packs/manifest.json")).json();
  $("mod").append(...packs.map(({ name, file }) => new Option(name, file)));
  await chooseMod();
}

const report = (error) => ($("status").textContent = error.message);

$("mod").addEventListener("change", () => chooseMod().catch(report));
$("language").addEventListener("change", showCreatures);
await start().catch(report);
