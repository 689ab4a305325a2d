// Edits from the tables and forms. What is typed stays in the work until the compiler takes it into the text, as one
// step to undo, or until the user cancels it.
import { signal } from "@preact/signals";

import { call, membersOf, sentence } from "./compiler.js";
import { encode, itemOf } from "./files.js";
import type { Action, Diagnostic, Path, Result, Typed, Work } from "./model.js";
import { counted, messageOf, tell } from "./notices.js";
import { isInDraft, isWithin, keyOf, review, reviewed, stack } from "./state.js";
import { takingTurns } from "./turns.js";
import { change, endStep, travel, visit, work } from "./work.js";

/** Each edit starts from the text that the previous one produced. */
const afterEdits = takingTurns();

export const step = (direction: "undo" | "redo"): Promise<void> => afterEdits(() => travel(direction));

type Edited = Result<object> & { text?: string; applied?: number };

/** Asks the compiler about the work as it is, and again if its text changes meanwhile. */
async function onLatest<Members>(operation: string, options: object): Promise<Result<Members>> {
  for (const number = visit.value; ; ) {
    const { text, folder } = work.value;
    const result = await call<Members>(operation, { ...stack(), ...options });
    if (number !== visit.value) throw new Error("Another draft was opened before the change could be made.");
    if (text === work.value.text && folder === work.value.folder) return result;
  }
}

const typedKey = (path: Path, action: Action) => `${action} ${keyOf(path)}`;

function typedWithout(isGone: (typed: Typed) => boolean): Work["typed"] {
  return Object.fromEntries(Object.entries(work.value.typed).filter(([, typed]) => !isGone(typed)));
}

/** The lists whose items have moved, while the form still shows them at their old indices. */
const shifting = new Set<Path>();

/** Does one thing to one value, or throws the reason why it cannot be done. `more` changes in the same step. */
export async function act(action: Action, path: Path, text = "", more?: (edited: string) => Partial<Work>): Promise<void> {
  const list = path.slice(0, -1);
  const shiftsItems = typeof path.at(-1) === "number" && (action === "remove" || action === "raise");
  if ([...shifting].some((each) => isWithin(list, each))) throw new Error("The list was still changing. Please try again.");
  if (shiftsItems) shifting.add(list);
  await afterEdits(async () => {
    const isInList = (typed: Typed) => typed.action === "set" && isWithin(typed.path, list) && !(action === "remove" && isWithin(typed.path, path));
    if (shiftsItems && Object.values(work.value.typed).some(isInList)) throw new Error("First mend or cancel what you typed in this list.");
    const edited = membersOf(await onLatest<{ text: string }>("edit", { action, paths: [path], text }));
    const isGone = (typed: Typed) => (action === "reset" || action === "remove" || action === "set") && isWithin(typed.path, path);
    change({ ...more?.(edited.text), text: edited.text, typed: typedWithout(isGone) });
    await reviewed();
  }).finally(() => shifting.delete(list));
}

/** Does it to as many of the paths as take it, and says how many those were. */
export function actOnMany(action: Action, paths: Path[], text = ""): Promise<void> {
  return afterEdits(async () => {
    const result: Edited = await onLatest("edit", { action, paths, text });
    if (result.text !== undefined) change({ text: result.text });
    const [first] = result.diagnostics;
    const done = `${action === "set" ? "Changed" : "Reset"} ${result.applied ?? 0} of ${counted(paths.length, "entry", "entries")}.`;
    if (first) throw new Error(`${done} ${sentence(first.message)}`);
    tell(done + ((result.applied ?? 0) < paths.length ? " The others have no value to start from." : ""));
  });
}

/** The text that was just committed, for as long as the review still shows the old value. */
const justTaken = signal<Typed | undefined>(undefined);

export function typedAt(path: Path, action: Action = "set"): Typed | undefined {
  const taken = justTaken.value;
  return work.value.typed[typedKey(path, action)] ?? (action === "set" && taken?.action === "set" && keyOf(taken.path) === keyOf(path) ? taken : undefined);
}

