// A studio publishes the page with its game inside: the same page, and after its end one more element, which holds
// a zip of the game's files in base64. tools/workbench/publish writes the same element.
import { signal } from "@preact/signals";
import { zipSync } from "fflate";

import { base64, fromBase64 } from "./base64.js";
import { filesInZip, itemsOf } from "./files.js";
import type { Game, Item } from "./model.js";

/** The page before any script has changed it. main.tsx imports this file first for that reason. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export const pageGame = signal<Game | undefined>(undefined);

export async function itemsInPage(): Promise<Item[]> {
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  const zip = fromBase64(document.getElementById("game")?.textContent ?? "");
  return zip.length > 0 ? itemsOf(filesInZip(zip)) : [];
}

export function zipOfGame({ items }: Game): Uint8Array {
  return zipSync(Object.fromEntries(items.flatMap(({ files }) => Object.entries(files))));
}

export function pageWith(game: Game): string {
  return `<!doctype html>\n${pristine.outerHTML}\n<script type="application/zip" id="game">${base64(zipOfGame(game))}</` + "script>\n";
}
