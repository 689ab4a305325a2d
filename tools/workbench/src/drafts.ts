// The user's drafts. Whatever is opened becomes a draft of its own. Tabs follow each other's changes, and if two
// change one draft at the same moment, the later one's version becomes a copy.
import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { newKey } from "./files.js";
import type { Game, Item, Work } from "./model.js";
import { notice } from "./notices.js";
import { pageGame } from "./published.js";
import { review, reviewed, rules } from "./state.js";
import { type Draft, importOldDrafts, itemKeysOf, listDrafts, loadItem, removeDraft, saveDraft } from "./storage.js";
import { takingTurns } from "./turns.js";
import { blankMod, blankWork, change, defaultGame, load, work } from "./work.js";

const stored = signal<Draft[]>([]);
/** The drafts that only this tab holds, until the browser has taken them. */
const unsaved = signal(new Map<string, { draft: Draft; work: Work; hasFailed?: boolean }>());
/** For each draft, the stored revision that this tab's version is based on. */
const bases = new Map<string, string>();
const revisions = new WeakMap<Work, string>();

export const openId = signal("");
export const isStorageBlocked = signal(false);
export const lostDrafts = computed(() => [...unsaved.value.values()].filter(({ hasFailed }) => hasFailed).map(({ draft }) => draft));
/** The most recently changed comes first. */
export const drafts = computed(() =>
  [...stored.value.filter(({ id }) => !unsaved.value.has(id)), ...[...unsaved.value.values()].map(({ draft }) => draft)].sort((a, b) => b.changed - a.changed),
);

/** A browser that blocks storage throws as soon as one of its kinds is touched. */
function ifAllowed<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const otherTabs = ifAllowed(() => new BroadcastChannel("rulepack-workbench"));
/** This tab's reads and writes take turns, so that it never mistakes its own write for another tab's. */
const inTurn = takingTurns();

function updateUnsaved(update: (all: (typeof unsaved)["value"]) => unknown): void {
  const all = new Map(unsaved.peek());
  update(all);
  unsaved.value = all;
}

const itemsOf = ({ game, mods, folder }: Work): Item[] => [...(game === pageGame.value ? [] : game.items), ...mods, ...(folder ? [folder] : [])];

export function isBlank({ text, mods, folder, typed }: Draft): boolean {
  return text === blankMod && mods.length === 0 && !folder && Object.keys(typed).length === 0;
}

function setOpenId(id: string): void {
  openId.value = id;
  ifAllowed(() => sessionStorage.setItem("draft", id));
}

function keepAsCopy(id: string): void {
  const copy = newKey();
  batch(() => {
    updateUnsaved((all) => {
      const latest = all.get(id);
      if (latest) all.set(copy, { ...latest, draft: { ...latest.draft, id: copy } });
      all.delete(id);
    });
    if (openId.value === id) setOpenId(copy);
  });
  notice.value = { text: "Another tab changed this draft at the same time. Both versions are kept, under Start." };
}

async function saveAll(): Promise<void> {
  for (const [id, entry] of unsaved.peek()) {
    const { draft } = entry;
    const isSaved = await Promise.resolve()
      .then(() => saveDraft(draft, itemsOf(entry.work), bases.get(id)))
      .catch(() => undefined);
    const isLatest = unsaved.peek().get(id) === entry;
    if (isSaved === undefined) {
      updateUnsaved((all) => all.has(id) && all.set(id, { ...(all.get(id) as typeof entry), hasFailed: true }));
    } else if (isSaved) {
      bases.set(id, draft.revision);
      batch(() => {
        stored.value = [draft, ...stored.value.filter((old) => old.id !== id)];
        if (isLatest) updateUnsaved((all) => all.delete(id));
      });
      otherTabs?.postMessage(id);
    } else if (isLatest && draft.revision === bases.get(id)) {
      updateUnsaved((all) => all.delete(id)); // Only the title or the summary was new, and the other tab has newer ones.
      void inTurn(follow);
    } else {
      keepAsCopy(id);
      void inTurn(saveAll).then(() => inTurn(follow));
    }
  }
}

function keep(id: string, now: Work, labels: { title?: string; summary?: string; gameId?: string }): void {
  const old = drafts.value.find((draft) => draft.id === id);
  if (!revisions.has(now)) revisions.set(now, newKey());
  const { text, position, typed, game, mods, folder } = now;
  const revision = revisions.get(now) as string;
  const isOfPage = game === pageGame.value;
  const draft: Draft = {
    ...{ id, revision, changed: old?.revision === revision ? old.changed : Date.now(), text, position, typed },
    title: labels.title || old?.title || "Untitled",
    summary: labels.summary ?? old?.summary ?? "",
    game: { ...game, id: labels.gameId ?? game.id, isOfPage, items: isOfPage ? [] : game.items.map(({ key }) => key) },
    mods: mods.map(({ key }) => key),
    folder: folder?.key,
  };
  const isKnown = [revision, bases.get(id)].every((each) => each === old?.revision) && old?.title === draft.title && old.summary === draft.summary;
  // A blank draft is worth keeping only for the game that it holds.
  if (isKnown || (!old && isBlank(draft) && itemKeysOf(draft).length === 0)) return;
  updateUnsaved((all) => all.set(id, { draft, work: now, hasFailed: all.get(id)?.hasFailed }));
  void inTurn(saveAll);
}

