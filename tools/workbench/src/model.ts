// The results of the compiler's operations for this page. compiler/workbench/ produces them.
import type { Diagnostic, Json, Title } from "../../../compiler/js/src/types.js";

export type * from "../../../compiler/js/src/types.js";

export interface Column {
  path: string[];
  label: string;
  /** The label of the column's sub-table, or "". */
  group: string;
  editor: "number" | "choice" | "text" | "lines" | "json";
  choices: (string | boolean)[];
  help: string;
  expects: string;
  isCosmetic: boolean;
  isFixed: boolean;
}

export interface Row {
  id: string;
  name: string;
  cells: Json[];
  /** By column index: `locked` lists what a mod cannot set in this entry, and `expects` describes the entry's own bounds. */
  locked?: number[];
  expects?: Record<number, string>;
}

export interface Table {
  /** The collection's name, or "" for the one-row table of the fields outside any collection. */
  key: string;
  label: string;
  columns: Column[];
  rows: Row[];
}

export interface Rules {
  game: string;
  /** 0 if the game has no links. */
  linkLimit: number;
  hasOwnFormat: boolean;
  checksUniques: boolean;
  tables: Table[];
}

export interface DigestItem {
  section: string;
  name: string;
  status: "changed" | "new" | "removed";
  lines: { label: string; before: string; after: string; isChange: boolean; trend: string }[];
}

export interface Digest {
  verdict: string;
  summary: string;
  groups: { title: string; notes: string[]; items: DigestItem[] }[];
}

export interface Review {
  /** The draft text that was reviewed. */
  text: string;
  diagnostics: Diagnostic[];
  prompt?: string;
  title?: Title;
  rows?: Record<string, (Row | { id: string; isRemoved: true })[]>;
  digest?: Digest;
}

export interface Opened {
  kind: "text" | "parts" | "rules" | "unknown";
  text?: string;
}

/** A file or folder that the user brought. Its files' paths begin with its name. */
export interface Item {
  name: string;
  files: Record<string, Uint8Array>;
}

/** The files and options of a game. With no items, this is the default game. */
export interface Game {
  items: Item[];
  options: { game?: string; baseline?: string; uniques?: string; include?: string[] };
}

export interface Draft {
  id: string;
  title: string;
  text: string;
  changed: number;
}

/** The game and the other mods that a draft is applied to. IndexedDB stores these property names. */
export interface Setup {
  game: Game;
  mods: Item[];
}
