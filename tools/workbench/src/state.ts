// The open draft, and what the compiler says of it.
import { computed, signal } from "@preact/signals";

import { call, membersOf, mount, put } from "./compiler.js";
import type { Diagnostic, Options, Review, Rules, Setup } from "./model.js";

export type ScreenName = "Start" | "Rules" | "Text" | "Changes" | "Stack" | "Share" | "Saves";

/** The draft's file name has no extension, so the compiler tells JSON from YAML by the text. */
export const draftFile = "draft";
export const plainSetup: Setup = { game: { items: [], options: {} }, mods: [] };

export const screen = signal<ScreenName>("Start");
/** The draft's text, which the editor owns. Change it through text.ts, so that the change can be undone. */
export const text = signal("");
export const setup = signal(plainSetup);
/** The rules that the draft starts from: the game's, with the other mods. */
export const rules = signal<Rules | undefined>(undefined);
export const review = signal<Review>({ text: "", diagnostics: [] });

export const errors = computed(() => review.value.diagnostics.filter(({ severity }) => severity === "error"));

export function isInDraft(place: Pick<Diagnostic, "file">): boolean {
  return place.file === draftFile;
}

export function gameOptions(): Options {
  return setup.value.game.options;
}

function otherMods({ mods }: Setup): string[] {
  return mods.map(({ name }) => `mods/${name}`);
}

/** The arguments of an operation on the whole stack, as it is now. */
export function stack(): Options & { inputs: string[] } {
  put(draftFile, text.value);
  return { ...gameOptions(), inputs: [...otherMods(setup.value), draftFile] };
}

function mountAll({ game, mods }: Setup): void {
  mount("game", game.items);
  mount("mods", mods);
}

/** Switches to another setup. If the game's rules cannot be read, throws and keeps the current setup. */
export async function takeSetup(next: Setup): Promise<void> {
  mountAll(next);
  const result = await call<Rules>("tables", { ...next.game.options, inputs: otherMods(next) });
  if (!result.ok) mountAll(setup.value);
  rules.value = membersOf(result);
  setup.value = next;
}

let isReviewing = false;
let isStale = false;

/** Reviews the draft. Only one review runs at a time, and another follows if the text changed meanwhile. */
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
