// Opens whatever the user pastes, drops or chooses. The compiler says what each thing is.
import { signal } from "@preact/signals";

import { call, inputOf, membersOf, mount, shownPaths, stackOf } from "./compiler.js";
import { drafts, gameOf, newDraft, openDraft } from "./drafts.js";
import { commitAll } from "./editing.js";
import { encode, fileName, itemOf, moved, unzipped } from "./files.js";
import type { Download, Game, Item, NewProject, Opened, Thing, Work } from "./model.js";
import { counted, notice, tell } from "./notices.js";
import { itemsInPage, pageGame } from "./published.js";
import { errors, reviewed, rules, screen } from "./state.js";
import { blankWork, change, defaultGame, work } from "./work.js";

/** A mod that is longer than this is added to the stack rather than opened for editing. */
const longestDraft = 2_000_000;

/** The save or pack that is being looked at, and the pack that was brought for a save. */
export const save = signal<{ item: Item; wants?: string; pack?: Item } | undefined>(undefined);
/** What was brought without the rest of its game. It is opened together with whatever comes next. */
export const waiting = signal<Item[]>([]);

type Found = Thing & { item: Item };
interface Sorted extends Omit<Opened, "things"> {
  things: Found[];
}

const ofKind = (things: Found[], ...kinds: Thing["kind"][]) => things.filter(({ kind }) => kinds.includes(kind));
const modsAmong = (things: Found[]) => ofKind(things, "mod", "sheet", "native");
const namesOf = (things: Found[]) => things.map(({ item }) => item.name).join(", ");
const openGameId = () => rules.value?.game ?? work.value.game.id;

/** A thing may lie inside an item, as a mod does in a folder of mods. */
function itemAt(path: string, items: Item[]): Item {
  const whole = items.find(({ name }) => name === path.split("/")[0]) as Item;
  const name = fileName(path);
  if (path === whole.name) return whole;
  const bytes = whole.files[path];
  return itemOf(name, bytes ? [[name, bytes]] : moved(whole.files, `${path}/`, `${name}/`));
}

async function sort(items: Item[], mayUnzip = true): Promise<Sorted> {
  const options = { ...stackOf(work.value), inputs: items.map(({ name }) => `inbox/${name}`) };
  mount("inbox", items);
  const asked = call<Opened>("open", options);
  mount("inbox", []);
  const opened = membersOf(await asked);
  const things = opened.things.map((thing) => ({ ...thing, item: itemAt(thing.path.slice("inbox/".length), items) }));
  const zips = ofKind(things, "zip").map(({ item }) => item);
  if (zips.length === 0 || !mayUnzip) return { ...opened, things };
  return sort(items.map((item) => (zips.includes(item) ? unzipped(item) : item)), false);
}

function gameAmong({ game, id = "", things }: Sorted): Game | undefined {
  if (!game) return undefined;
  // A folder may hold the game's pictures or languages, and a list may have other files of the game's source with it.
  const belongs = ({ kind, item }: Found) =>
    kind === "unknown" ? !item.files[item.name] || ofKind(things, "list").length > 0 : !["mod", "sheet", "native", "save", "zip"].includes(kind);
  const options = JSON.parse(JSON.stringify(game).replaceAll('"inbox', '"game')) as Game["options"];
  return { id, options, items: things.filter(belongs).map(({ item }) => item) };
}

/** Works out a schema for data that has none, as `rulepack init` does. */
async function gameOfData(data: Item[], name: string): Promise<Game | undefined> {
  mount("data", data);
  const asked = call<NewProject>("init", { inputs: [data.length > 1 ? "data" : `data/${data[0]?.name}`], name });
  mount("data", []);
  const { files, advice } = membersOf(await asked);
  const made = Object.entries(files).map(([path, text]) => [`${name}/${path}`, encode(text)] as const);
  const game = gameAmong(await sort([itemOf(name, [...made, ...data.flatMap((item) => moved(item.files, "", `${name}/data/`))])]));
  return game && { ...game, advice };
}

/** The game of that id, if the page has it or a draft has brought it. */
export async function knownGame(id: string, isBuiltIn: boolean): Promise<Game | undefined> {
  if (!id || id === openGameId()) return work.value.game;
  if (id === pageGame.value?.id) return pageGame.value;
  if (isBuiltIn) return id === defaultGame.id ? defaultGame : { id, items: [], options: { game: id } };
  const draft = drafts.value.find(({ game }) => game.id === id && !game.isOfPage);
  return draft && gameOf(draft);
}

