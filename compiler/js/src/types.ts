// The arguments and results of the operations. Results have the members of the command's JSON.

/** A file's text, or its bytes. Bytes must not be changed once they are handed over. */
export type Content = string | Uint8Array;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** These mean what the command's flags of the same names do. Paths are those of files in memory. */
export interface Options {
  game?: string;
  baseline?: string;
  include?: string[];
  uniques?: string;
  assets?: string;
  store?: string;
  since?: string;
  strict?: boolean;
  allow?: string[];
  /** Whether a mod that is a single file may use what lies beside it. */
  looseFilesInclude?: boolean;
}

/** Lines and columns count from 1, in code points. They are null for a file as a whole. */
export interface Place {
  file: string | null;
  line: number | null;
  column: number | null;
  endLine: number | null;
  endColumn: number | null;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  code: string;
  message: string;
  path: string;
  /** The same as `path`, with a number for each index into a list. It is left out if the path is empty. */
  steps?: (string | number)[];
  suggestion?: string;
  related?: (Place & { message: string })[];
  fix?: (Place & { text: string })[];
  /** The fix keeps the file's meaning, so `Compiler.fix` applies it. */
  safe?: true;
}

/** Bad input is never thrown. It gives `ok: false`, with the reasons. */
export type Result<Members> = { diagnostics: Diagnostic[] } & (({ ok: true } & Members) | { ok: false });

export interface Title {
  name: string;
  author: string;
  description: string;
  id?: string;
  version?: string;
}

export interface Summary {
  game: string;
  ruleset: string;
  gameplay: string;
  baseline: string | null;
  stamp: string;
  size?: number;
  mods: Title[];
  /** The baseline's `$version`. */
  game_version: string | null;
  /** The former ids of entries. */
  renames: { collection: string; from: string; to: string }[];
  /** The mods' files in the pack, and its languages. `check` makes no pack, and has neither. */
  files?: { path: string; size: number; mod: string | null }[];
  languages?: { language: string; translated: number; total: number }[];
  /** What could not be checked. */
  caveat?: string;
}

/** The summary is that of the data's pack. */
export interface NewProject extends Omit<Summary, "files" | "languages"> {
  files: Record<string, string>;
  /** The fields of the root table, each with a few words on what it holds. */
  fields: { name: string; holds: string }[];
  /** What to tighten by hand, in whole sentences. */
  advice: string[];
}

export interface Change {
  path: string;
  /** For a rename, which has no values: the entry's former id, or the field's former name. */
  renamed_from?: string;
  before?: Json;
  after?: Json;
  added?: Json[];
  removed?: Json[];
  cosmetic: boolean;
}

export interface Comparison {
  match: "exact" | "same_gameplay" | "different_rules" | "different_game";
  changes: Change[];
  files: { path: string; change: "added" | "removed" | "changed" }[];
  languages: { language: string; change: "added" | "removed" | "changed" }[];
  mods?: { before: Title[]; after: Title[] };
  /** The comparison in the format that was asked for, if any. */
  text?: string;
}

export interface Census {
  rulesets: {
    game: string;
    ruleset: string;
    files: string[];
    mods: Title[];
    reproducible: boolean;
    match: Comparison["match"] | null;
  }[];
  unstamped: string[];
}

export interface Explanation {
  path: string;
  value: Json;
  /** The baseline comes first, and its `mod` is null. */
  history: { mod: string | null; value: Json; added?: Json[]; removed?: Json[]; from?: string }[];
  addedBy?: string;
}

/** This and the next three are as in the Language Server Protocol: from 0, in UTF-16 code units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface CompletionList {
  isIncomplete: boolean;
  items: {
    label: string;
    kind: number;
    sortText: string;
    detail?: string;
    documentation?: string;
    textEdit: { range: Range; newText: string };
  }[];
}

export interface Hover {
  contents: { kind: "plaintext"; value: string };
  range: Range;
}

/** A place in a file of the last mod. */
export interface Cursor {
  file: string;
  position: Position;
}
