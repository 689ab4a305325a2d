// The page's side of the worker, and where the compiler finds the page's files.
import { signal } from "@preact/signals";

import type { Content, Item, Options, Result, Work } from "./model.js";
import type { Call } from "./worker.js";

const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
const waiting = new Map<number, (result: never) => void>();
let unsent: Pick<Call, "files" | "draft"> = { files: [] };
let calls = 0;

export const isWorking = signal(false);
/** Why the compiler cannot run, or "". */
export const breakdown = signal("");

worker.onerror = (event) => (breakdown.value = event.message || "it did not start");
worker.onmessage = ({ data }: MessageEvent<{ id: number; result: never }>) => {
  waiting.get(data.id)?.(data.result);
  waiting.delete(data.id);
  isWorking.value = waiting.size > 0;
};

/** Writes a file, or with no content removes it, before the next call. */
export function put(path: string, content?: Content): void {
  unsent.files.push([path, content]);
}

export function call<Members>(operation: string, options: object): Promise<Result<Members>> {
  const message: Call = { id: ++calls, ...unsent, operation, options };
  unsent = { files: [] };
  worker.postMessage(message);
  isWorking.value = true;
  return new Promise((resolve) => waiting.set(message.id, resolve));
}

const mounted = new Map<string, { items: Item[]; files: Map<string, Uint8Array> }>();

/** Replaces the contents of the worker's `folder` with `items`. With `isApart`, each has a folder of its own in it. */
export function mount(folder: string, items: Item[], isApart = false): void {
  const old = mounted.get(folder) ?? { items: [], files: new Map<string, Uint8Array>() };
  if (old.items.length === items.length && items.every((item, index) => item === old.items[index])) return;
  const files = new Map<string, Uint8Array>(
    items.flatMap(({ key, files }) => Object.entries(files).map(([path, bytes]) => [`${folder}/${isApart ? `${key}/` : ""}${path}`, bytes] as const)),
  );
  for (const path of old.files.keys()) if (!files.has(path)) put(path);
  for (const [path, bytes] of files) if (old.files.get(path) !== bytes) put(path, bytes);
  mounted.set(folder, { items, files });
}

/** Two mods may have the same file name, so each lies in a folder named after its key. */
export const inputOf = ({ key, name }: Item): string => `mods/${key}/${name}`;

let mountedText: string | undefined;

/** Gives the worker the files of that work, and returns the arguments for the next call on it. */
export function stackOf({ game, mods, position, folder, text }: Work): Options & { inputs: string[]; draft: string } {
  mount("game", game.items);
  mount("mods", mods, true);
  mount("draft", folder ? [folder] : []);
  if (text !== mountedText) unsent.draft = mountedText = text;
  return { ...game.options, inputs: mods.map(inputOf).toSpliced(position, 0, "draft"), draft: "draft" };
}

/** A text with its paths as the user knows them, without the folders that they are mounted in. */
export function shownPaths(text: string): string {
  return text.replace(/(^|[\s"])(game|inbox|saves|draft|mods\/\w+-\w+)\//g, "$1");
}

export function sentence(message: string): string {
  const text = shownPaths(message);
  // A path such as units.scout keeps its letter case.
  return /^[a-z]+[ ,]/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** Returns a successful result. For a failed one, throws its first error for the user to read. */
export function membersOf<Members>(result: Result<Members>): Members {
  if (result.ok) return result;
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  const { file, line, message } = errors[0] ?? { file: null, line: null, message: "it failed" };
  const hasPlace = file?.includes("/") && !file.startsWith("draft/mod.");
  const text = hasPlace ? shownPaths(`${file}${line ? `, line ${line}` : ""}: ${message}`) : sentence(message);
  // A file that was passed over is often the reason.
  const unread = result.diagnostics.find(({ code }) => code === "unread-file");
  throw new Error(`${text}${errors.length > 1 ? ` (and ${errors.length - 1} more)` : ""}${unread ? shownPaths(`. ${unread.file}: ${unread.message}`) : ""}`);
}
