// Reads the files that the user gives, and saves downloads.
import { unzipSync } from "fflate";

import type { Content, Files, Item } from "./model.js";

const mostBytes = 256 << 20;
const mostFiles = 10_000;

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
export const newKey = (): string => Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("-");
export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const isHidden = (path: string) => /(^|\/)(\.|__MACOSX\/)/.test(path);

export function itemOf(name: string, files: Iterable<readonly [string, Uint8Array]>): Item {
  return { key: newKey(), name, files: Object.fromEntries(files) };
}

/** The files below a folder, each with `prefix` in place of that folder. */
export function moved(files: Files, folder: string, prefix: string): [string, Uint8Array][] {
  return Object.entries(files).flatMap(([path, bytes]) => (path.startsWith(folder) ? [[prefix + path.slice(folder.length), bytes]] : []));
}

function refuseExcess(bytes: number, files: number): void {
  if (bytes > mostBytes) throw new Error("This is over 256 MiB, which is more than the page can take.");
  if (files > mostFiles) throw new Error("This has over 10,000 files, which is more than the page can take.");
}

/** Groups files into items by the first part of their paths: "My Mod" for "My Mod/jsons/Units.json". */
export function itemsOf(files: Files): Item[] {
  const groups = new Map<string, [string, Uint8Array][]>();
  for (const file of Object.entries(files)) {
    const [name = ""] = file[0].split("/");
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(file);
  }
  return [...groups].map(([name, group]) => itemOf(name, group));
}

export function filesInZip(zip: Uint8Array): Files {
  let [bytes, count] = [0, 0];
  return unzipSync(zip, {
    filter: ({ name, originalSize }) => !name.endsWith("/") && !isHidden(name) && (refuseExcess((bytes += originalSize), ++count), true),
  });
}

/** A zip as the folder that it holds. Any other item stays as it is. */
export function unzipped(item: Item): Item {
  const zip = item.files[item.name];
  if (!zip || !/\.zip$/i.test(item.name)) return item;
  const files = filesInZip(zip);
  const [only, another] = itemsOf(files);
  const name = item.name.slice(0, -4);
  return only && !another && !only.files[only.name] ? only : itemOf(name, moved(files, "", `${name}/`));
}

async function readAll(found: [string, File][]): Promise<Item[]> {
  const wanted = found.filter(([path]) => !isHidden(path));
  refuseExcess(wanted.reduce((size, [, file]) => size + file.size, 0), wanted.length);
  const files = await Promise.all(wanted.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const));
  return itemsOf(Object.fromEntries(files));
}

export function chosenItems(files: FileList): Promise<Item[]> {
  return readAll([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

async function gather(entry: FileSystemEntry, found: [string, File][]): Promise<void> {
  if (isHidden(entry.name) || found.length > mostFiles) return;
  if (entry.isFile) {
    found.push([entry.fullPath.slice(1), await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends))]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (let some: FileSystemEntry[]; (some = await new Promise((...ends) => reader.readEntries(...ends))).length > 0; ) {
    for (const inner of some) await gather(inner, found);
  }
}

export async function droppedItems(transfer: DataTransfer): Promise<Item[]> {
  // The browser empties `transfer.items` at the first await, so copy the items now.
  const dropped = [...transfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found: [string, File][] = [];
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return readAll(found);
}

/** `extension` has its dot. */
export function download(title: string, extension: string, content: Content): void {
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "mod";
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name + extension }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
