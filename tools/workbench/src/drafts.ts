// The user's drafts, which the browser keeps. Whatever is opened becomes a draft of its own.
import { effect, signal, untracked } from "@preact/signals";
import { createStore, del, get, set, values } from "idb-keyval";

import type { Draft, Setup } from "./model.js";
import { plainSetup, refreshReview, review, setup, takeSetup, text } from "./state.js";
import { loadText } from "./text.js";

const draftStore = createStore("rulepack-drafts", "drafts");
// Users have setups stored under these names, so the names must not change.
const setupStore = createStore("rulepack-settings", "settings");

export const blankMod = "name: My mod\n";
/** The most recently changed comes first. */
export const drafts = signal<Draft[]>([]);
export const openId = signal("");
export const isKept = signal(true);

function keeping(write: () => Promise<void>): void {
  Promise.resolve()
    .then(write)
    .then(
      () => (isKept.value = true),
      () => (isKept.value = false),
    );
}

function keep(draft: Draft): void {
  drafts.value = [draft, ...drafts.value.filter(({ id }) => id !== draft.id)];
  keeping(() => set(draft.id, draft, draftStore));
}

async function show(id: string, content: string, on: Setup): Promise<void> {
  await takeSetup(on);
  openId.value = "";
  review.value = { text: "", diagnostics: [] };
  loadText(content);
  openId.value = id;
  sessionStorage.setItem("draft", id);
  await refreshReview();
}

export async function openDraft(draft: Draft): Promise<void> {
  await show(draft.id, draft.text, (await get<Setup>(draft.id, setupStore).catch(() => {})) ?? plainSetup);
}

export async function newDraft(content: string, on: Setup = { ...setup.value, mods: [] }): Promise<void> {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  await show(id, content, on);
  if (on !== plainSetup) keeping(() => set(id, on, setupStore));
}

export async function changeSetup(next: Setup): Promise<void> {
  await takeSetup(next);
  keeping(() => set(openId.value, next, setupStore));
  await refreshReview();
}

export async function deleteDraft({ id }: Draft): Promise<void> {
  if (id === openId.value) await newDraft(blankMod, plainSetup);
  drafts.value = drafts.value.filter((draft) => draft.id !== id);
  await Promise.all([del(id, draftStore), del(id, setupStore)]);
}

/** A tab returns to its own draft after a reload. A new tab gets a blank draft, so that two tabs never share one. */
export async function resume(): Promise<void> {
  const kept = await values<Draft>(draftStore).catch(() => ((isKept.value = false), []));
  drafts.value = kept.sort((a, b) => b.changed - a.changed);
  const last = kept.find(({ id }) => id === sessionStorage.getItem("draft"));
  await (last ? openDraft(last) : newDraft(blankMod, plainSetup));
}

effect(() => {
  if (text.value !== review.peek().text && openId.peek()) untracked(refreshReview);
});

effect(() => {
  const id = openId.value;
  const old = drafts.peek().find((draft) => draft.id === id);
  const draft = { id, title: review.value.title?.name || old?.title || "Untitled", text: text.value, changed: Date.now() };
  const { game, mods } = setup.value;
  const isUntouched = old
    ? old.text === draft.text && old.title === draft.title
    : draft.text === blankMod && game.items.length + mods.length === 0;
  if (id && !isUntouched) untracked(() => keep(draft));
});
