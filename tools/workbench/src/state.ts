// The open draft, and what the compiler says of it.
import { computed, signal } from "@preact/signals";

import { call, membersOf, mount, put } from "./compiler.js";
import type { Diagnostic, Options, Review, Rules, Setting } from "./model.js";

export type ScreenName = "Start" | "Rules" | "Text" | "Changes" | "Stack" | "Share" | "Saves";

/** Its name has no extension, so the compiler tells JSON from YAML by the text. */
export const draftFile = "draft";
export const plainSetting: Setting = { game: { items: [], options: {} }, mods: [] };

export const screen = signal<ScreenName>("Start");
/** The editor owns it. To change it, go through text.ts, so that the change can be undone. */
export const text = signal("");
export const setting = signal(plainSetting);
/** The rules that the draft starts from: the game's, with the other mods. */
export const rules = signal<Rules | undefined>(undefined);
export const review = signal<Review>({ text: "", diagnostics: [] });

export const errors = computed(() => review.value.diagnostics.filter(({ severity }) => severity === "error"));

export function isInDraft(place: Pick<Diagnostic, "file">): boolean {
  return place.file === draftFile;
}

export function gameOptions(): Options {
  return setting.value.game.options;
}

function otherMods({ mods }: Setting): string[] {
  return mods.map(({ name }) => `mods/${name}`);
}

/** The arguments of an operation on the whole stack, as it is now. */
export function stack(): Options & { inputs: string[] } {
  put(draftFile, text.value);
  return { ...gameOptions(), inputs: [...otherMods(setting.value), draftFile] };
}

function mountAll({ game, mods }: Setting): void {
  mount("game", game.items);
  mount("mods", mods);
}

/** If the game's rules cannot be read, it throws and leaves all as it was. */
export async function takeSetting(next: Setting): Promise<void> {
  mountAll(next);
  const result = await call<Rules>("tables", { ...next.game.options, inputs: otherMods(next) });
  if (!result.ok) mountAll(setting.value);
  rules.value = membersOf(result);
  setting.value = next;
}

let isReviewing = false;
let isStale = false;

/** However fast one types, only one review is under way, and the last is of the last text. */
export async function refreshReview(): Promise<void> {
  isStale = true;
  if (isReviewing) return;
  for (isReviewing = true; isStale; ) {
    isStale = false;
    const reviewed = text.value;
    review.value = { ...(await call<Review>("review", stack())), text: reviewed };
  }
  isReviewing = false;
}