/** The text that the mod has at that path, if the compiler refuses it. */
export function refusedAt(path: Path): string | undefined {
  return review.value.refused?.find((each) => keyOf(each.path) === keyOf(path))?.text;
}

export function type(path: Path, text: string, action: Action = "set"): void {
  const key = typedKey(path, action);
  // The reason stays until the next try, so that the layout does not shift at each key.
  change({ typed: { ...work.value.typed, [key]: { action, path, text, problem: work.value.typed[key]?.problem } } }, key);
}

export function cancel(path: Path, action: Action = "set"): void {
  const key = typedKey(path, action);
  change({ typed: typedWithout((typed) => typed === work.value.typed[key]) }, key);
  endStep();
}

/** The texts that wait for the compiler. A second Enter must not apply a `+10%` again. */
const pending = new Set<Typed>();

export function commit(path: Path, action: Action = "set"): Promise<void> {
  const key = typedKey(path, action);
  const typed = work.value.typed[key];
  if (!typed || pending.has(typed)) return afterEdits(() => {});
  pending.add(typed);
  return afterEdits(async () => {
    const isCurrent = () => work.value.typed[key]?.text === typed.text;
    if (!work.value.typed[key]) return;
    if (action === "add" && !typed.text.trim()) return cancel(path, action);
    const result = await onLatest<{ text: string }>("edit", { action, paths: [path], text: typed.text });
    try {
      const { text } = membersOf(result);
      if (isCurrent()) justTaken.value = typed;
      change({ text, typed: typedWithout((each) => each === work.value.typed[key] && isCurrent()) }, key);
      endStep();
    } catch (error) {
      if (isCurrent()) change({ typed: { ...work.value.typed, [key]: { ...typed, problem: messageOf(error) } } }, key);
    }
    await reviewed();
    justTaken.value = undefined;
  }).finally(() => pending.delete(typed));
}

/** Takes all that has been typed and not yet refused. */
export async function commitAll(): Promise<void> {
  await afterEdits(() => {});
  for (const { path, action, problem } of Object.values(work.value.typed)) if (!problem) await commit(path, action);
  await reviewed();
}

/** A file of the draft is named as the compiler names it, such as "draft/mod.yaml". */
export const isMainFile = (file: string): boolean => /^draft\/mod\.(json|yaml)$/.test(file);
const pathInFolder = (file: string) => file.slice("draft/".length);

export function withFile(path: string, bytes?: Uint8Array, { folder }: Partial<Work> = work.value): Pick<Work, "folder"> {
  const others = Object.entries(folder?.files ?? {}).filter(([other]) => other !== path);
  const files = bytes ? [...others, [path, bytes] as const] : others;
  return { folder: files.length > 0 ? itemOf("", files) : undefined };
}

const texts = new WeakMap<Uint8Array, boolean>();

/** The editor writes UTF-8, so it would spoil a file in any other encoding. */
export function isEditable(file: string): boolean {
  const bytes = work.value.folder?.files[pathInFolder(file)];
  if (!bytes) return isMainFile(file);
  if (!texts.has(bytes)) texts.set(bytes, !bytes.includes(0) && !new TextDecoder().decode(bytes).includes("\ufffd"));
  return texts.get(bytes) === true;
}

export function textOf(file: string, { text, folder }: Work = work.value): string {
  return isMainFile(file) ? text : new TextDecoder().decode(folder?.files[pathInFolder(file)]).replace(/\r\n?/g, "\n");
}

export function withText(file: string, text: string, from: Partial<Work> = work.value): Partial<Work> {
  return isMainFile(file) ? { text } : withFile(pathInFolder(file), encode(text), from);
}

export const hasSafeFix = (problem: Diagnostic): boolean => !!problem.safe && isInDraft(problem);

export function fixAll(): Promise<void> {
  return afterEdits(async () => {
    const { files } = membersOf(await onLatest<{ files: Record<string, string> }>("fix", {}));
    const own = Object.entries(files).filter(([file]) => isInDraft({ file }));
    if (own.length === 0) throw new Error("None of these fixes could be proved to keep the mod's meaning.");
    change(own.reduce((fixed, [file, text]) => ({ ...fixed, ...withText(file, text, fixed) }), work.value));
  });
}
