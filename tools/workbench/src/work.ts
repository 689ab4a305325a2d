// The open draft, and the steps by which it can be undone. The text, the stack, the files and what is
// being typed all share this one history.
import { batch, signal } from "@preact/signals";

import type { Game, Work } from "./model.js";

const mostSteps = 500;

export const blankMod = "name: My mod\n";
export const defaultGame: Game = { id: HOME.id, items: [], options: {} };

export function blankWork(game: Game): Work {
  return { text: blankMod, game, mods: [], position: 0, typed: {} };
}

export const work = signal(blankWork(defaultGame));
export const past = signal<Work[]>([]);
export const future = signal<Work[]>([]);
/** It counts the drafts that have been opened, so that whatever belongs to one draft can start afresh. */
export const visit = signal(0);

let openStep = "";

function isSame(a: Work, b: Work): boolean {
  const { text, folder, game, mods, position, typed } = a;
  return text === b.text && folder === b.folder && game === b.game && mods === b.mods && position === b.position && JSON.stringify(typed) === JSON.stringify(b.typed);
}

/** Changes with the same `step` are undone together, until `endStep` or another change comes between them. */
export function change(changes: Partial<Work>, step = ""): void {
  const old = work.value;
  const now = { ...old, ...changes };
  if (isSame(old, now)) return;
  const earlier = step && step === openStep ? past.value : [...past.value.slice(1 - mostSteps), old];
  // A step that has come back to where it began, as cancelled typing does, is no step.
  const isEmpty = isSame(earlier.at(-1) ?? old, now);
  openStep = isEmpty ? "" : step;
  batch(() => {
    past.value = isEmpty ? earlier.slice(0, -1) : earlier;
    future.value = [];
    work.value = now;
  });
}

export function endStep(): void {
  openStep = "";
}

export function travel(direction: "undo" | "redo"): void {
  const [from, to] = direction === "undo" ? [past, future] : [future, past];
  const next = from.value.at(-1);
  if (!next) return;
  endStep();
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, work.value];
    work.value = next;
  });
}

/** Opens another draft, with nothing to undo. */
export function load(next: Work): void {
  endStep();
  batch(() => {
    past.value = future.value = [];
    work.value = next;
    ++visit.value;
  });
}
