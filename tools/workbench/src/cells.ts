// The tables as the draft leaves them.
import { computed } from "@preact/signals";

import type { Column, Json, Path, Row, Table } from "./model.js";
import { review, rules } from "./state.js";

/** An entry before and after the draft. A new one has no `old`, and a removed one no `now`. */
export interface Line {
  id: string;
  name: string;
  old?: Row;
  now?: Row;
}

export interface Sheet extends Table {
  lines: Line[];
}

export interface Cell {
  table: Table;
  line: Line;
  index: number;
  column: Column;
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

// Lines keep the order of their old names, so that none jumps away while it is renamed.
const untouched = computed(() =>
  (rules.value?.tables ?? []).map((table) => ({
    ...table,
    lines: table.rows.map((row): Line => ({ id: row.id, name: row.name, old: row, now: row })).sort((a, b) => byName(a.name, b.name)),
  })),
);

export const sheets = computed<Sheet[]>(() =>
  untouched.value.map((sheet) => {
    const changed = new Map(review.value.rows?.[sheet.key]?.map((row) => [row.id, "isRemoved" in row ? undefined : row]));
    if (changed.size === 0) return sheet;
    const lines = sheet.lines.map((line) => {
      const now = changed.get(line.id);
      return changed.delete(line.id) ? { ...line, now, name: now?.name ?? line.name } : line;
    });
    const added = [...changed.values()].flatMap((now) => (now ? [{ id: now.id, name: now.name, now }] : []));
    return { ...sheet, lines: [...added, ...lines] };
  }),
);

export const sheetOf = (key: unknown): Sheet | undefined => sheets.value.find((sheet) => sheet.key === key);
export const lineAt = ([key, id]: Path): Line | undefined => sheetOf(key)?.lines.find((line) => line.id === id);

export function cellAt(table: Table, line: Line, index: number): Cell {
  return { table, line, index, column: table.columns[index] as Column };
}

export const pathOf = ({ table, line, column }: Cell): Path => [table.key, line.id, ...column.path];
export const valueOf = ({ line, index }: Cell): Json => (line.now ?? line.old)?.cells[index] ?? null;
export const oldValueOf = ({ line, index }: Cell): Json => line.old?.cells[index] ?? null;

export function isChanged(cell: Cell): boolean {
  const { old, now } = cell.line;
  return !!old && !!now && old !== now && JSON.stringify(valueOf(cell)) !== JSON.stringify(oldValueOf(cell));
}

export function isLocked({ line, index, column }: Cell): boolean {
  return !line.now || column.isFixed || (line.now.locked?.includes(index) ?? false);
}

export function shown(value: Json): string {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value).map(([key, inner]) => `${key} ${shown(inner)}`).join(", ");
}

/** The cell's text in the chosen language. */
export function shownCell(cell: Cell): string {
  return (cell.line.now ?? cell.line.old)?.translations?.[cell.index] ?? shown(valueOf(cell));
}

export function fullLabel({ group, label }: Column): string {
  return group ? `${group}: ${label.toLowerCase()}` : label;
}

/** The text shown under an entry's name. It tells the entry from others where the name does not. */
export function blurbOf(sheet: Sheet, line: Line): string {
  if (!line.old && line.name !== line.id) return line.id; // A copy has its original's name.
  const isNumbered = /^\d+$/.test(line.name);
  const index = sheet.columns.findIndex(({ isCosmetic, control, path }) => (isCosmetic || isNumbered) && control === "text" && path[0] !== "name");
  const text = (line.now ?? line.old)?.cells[index] ? shownCell(cellAt(sheet, line, index)) : "";
  // A cosmetic text of one word is no description, but something like the id of a sound.
  return isNumbered || !/^[\w./-]*$/.test(text) ? text : "";
}
