// The results of the compiler's queries for this page, which compiler/workbench/ produces, and the page's own data.
import type { Diagnostic, Json, Title } from "../../../compiler/js/src/types.js";

export type * from "../../../compiler/js/src/types.js";

/** A text for each key, and a number for each index into a list. */
export type Path = (string | number)[];
export type Control = "number" | "choice" | "text" | "json" | "file" | "flags" | "list" | "table" | "union" | "collection";
/** compiler/workbench/actions.cpp says what each does. */
export type Action = "set" | "reset" | "remove" | "add" | "copy" | "raise";

export interface Column {
  path: string[];
  label: string;
  /** The label of the column's sub-table, or "". */
  group: string;
  control: Control;
  choices: string[];
  help: string;
  expects: string;
  isCosmetic: boolean;
  isFixed: boolean;
}

export interface Row {
  id: string;
  name: string;
  cells: Json[];
  /** These go by column index. `locked` lists what a mod cannot set in this entry, and `expects` has the entry's own bounds. */
  locked?: number[];
  expects?: Record<number, string>;
  translations?: Record<number, string>;
}

export interface Table {
  key: string;
  label: string;
  help: string;
  canAdd: boolean;
  columns: Column[];
  rows: Row[];
}

export interface Rules {
  game: string;
  /** The name of the game's ruleset, if it has several. */
  ruleset: string;
  /** 0 if the game has no links. */
  linkLimit: number;
  hasOwnFormat: boolean;
  /** Whether the game has fields outside its collections. */
  hasGeneral: boolean;
  /** The file of the game's source without which some texts go unchecked, or "". */
  lacksList: string;
  tables: Table[];
}

/** One value in a form, with the values inside it. */
export interface Part {
  path: Path;
  label: string;
  control: Control;
  help: string;
  expects: string;
  /** The value as it would be typed. `was` is there if the draft changes the value. */
  text: string;
  was?: string;
  translation: string;
  isSet: boolean;
  isLocked: boolean;
  canRemove: boolean;
  canAdd: boolean;
  choices: string[];
  /** The collection whose ids it holds, or "". */
  ref: string;
  extensions: string[];
  parts: Part[];
  unshown: number;
  /** For a list: what its items are. */
  item?: { control: Control; choices: string[] };
}

export interface Form {
  form: Part;
  mentions: { path: string[]; label: string }[];
}

export interface DigestItem {
  path: string[];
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

/** All but the diagnostics are missing if the game cannot be loaded. */
export interface Review {
  diagnostics: Diagnostic[];
  prompt?: string;
  title?: Title;
  /** It changes whenever the rules before the draft do. */
  basis?: string;
  /** The inputs, in the order in which they apply. */
  order?: string[];
  languages?: string[];
  /** The values in the draft's text that have an error. */
  refused?: { path: Path; text: string }[];
  rows?: Record<string, (Row | { id: string; isRemoved: true })[]>;
  digest?: Digest;
}

export interface Thing {
  path: string;
  kind: "schema" | "settings" | "list" | "game" | "baseline" | "data" | "zip" | "mod" | "sheet" | "native" | "pack" | "save" | "unknown";
  /** The id of the game that it is for, or "". */
  game: string;
  isBuiltIn: boolean;
  /** For a mod that can be edited: the text and the path of its first file. A link has no path. */
  text?: string;
  file: string;
}

export interface Opened {
  things: Thing[];
  /** These two are there if some of the things make a whole game. */
  game?: Game["options"];
  id?: string;
  /** An id for a game that is made of the things. */
  name: string;
}

export interface Download {
  bytes: Uint8Array;
  extension: string;
  /** The hash that it gave when it was read back, unless it had errors. */
  ruleset?: string;
  losses: string[];
}

export type Files = Record<string, Uint8Array>;

/** A file or folder that the user brought. Its files' paths begin with its name. It never changes, so `key` stands for its content. */
export interface Item {
  key: string;
  name: string;
  files: Files;
}

/** The files and options of a game. One with no items is built in. */
export interface Game {
  id: string;
  items: Item[];
  options: { game?: string; baseline?: string; uniques?: string; assets?: string; include?: string[] };
  /** What the compiler said of a schema that it worked out from the data. */
  advice?: string[];
}

/** A text that was typed into a field, and has not been taken into the mod. */
export interface Typed {
  action: Action;
  path: Path;
  text: string;
  problem?: string;
}

/** All that a draft is. Each step to undo is one of these. */
export interface Work {
  text: string;
  /** The draft's other files, by their paths within its folder. */
  folder?: Item;
  game: Game;
  mods: Item[];
  /** How many of the other mods come before the draft. */
  position: number;
  typed: Record<string, Typed>;
}
