// A table that draws only the rows in view, so that it stays smooth at any length.
import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { CellView, active, moveTo } from "./cell.js";
import { type Line, type Sheet, cellAt, shown } from "./cells.js";

import type { Column } from "./model.js";

const rowHeight = 60; // As in style.css.

/** Orders the columns: gameplay first, then wording, then the columns that are empty or zero in every row. */
function columnOrder(sheet: Sheet): number[] {
  const rank = (index: number) => {
    const first = sheet.rows[0]?.cells[index];
    const isIdle = !first && sheet.rows.every((row) => row.cells[index] === first);
    return isIdle ? 2 : sheet.columns[index]?.isCosmetic ? 1 : 0;
  };
  return sheet.columns.map((_, index) => ({ index, rank: rank(index) })).sort((a, b) => a.rank - b.rank).map(({ index }) => index);
}

/** A column's width in rem, wide enough that no word of its heading wraps. */
function widthOf({ editor, label, group }: Column): number {
  const longest = Math.max(label.length / 2 + 2, group.length, ...label.split(" ").map((word) => word.length));
  return Math.max({ number: 5, choice: 8, text: 14, lines: 18, json: 14 }[editor], 1.6 + 0.56 * longest);
}

/** The text shown under an entry's name: its first cosmetic text field other than the name. */
export function blurbOf(sheet: Sheet, line: Line): string {
  const index = sheet.columns.findIndex(({ isCosmetic, editor, path }) => isCosmetic && editor === "text" && path[0] !== "name");
  const value = (line.now ?? line.old)?.cells[index];
  return value ? shown(value) : "";
}

export function Grid({ sheet, lines, chosen }: { sheet: Sheet; lines: Line[]; chosen: Signal<Set<string>> }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const top = useSignal(0);
  const order = useRef(columnOrder(sheet)).current;
  const first = Math.max(0, Math.min(top.value, lines.length - 1) - 6);
  const drawn = lines.slice(first, first + Math.ceil(innerHeight / rowHeight) + 12);
  const at = active.value?.table === sheet.key ? active.value : undefined;
  const stop = drawn.some(({ id }) => id === at?.id) ? at : { id: lines[top.value]?.id ?? drawn[0]?.id, index: order[0] };

  // Scroll the active cell into view, since the panel may have opened over it.
  useLayoutEffect(() => box.current?.querySelector(".cell.active, td input")?.scrollIntoView({ block: "nearest", inline: "nearest" }), [at]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (!at || !(event.target as Element).matches(".cell")) return;
    if (event.key === " ") return event.preventDefault(), choose([at.id], !chosen.value.has(at.id));
    const moves: Record<string, number[]> = { ArrowUp: [-1], ArrowDown: [1], PageUp: [-5], PageDown: [5], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const [down, right = 0] = moves[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const line = lines[lines.findIndex(({ id }) => id === at.id) + down];
    const index = order[order.indexOf(at.index) + right];
    if (!line || index === undefined) return;
    moveTo(cellAt(sheet, line, index));
  };
  const choose = (ids: string[], isOn: boolean) => {
    const next = new Set(chosen.value);
    for (const id of ids) next[isOn ? "add" : "delete"](id);
    chosen.value = next;
  };
  const columns = order.flatMap((index) => sheet.columns[index] ?? []);
  return (
    <div class="grid" ref={box} onKeyDown={onKeyDown} onScroll={({ currentTarget }) => (top.value = Math.floor(currentTarget.scrollTop / rowHeight))}>
      <table
        aria-label={sheet.label}
        aria-rowcount={lines.length + 1}
        style={{ width: `calc(var(--name-width) + ${columns.reduce((sum, column) => sum + widthOf(column), 0)}rem)` }}
      >
        <thead>
          <tr>
            <th scope="col" class="name">
              <label>
                <input
                  type="checkbox"
                  aria-label="Choose all of these"
                  checked={lines.every(({ id }) => chosen.value.has(id))}
                  onChange={({ currentTarget }) => choose(lines.map(({ id }) => id), currentTarget.checked)}
                />
                {sheet.label}
              </label>
            </th>
            {columns.map((column) => (
              <th scope="col" class={column.editor} style={{ width: `${widthOf(column)}rem` }}>
                {column.group && <small>{column.group}</small>}
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden="true" style={{ height: `${first * rowHeight}px` }} />
          {drawn.map((line, offset) => (
            <tr key={line.id} aria-rowindex={first + offset + 2} class="line">
              <th scope="row" class="name">
                <label>
                  <input
                    type="checkbox"
                    tabIndex={-1}
                    aria-label={`Choose ${line.name}`}
                    checked={chosen.value.has(line.id)}
                    onChange={({ currentTarget }) => choose([line.id], currentTarget.checked)}
                  />
                  <span>
                    <strong>
                      {line.name} {(!line.old || !line.now) && <mark>{line.now ? "new" : "removed"}</mark>}
                    </strong>
                    <small>{blurbOf(sheet, line)}</small>
                  </span>
                </label>
              </th>
              {order.map((index) => (
                <td class={sheet.columns[index]?.editor}>
                  <CellView cell={cellAt(sheet, line, index)} isTabStop={stop?.id === line.id && stop.index === index} />
                </td>
              ))}
            </tr>
          ))}
          <tr aria-hidden="true" style={{ height: `${(lines.length - first - drawn.length) * rowHeight}px` }} />
        </tbody>
      </table>
    </div>
  );
}