export async function openWork(next: Work): Promise<void> {
  const keys = (items: Item[]) => items.map(({ key }) => key).join();
  const isPlain = !next.folder && next.mods.length === 0;
  const twin = drafts.value.find(
    ({ text, game, mods, folder }) =>
      isPlain && !folder && mods.length === 0 && text === next.text && game.id === next.game.id &&
      (game.isOfPage ? next.game === pageGame.value : game.items.join() === keys(next.game.items)),
  );
  await (twin ? openDraft(twin) : newDraft(next));
  screen.value = errors.value.length > 0 ? "Text" : "Changes";
}

/** The work with that mod as its draft, or nothing if the mod is too long to edit. */
async function draftOf({ item, text = "", file, path }: Found, on: Work): Promise<Work | undefined> {
  if (text.length > longestDraft) return undefined;
  if (!file) {
    // A link holds its mod on one line of JSON.
    const tidy = await call<Download>("share", { ...stackOf({ ...on, text }), to: "yaml" });
    return { ...on, text: tidy.ok ? new TextDecoder().decode(tidy.bytes) : text };
  }
  const others = file === path ? [] : moved(item.files, `${item.name}/`, "").filter(([name]) => name !== fileName(file));
  return { ...on, text, folder: others.length > 0 ? itemOf("", others) : undefined };
}

/** A new draft in place of one of the work's mods. `errors` counts the faults of a mod that had to be rewritten as YAML. */
async function copyOf(mod: Item, from: Work, kind?: Thing["kind"]): Promise<{ copy?: Work; errors: number }> {
  const on = { ...blankWork(from.game), mods: from.mods.filter((other) => other !== mod), position: from.mods.indexOf(mod) };
  const item = unzipped(mod);
  const [thing] = kind === "sheet" ? [] : (await sort([item])).things;
  if (thing?.kind === "mod") return { copy: await draftOf(thing, on), errors: 0 };
  const mods = from.mods.map((each) => (each === mod ? item : each));
  const options = { ...stackOf({ ...on, mods }), inputs: mods.map(inputOf), draft: inputOf(item) };
  const { text, assets, errors } = membersOf(await call<{ text: string; assets: string[]; errors: number }>("copy", options));
  const files = moved(item.files, `${item.name}/`, "").filter(([path]) => assets.includes(path));
  return { copy: text.length > longestDraft ? undefined : { ...on, text, folder: files.length > 0 ? itemOf("", files) : undefined }, errors };
}

export async function editCopy(mod: Item): Promise<void> {
  const { copy, errors } = await copyOf(mod, work.value);
  if (!copy) throw new Error("This mod is too long to edit here.");
  await openWork(copy);
  if (errors > 0) notice.value = { text: `The mods had ${counted(errors, "error")}. This copy has the rest, so compare it with the original.` };
}

async function addToStack(mods: Item[], game: Game, isNewDraft: boolean): Promise<void> {
  const { mods: old, position } = work.value;
  if (isNewDraft) await newDraft({ ...blankWork(game), mods, position: mods.length });
  else change({ mods: old.toSpliced(position, 0, ...mods), position: position + mods.length });
  screen.value = "Stack";
  await reviewed();
}

/** One mod alone is opened for editing. A workbook is never stacked on the draft, since it may have been made of that draft. */
async function openMods(mods: Found[], game: Game, isForStack: boolean): Promise<void> {
  const [{ item, kind }] = mods as [Found];
  const isAlone = mods.length === 1 && !isForStack && kind !== "native";
  if (isAlone) {
    const { copy, errors } = await copyOf(item, { ...blankWork(game), mods: [item] }, kind);
    if (copy && errors === 0) return openWork(copy);
  }
  await addToStack(mods.map((each) => each.item), game, isAlone || game !== work.value.game);
}

async function openSave({ item, kind }: Found): Promise<void> {
  const open = save.value;
  screen.value = "Saves";
  if (kind !== "pack" || !open?.wants) return void (save.value = { item });
  mount("inbox", [item]);
  const { ruleset } = membersOf(await call<{ ruleset: string }>("info", { inputs: [`inbox/${item.name}`] }));
  if (ruleset !== open.wants) throw new Error(`${item.name} has the rules ${ruleset.slice(0, 8)}, but this save needs ${open.wants.slice(0, 8)}.`);
  save.value = { item: open.item, pack: item };
}

/** Gives the open game a list of its sentences, with any files that belong beside that list. */
function addList(things: Found[], list: Found): void {
  const { game } = work.value;
  const items = [...game.items.filter(({ name }) => !things.some(({ item }) => item.name === name)), ...things.map(({ item }) => item)];
  change({ game: { ...game, items, options: { ...game.options, uniques: `game/${list.item.name}` } } });
  tell(`The game now has ${namesOf(things)}.`);
}

