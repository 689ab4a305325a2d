// What is on screen, and what the compiler says of the open draft.
import { type Signal, batch, computed, effect, signal, untracked } from "@preact/signals";

import { call, stackOf } from "./compiler.js";
import type { Diagnostic, Form, Path, Review, Rules, Work } from "./model.js";
import { visit, work } from "./work.js";

export type ScreenName = "Start" | "Rules" | "Text" | "Changes" | "Stack" | "Share" | "Saves";

/** A signal that outlives a screen, and goes back to its first value when another draft is opened. */
export function draftSignal<Value>(first: Value): Signal<Value> {
  const kept = signal(first);
  visit.subscribe(() => (kept.value = first));
  return kept;
}

export const screen = signal<ScreenName>("Start");
/** The entry whose form is open. An empty path stands for the fields outside any collection. */
export const entry = draftSignal<string[] | undefined>(undefined);
export const language = draftSignal("");

/** The rules that the draft starts from: the game's, with the mods before the draft. */
export const rules = draftSignal<Rules | undefined>(undefined);
/** `of` is the work that was reviewed. */
export const review = draftSignal<Review & { of?: Work }>({ diagnostics: [] });
export const form = draftSignal<Form | undefined>(undefined);

export const errors = computed(() => review.value.diagnostics.filter(({ severity }) => severity === "error"));
export const stack = () => stackOf(work.peek());

export const keyOf = (path: Path): string => JSON.stringify(path);
export const isWithin = (path: Path, outer: Path): boolean => outer.every((step, index) => step === path[index]);
export const isInDraft = ({ file }: Pick<Diagnostic, "file">): boolean => file?.startsWith("draft/") ?? false;

const problemsByPath = computed(() => {
  const found = new Map<string, Diagnostic[]>();
  for (const problem of review.value.diagnostics) {
    const steps = problem.steps ?? [];
    for (let length = 0; length <= steps.length; ++length) {
      const key = keyOf(steps.slice(0, length));
      if (!found.has(key)) found.set(key, []);
      found.get(key)?.push(problem);
    }
  }
  return found;
});

/** The faults at that path and inside it. */
export function problemsWithin(path: Path): Diagnostic[] {
  return problemsByPath.value.get(keyOf(path)) ?? [];
}

export function worstOf(problems: Diagnostic[]): Diagnostic["severity"] | undefined {
  return problems.some(({ severity }) => severity === "error") ? "error" : problems[0]?.severity;
}

let tablesAreFor: unknown[] = [];

async function reviewOnce(): Promise<void> {
  const [of, number, path] = [work.value, visit.value, screen.value === "Rules" ? entry.value : undefined];
  const options = () => ({ ...stackOf(of), language: language.value });
  const [reviewed, filled] = await Promise.all([call<Review>("review", options()), path && call<Form>("form", { ...options(), path })]);
  const needs = [number, of.game, of.mods, (reviewed as Review).basis, language.value, language.value && of.folder];
  const tables = needs.every((need, index) => need === tablesAreFor[index]) ? undefined : await call<Rules>("tables", options());
  if (number !== visit.value) return;
  tablesAreFor = needs;
  batch(() => {
    if (tables) rules.value = tables.ok ? tables : undefined;
    review.value = { ...reviewed, of };
    form.value = filled?.ok ? filled : undefined;
  });
}

let reviewing: Promise<void> | undefined;
let isStale = false;

/** Resolves once the review is of the work as it is now. Only one review runs at a time. */
export function reviewed(): Promise<void> {
  return (reviewing ??= (async () => {
    await Promise.resolve(); // Changes that are made together get one review.
    while (isStale) {
      isStale = false;
      await reviewOnce();
    }
    reviewing = undefined;
  })());
}

// What is being typed into a field is a part of the work, but needs no review.
const causes = [
  ...(["text", "folder", "game", "mods", "position"] as const).map((member) => computed(() => work.value[member])),
  computed(() => screen.value === "Rules" && entry.value),
  language,
];
effect(() => {
  for (const cause of causes) void cause.value;
  isStale = visit.value > 0;
  void untracked(reviewed);
});

export function isReviewed(): boolean {
  const { of } = review.value;
  return of?.text === work.value.text && of.folder === work.value.folder;
}
