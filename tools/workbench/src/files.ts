// Reads the files that the user gives, and saves downloads.
import type { Content, Item } from "./model.js";

const mostBytes = 256 << 20;
const mostFiles = 10_000;
// A mod's folder is mostly images and sounds, which the compiler does not read.
const isMedia = /\.(png|jpe?g|webp|gif|mp3|ogg|wav|ttf|otf)$/i;

/** Groups files into items by the first part of their paths: "My Mod" for "My Mod/jsons/Units.json". */
async function itemsOf(found: [string, File][]): Promise<Item[]> {
  const wanted = found.filter(([path]) => !path.includes("/") || !isMedia.test(path));
  if (wanted.reduce((size, [, file]) => size + file.size, 0) > mostBytes)
    throw new Error("This is over 256 MiB, which is more than the page can take.");
  if (wanted.length > mostFiles) throw new Error("This has over 10,000 files, which is more than the page can take.");
  const items = new Map<string, Item>();
  for (const [path, file] of wanted) {
    const [name = ""] = path.split("/");
    const item = items.get(name) ?? { name, files: Object.create(null) as Item["files"] };
    item.files[path] = new Uint8Array(await file.arrayBuffer());
    items.set(name, item);
  }
  return [...items.values()];
}

export function chosenItems(files: FileList): Promise<Item[]> {
  return itemsOf([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

async function gather(entry: FileSystemEntry, found: [string, File][]): Promise<void> {
  if (entry.name.startsWith(".") || isMedia.test(entry.name) || found.length > mostFiles) return;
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
  return itemsOf(found);
}

export function download(title: string, extension: string, content: Content): void {
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "mod";
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