function wait(items: Item[], text: string): void {
  waiting.value = items;
  screen.value = "Start";
  notice.value = { text };
}

/** Opens all that was brought at once. On the screen Stack, mods are stacked rather than edited. */
export async function openItems(given: Item[]): Promise<void> {
  if (given.length === 0) return;
  await commitAll();
  const all = [...waiting.value.filter(({ name }) => !given.some((item) => item.name === name)), ...given];
  let sorted = await sort(all);
  const isPart = ({ kind }: Found) => ["schema", "settings", "baseline", "data"].includes(kind);
  const lacksParts = !sorted.game && ofKind(sorted.things, "schema", "settings", "baseline").length > 0;
  if (!sorted.game && all.length > given.length && !(lacksParts && sorted.things.some((each) => isPart(each) && given.includes(each.item))))
    sorted = await sort(given);
  const { things } = sorted;
  const [first] = things as [Found];

  const isForStack = screen.value === "Stack";
  const isStackable = ({ kind, game }: Found) => kind === "data" || (kind === "baseline" && game === openGameId() && !!rules.value?.hasOwnFormat);
  const stackable = isForStack && ofKind(things, "schema").length === 0 ? things.filter(isStackable) : [];
  const mods = things.filter((thing) => modsAmong([thing]).length > 0 || stackable.includes(thing));
  const [saved] = ofKind(things, "save", "pack");
  if (saved && things.length === 1 && (screen.value === "Saves" || !sorted.game)) return openSave(saved);

  let game = stackable.length > 0 ? undefined : gameAmong(sorted);
  const data = stackable.length > 0 ? [] : ofKind(things, "data");
  if (!game && stackable.length === 0 && ofKind(things, "schema", "settings", "baseline").length > 0)
    return wait(all, ofKind(things, "schema").length > 0 ? "Now add the game's rules." : "Now add the game's schema, its .fbs file.");
  if (!game && data.length > 0) game = await gameOfData(data.map(({ item }) => item), sorted.name);
  const [list] = ofKind(things, "list");
  if (!game && list) return rules.value?.hasOwnFormat ? addList(ofKind(things, "list", "unknown"), list) : wait(all, "Now add the game's rules.");
  if (!game && mods.length === 0) {
    if (saved) return openSave(saved);
    throw new Error(`${first.item.name} is not a mod, a game's data, a pack, or a save with a stamp in it.`);
  }

  const named = mods.find((mod) => mod.game);
  const isNewGame = !!game;
  game ??= await knownGame(named?.game ?? "", named?.isBuiltIn ?? false);
  if (!game) return wait(all, `${named?.item.name} is a mod for ${named?.game}. Now add that game's files.`);
  const stranger = mods.find((mod) => mod.game && mod.game !== (game === work.value.game ? openGameId() : game.id));
  if (stranger || (isForStack && !isNewGame && game !== work.value.game)) {
    const { item, game: its } = stranger ?? (named as Found);
    throw new Error(`${item.name} is a mod for ${its}, so it cannot be played with mods for ${stranger ? game.id : openGameId()}.`);
  }
  if (isNewGame) waiting.value = [];
  if (mods.length > 0) {
    await openMods(mods, game, isForStack && !isNewGame);
  } else {
    await newDraft(blankWork(game));
    screen.value = "Rules";
  }
  const left = ofKind(things, "unknown", "zip", "save").filter(({ item }) => !game.items.includes(item));
  if (left.length > 0) notice.value = { text: `This was left out: ${shownPaths(namesOf(left))}.` };
  else if (isNewGame && game.advice) tell("A schema was worked out from the data. Start has notes on it.");
}

/** Opens a chat reply, a link or a mod's text. */
export function openPasted(text: string): Promise<void> {
  return openItems([itemOf("The pasted text", [["The pasted text", encode(text)]])]);
}

/** Reads the game that the page was published with, if any. */
export async function openPageGame(): Promise<void> {
  const items = await itemsInPage();
  if (items.length === 0) return;
  pageGame.value = gameAmong(await sort(items));
  if (!pageGame.value) throw new Error("The files that this page was published with are not a whole game.");
  document.title = `${pageGame.value.id}: modding workbench`;
}

/** The game that a pack or a save's rules were built on, for rules of a game that is not open. */
export async function gameOfPack(name: string, pack: Uint8Array): Promise<Game | undefined> {
  return gameAmong(await sort([itemOf(name, [[name, pack]])]));
}
