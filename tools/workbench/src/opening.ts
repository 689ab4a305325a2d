// Opens whatever the user pastes, drops or chooses.
import { signal } from "@preact/signals";

import { call, membersOf, mount, put } from "./compiler.js";
import { blankMod, changeSetup, drafts, newDraft, openDraft } from "./drafts.js";
import type { Game, Item, Opened } from "./model.js";
import { tell } from "./notices.js";
import { errors, gameOptions, screen, setup } from "./state.js";

/** A mod that is longer than this is added to the stack rather than opened for editing. */
const longestDraft = 2_000_000;

/** The save or pack that is being looked at. */
export const save = signal<Item | undefined>(undefined);

export async function openText(content: string): Promise<void> {
  await newDraft(content);
  screen.value = errors.value.length > 0 ? "Text" : "Changes";
}

export async function asYaml(input: string): Promise<string> {
  return membersOf(await call<{ mod: string }>("convert", { ...gameOptions(), inputs: [input], to: "yaml" })).mod;
}

/** Opens a chat reply, a link or a mod's text. A valid reply or link is tidied into YAML. An invalid one is left for the user to fix. */
export async function openPasted(pasted: string): Promise<void> {
  if (pasted.length > longestDraft) throw new Error("This is too long to edit here. Save it as a file, and add that to the stack.");
  // The compiler takes only web addresses for links, and this page may be a file.
  pasted = pasted.replace(/^\s*file:/, "http:");
  put("pasted", pasted);
  const { text = pasted } = membersOf(await call<Opened>("open", { inputs: ["pasted"] }));
  const { ok, diagnostics } = await call("check", { ...gameOptions(), inputs: ["pasted"] });
  const isUntidy = /^\s*https?:/.test(pasted) || diagnostics.some(({ code }) => code === "surrounding-text");
  const content = ok && isUntidy ? await asYaml("pasted") : text;
  const twin = drafts.value.find((draft) => draft.text === content);
  if (!twin) return openText(content);
  await openDraft(twin);
  screen.value = "Changes";
}

export async function addMods(items: Item[]): Promise<void> {
  const kept = setup.value.mods.filter(({ name }) => !items.some((item) => item.name === name));
  await changeSetup({ ...setup.value, mods: [...kept, ...items] });
  screen.value = "Stack";
}

const isSchema = ({ name }: Item) => name.endsWith(".fbs");
const isUniques = ({ name }: Item) => /^uniques.*\.md$/i.test(name);

/** The parts of a game that have been given so far. They may come one at a time. */
export const gameParts = signal<Item[]>([]);

export async function addGameParts(items: Item[]): Promise<void> {
  // A list of uniques that comes alone is added to the open game.
  const isAddition = items.every(isUniques) && gameParts.value.length === 0 && setup.value.game.items.length > 0;
  const role = (item: Item) => (isSchema(item) ? item.name : isUniques(item) ? "uniques" : "baseline");
  const earlier = isAddition ? setup.value.game.items : gameParts.value;
  const parts = [...earlier.filter((old) => !items.some((item) => role(item) === role(old))), ...items];
  const [baseline, another] = parts.filter((item) => role(item) === "baseline");
  screen.value = "Start";
  if (another) throw new Error("A game has one baseline. If its rules are in several files, give their folder.");
  gameParts.value = parts;
  if (!baseline) return tell("Now add the game's rules.");
  const hasRoot = (item: Item) => /^\s*root_type\b/m.test(new TextDecoder().decode(item.files[item.name]));
  const path = (item?: Item) => item && `game/${item.name}`;
  const game: Game = {
    items: parts,
    options: { game: path(parts.filter(isSchema).find(hasRoot)), baseline: path(baseline), uniques: path(parts.find(isUniques)) },
  };
  await (isAddition ? changeSetup({ ...setup.value, game }) : newDraft(blankMod, { game, mods: [] }));
  gameParts.value = [];
  screen.value = "Rules";
}

export function openSave([item]: Item[]): void {
  save.value = item;
  screen.value = "Saves";
}

/** Opens files whose purpose the user did not state, by looking at what they are. */
export async function openItems(items: Item[]): Promise<void> {
  const [first] = items;
  if (!first) return;
  if (items.some((item) => isSchema(item) || isUniques(item))) return addGameParts(items);
  if (items.length > 1) return addMods(items);
  mount("inbox", items);
  const { kind, text } = membersOf(await call<Opened>("open", { inputs: [`inbox/${first.name}`] }));
  const content = text ?? (kind === "text" ? new TextDecoder().decode(first.files[first.name]) : undefined);
  mount("inbox", []);
  if (kind === "rules") return openSave(items);
  if (kind === "unknown") throw new Error(`${first.name} is not a mod, a pack, or a save with a stamp in it.`);
  return content === undefined || content.length > longestDraft ? addMods(items) : openPasted(content);
}
