// The page's side of the worker.
import { signal } from "@preact/signals";

import type { Content, Item, Result } from "./model.js";
import type { Call } from "./worker.js";

const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
const waiting = new Map<number, (result: never) => void>();
let files: Call["files"] = [];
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
  files.push([path, content]);
}

export function call<Members>(operation: string, options: object): Promise<Result<Members>> {
  const message: Call = { id: ++calls, files, operation, options };
  files = [];
  worker.postMessage(message);
  isWorking.value = true;
  return new Promise((resolve) => waiting.set(message.id, resolve));
}

const mounted = new Map<string, Item[]>();

/** Replaces the contents of the worker's `folder` with `items`. */
export function mount(folder: string, items: Item[]): void {
  const old = mounted.get(folder) ?? [];
  const without = (these: Item[], those: Item[]) =>
    these.filter((item) => !those.includes(item)).flatMap((item) => Object.entries(item.files));
  for (const [path] of without(old, items)) put(`${folder}/${path}`);
  for (const [path, bytes] of without(items, old)) put(`${folder}/${path}`, bytes);
  mounted.set(folder, items);
}

/** A path as the user knows it, without the folder that it is mounted in. */
export function shownPath(path: string): string {
  return path.replace(/^(game|mods|inbox|saves)\//, "");
}

/** Returns a successful result. For a failed one, throws its first error for the user to read. */
export function membersOf<Members>(result: Result<Members>): Members {
  if (result.ok) return result;
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  const { file, line, message } = errors[0] ?? { file: null, line: null, message: "it failed" };
  const place = file?.includes("/") ? `${shownPath(file)}${line ? `, line ${line}` : ""}: ` : "";
  const text = place ? place + message : message.charAt(0).toUpperCase() + message.slice(1);
  throw new Error(errors.length > 1 ? `${text} (and ${errors.length - 1} more)` : text);
}
