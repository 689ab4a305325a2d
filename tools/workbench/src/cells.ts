// The tables as the draft leaves them, and changes to their cells.
import { computed } from "@preact/signals";

import { call, membersOf } from "./compiler.js";
import type { Column, Diagnostic, Json, Row, Table } from "./model.js";
import { review, rules, stack, text } from "./state.js";
import { changeText } from "./text.js";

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

export function cellAt(table: Table, line: Line, index: number): Cell {
  return { table, line, index, column: table.columns[index] as Column };
}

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

export function fullLabel({ group, label }: Column): string {
  return group ? `${group}: ${label.toLowerCase()}` : label;
}

function pathOf({ table, line, column }: Cell): string[] {
  return table.key ? [table.key, line.id, ...column.path] : column.path;
}

const problemsByPath = computed(() => {
  const found = new Map<string, Diagnostic[]>();
  for (const problem of review.value.diagnostics) {
    const key = JSON.stringify((problem.steps ?? []).filter((step) => typeof step === "string"));
    found.set(key, [...(found.get(key) ?? []), problem].slice(0, 5));
  }
  return found;
});

export function problemsOf(cell: Cell): Diagnostic[] {
  return problemsByPath.value.get(JSON.stringify(pathOf(cell))) ?? [];
}

let lastEdit: Promise<unknown> = Promise.resolve();

/** Runs `work` after the pending edits, since each edit starts from the text that the previous one produced. */
export function afterEdits(work: () => unknown): Promise<unknown> {
  return (lastEdit = lastEdit.catch(() => {}).then(work));
}

/**
 * Sets the cells to `value`, or resets them if there is none. If some cannot be set, sets the rest and then throws.
 * All changes since the text was `start` are undone in one step.
 */
export function setPaths(paths: string[][], value?: Json, start?: string): Promise<unknown> {
  return afterEdits(async () => {
    const edited = text.value;
    const result = await call<{ text: string }>("edit", { ...stack(), cells: paths.map((path) => ({ path, value })) });
    if ("text" in result && edited === text.value) changeText(result.text, edited !== (start ?? edited));
    membersOf(result);
  });
}

export function setCells(cells: Cell[], value?: Json, start?: string): Promise<unknown> {
  return setPaths(cells.map(pathOf), value, start);
}

/** People type +10% for what a mod spells "+= 10%". A plain -5 is a number. */
export function asNumber(typed: string): string {
  const [, sign, amount] = /^\s*([+*×-])\s*([\d.]+\s*%?)\s*$/.exec(typed) ?? [];
  if (!sign || !amount || (sign === "-" && !amount.endsWith("%"))) return typed.trim();
  return `${sign.replace("×", "*")}= ${amount.replace(" ", "")}`;
}
