// What the compiler's operations for this page give. compiler/editor/drafts.h is the other side.
import type { Diagnostic, Json, Title } from "../../../compiler/js/src/types.js";

export type * from "../../../compiler/js/src/types.js";

export interface Column {
  path: string[];
  label: string;
  /** The label of its sub-table, or "". */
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
  /** The columns that a mod cannot give this entry, and those where it has bounds of its own. */
  locked?: number[];
  expects?: Record<number, string>;
}

export interface Table {
  /** The collection's name. The table of everything else has "", and one row. */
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
  /** The text that it is of. */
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

/** With no items, it is the default game. */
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

/** What a draft stands on. */
export interface Setting {
  game: Game;
  mods: Item[];
}
