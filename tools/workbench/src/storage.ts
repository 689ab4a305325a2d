// The drafts in IndexedDB, which all tabs share. One store holds both the drafts and the items that
// they name, so that one transaction can check a draft and replace it together with its files.
import { createStore, entries, get, promisifyRequest } from "idb-keyval";

import { newKey } from "./files.js";
import type { Game, Item, Work } from "./model.js";

/** Users have drafts stored in this shape, so members may only be added. */
export interface Draft extends Pick<Work, "text" | "position" | "typed"> {
  id: string;
  /** It changes with the work, and not with the title or the summary. */
  revision: string;
  changed: number;
  title: string;
  summary: string;
  /** With `isOfPage`, the game is the one that a studio published the page with, and no items are stored. */
  game: Omit<Game, "items"> & { items: string[]; isOfPage?: boolean };
  mods: string[];
  folder?: string;
}

const store = createStore("rulepack-workbench", "all");
const rangeOf = (kind: string) => IDBKeyRange.bound(`${kind}/`, `${kind}0`);

export function itemKeysOf({ game, mods, folder }: Draft): string[] {
  return [...game.items, ...mods, ...(folder ? [folder] : [])];
}

export function listDrafts(): Promise<Draft[]> {
  return store("readonly", (all) => promisifyRequest<Draft[]>(all.getAll(rangeOf("draft"))));
}

export async function loadItem(key: string): Promise<Item> {
  const item = await get<Item>(`item/${key}`, store);
  if (!item) throw new Error("The browser no longer has this draft's files.");
  return item;
}

async function dropUnusedItems(all: IDBObjectStore): Promise<void> {
  const used = new Set((await promisifyRequest<Draft[]>(all.getAll(rangeOf("draft")))).flatMap(itemKeysOf));
  for (const key of await promisifyRequest(all.getAllKeys(rangeOf("item")))) {
    if (!used.has(String(key).slice("item/".length))) all.delete(key);
  }
}

/** Runs the work in one transaction, which is undone if the work throws. */
function transact<Result>(work: (all: IDBObjectStore) => Promise<Result>): Promise<Result> {
  return store("readwrite", async (all) => {
    const aborting = (error: unknown) => (all.transaction.abort(), Promise.reject(error as Error));
    const [result] = await Promise.all([work(all).catch(aborting), promisifyRequest(all.transaction)]);
    return result;
  });
}

/** Stores the draft, unless the stored one has another revision than `expected`. Tells whether it did. */
export function saveDraft(draft: Draft, items: Item[], expected: string | undefined): Promise<boolean> {
  return transact(async (all) => {
    const old = await promisifyRequest<Draft | undefined>(all.get(`draft/${draft.id}`));
    if (old && old.revision !== expected) return false;
    all.put(draft, `draft/${draft.id}`);
    const had = old ? itemKeysOf(old) : [];
    for (const item of items.filter(({ key }) => !had.includes(key))) {
      if (!(await promisifyRequest(all.count(`item/${item.key}`)))) all.put(item, `item/${item.key}`);
    }
    if (had.some((key) => !items.some((item) => item.key === key))) await dropUnusedItems(all);
    return true;
  });
}

/** Removes the draft, unless another tab has stored a revision that this tab does not know. */
export function removeDraft(id: string, known: (string | undefined)[]): Promise<void> {
  return transact(async (all) => {
    const old = await promisifyRequest<Draft | undefined>(all.get(`draft/${id}`));
    if (known.includes(old?.revision)) all.delete(`draft/${id}`);
    await dropUnusedItems(all);
  });
}

type OldItem = Omit<Item, "key">;
interface OldDraft {
  id: string;
  title: string;
  text: string;
  changed: number;
}
interface OldSetup {
  game: { items: OldItem[]; options: Game["options"] };
  mods: OldItem[];
}

/**
 * Copies the drafts of the page for format version 2, which kept them in two other databases. They stay there
 * for that page. If it changes one again, the new text becomes another draft here.
 */
export async function importOldDrafts(): Promise<void> {
  const setups = createStore("rulepack-settings", "settings");
  for (const [, { id, title, text, changed }] of await entries<string, OldDraft>(createStore("rulepack-drafts", "drafts"))) {
    const marker = `imported/${id}`;
    if ((await get(marker, store)) === changed) continue;
    const setup = await get<OldSetup>(id, setups);
    const keyed = (items: OldItem[] = []) => items.map((item) => ({ ...item, key: newKey() }));
    const [items, mods] = [keyed(setup?.game.items), keyed(setup?.mods)];
    await transact(async (all) => {
      const imported = await promisifyRequest<number | undefined>(all.get(marker));
      if (imported === changed) return;
      const game = { id: items.length > 0 ? "" : HOME.id, options: setup?.game.options ?? {}, items: items.map(({ key }) => key) };
      const draft: Draft = {
        ...{ id: imported ? newKey() : id, revision: newKey(), changed, title, summary: "" },
        ...{ text, game, mods: mods.map(({ key }) => key), position: mods.length, typed: {} },
      };
      for (const item of [...items, ...mods]) all.put(item, `item/${item.key}`);
      all.put(draft, `draft/${draft.id}`);
      all.put(changed, marker);
    });
  }
}