async function itemFor(key: string): Promise<Item> {
  return itemsOf(work.peek()).find((item) => item.key === key) ?? loadItem(key);
}

export async function gameOf({ id, game }: Draft): Promise<Game> {
  const inMemory = unsaved.peek().get(id)?.work.game;
  if (inMemory) return inMemory;
  if (game.isOfPage && pageGame.value?.id !== game.id) throw new Error(`This draft was made in the page for ${game.id}. Open it there.`);
  if (game.isOfPage) return pageGame.value as Game;
  const open = work.peek().game;
  const isOpen = JSON.stringify([game.options, game.items]) === JSON.stringify([open.options, open.items.map(({ key }) => key)]);
  return isOpen ? open : { ...game, items: await Promise.all(game.items.map(itemFor)) };
}

async function workOf(draft: Draft): Promise<Work> {
  const { text, position, typed, mods, folder } = draft;
  const game = await gameOf(draft);
  return { text, position, typed, game, mods: await Promise.all(mods.map(itemFor)), folder: folder ? await itemFor(folder) : undefined };
}

/** Takes in what other tabs have stored. */
async function follow(): Promise<void> {
  stored.value = await listDrafts();
  const id = openId.value;
  const newer = stored.value.find((draft) => draft.id === id && draft.revision !== bases.get(id));
  if (!newer) return;
  const next = await workOf(newer);
  if (id !== openId.value || unsaved.value.has(id)) return;
  bases.set(id, newer.revision);
  batch(() => {
    change(next, "another tab");
    revisions.set(work.value, newer.revision);
  });
}

async function show(id: string, next: Work): Promise<void> {
  batch(() => {
    setOpenId(id);
    load(next);
  });
  await reviewed();
}

export async function openDraft({ id }: Draft): Promise<void> {
  const next =
    unsaved.value.get(id)?.work ??
    (await inTurn(async () => {
      const draft = (stored.value = await listDrafts()).find((each) => each.id === id);
      if (!draft) throw new Error("This draft has been deleted in another tab.");
      const loaded = await workOf(draft);
      bases.set(id, draft.revision);
      revisions.set(loaded, draft.revision);
      return loaded;
    }));
  await show(id, next);
}

async function forget(draft: Draft): Promise<void> {
  batch(() => {
    updateUnsaved((all) => all.delete(draft.id));
    stored.value = stored.value.filter(({ id }) => id !== draft.id);
  });
  await inTurn(() => removeDraft(draft.id, [draft.revision, bases.get(draft.id)])).catch(() => {});
  otherTabs?.postMessage(draft.id);
}

/** Once the new draft is stored, it takes the place of any empty ones for the same game. */
export async function newDraft(next: Work): Promise<void> {
  const spent = drafts.value.filter((draft) => isBlank(draft) && draft.game.id === next.game.id);
  const id = newKey();
  await show(id, next);
  void inTurn(() => !unsaved.value.has(id) && spent.forEach((draft) => void forget(draft)));
}

export async function deleteDraft(draft: Draft): Promise<void> {
  const deleted = unsaved.value.get(draft.id)?.work ?? (await workOf(draft).catch(() => undefined));
  if (!deleted && !confirm(`Delete ${draft.title} for good?`)) return;
  if (draft.id === openId.value) await show(newKey(), blankWork(pageGame.value ?? defaultGame));
  await forget(draft);
  notice.value = { text: `${draft.title} is deleted.`, undo: deleted && (() => keep(newKey(), deleted, draft)) };
}

/** A tab returns to its own draft after a reload, and a new tab gets a blank one. */
export async function resume(): Promise<void> {
  const listed = inTurn(async () => {
    await importOldDrafts().catch(() => {}); // With no room for the copies, the next start tries again.
    stored.value = await listDrafts();
    isStorageBlocked.value = false;
  });
  // Some browsers neither open the database nor refuse to.
  await Promise.race([listed, new Promise((_, reject) => setTimeout(reject, 5000))]).catch(() => (isStorageBlocked.value = true));
  const last = stored.value.find(({ id }) => id === ifAllowed(() => sessionStorage.getItem("draft")));
  const blank = () => show(newKey(), blankWork(pageGame.value ?? defaultGame));
  await (last ? openDraft(last).catch(blank) : blank());
}

effect(() => {
  const [id, now, { title, digest }, gameId] = [openId.value, work.value, review.value, rules.value?.game];
  if (id) untracked(() => keep(id, now, { title: title?.name, summary: digest?.summary, gameId }));
});

const catchUp = () => void (openId.value && inTurn(follow).catch(() => {}));
otherTabs?.addEventListener("message", catchUp);
// Not every browser passes messages between pages that are files.
addEventListener("focus", catchUp);
addEventListener("visibilitychange", catchUp);
addEventListener("beforeunload", (event) => [...unsaved.value.values()].some(({ draft }) => !isBlank(draft)) && event.preventDefault());
