// A table that draws only the rows in view, so that it stays smooth at any length.
import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { CellView, type Spot, active, isActive, moveTo, useFocusWhenDue } from "./cell.js";
import { type Line, type Sheet, blurbOf, cellAt } from "./cells.js";
import { openForm } from "./form.js";
import type { Column } from "./model.js";
import { Icon } from "./parts.js";
import { Picture } from "./pictures.js";
import { draftSignal, entry, problemsWithin, worstOf } from "./state.js";

const rowHeight = 60; // As in style.css.

/** Where each table was scrolled to. */
const scrolled = draftSignal<Record<string, [number, number]>>({});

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
function widthOf({ control, label, group }: Column): number {
  const longest = Math.max(label.length / 2 + 2, group.length, ...label.split(" ").map((word) => word.length));
  return Math.max(control === "number" ? 5.5 : control === "choice" ? 8 : control === "list" ? 18 : 14, 1.6 + 0.64 * longest);
}

const alignmentOf = (column?: Column) => (column?.control === "number" ? "number" : undefined);

function Name({ sheet, line, isTabStop }: { sheet: Sheet; line: Line; isTabStop: boolean }): JSX.Element {
  const spot = { table: sheet.key, id: line.id, index: -1 };
  const path = [sheet.key, line.id];
  const severity = worstOf(problemsWithin(path));
  const status = !line.old ? "new" : !line.now ? "removed" : line.old !== line.now ? "changed" : "";
  const file = (line.now ?? line.old)?.cells[sheet.columns.findIndex(({ control }) => control === "file")];
  return (
    <button
      ref={useFocusWhenDue(spot)}
      type="button"
      class={`cell opener ${entry.value?.[0] === sheet.key && entry.value[1] === line.id ? "open" : ""}`}
      tabIndex={isTabStop ? 0 : -1}
      onFocus={() => !isActive(spot) && (active.value = spot)}
      onClick={() => openForm(path)}
    >
      {typeof file === "string" && <Picture path={file} />}
      <span>
        <strong>
          {severity && <Icon name={severity} />}
          {line.name}
          {severity && <span class="hidden">with a fault</span>}
        </strong>
        <small>
          {status && <mark>{status}</mark>} {blurbOf(sheet, line)}
        </small>
      </span>
    </button>
  );
}

interface GridProps {
  sheet: Sheet;
  lines: Line[];
  chosen: Signal<Set<string>>;
  /** Otherwise it is a list of names. */
  hasColumns: boolean;
}

export function Grid({ sheet, lines, chosen, hasColumns }: GridProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [left = 0, start = 0] = scrolled.peek()[sheet.key] ?? [];
  const top = useSignal(Math.floor(start / rowHeight));
  const order = useMemo(() => (hasColumns ? columnOrder(sheet) : []), [hasColumns, sheet.columns]);
  const first = Math.max(0, Math.min(top.value, lines.length - 1) - 6);
  const drawn = lines.slice(first, first + Math.ceil(innerHeight / rowHeight) + 12);
  const at = active.value?.table === sheet.key ? active.value : undefined;
  const isDrawn = drawn.some(({ id }) => id === at?.id) && (hasColumns || at?.index === -1);
  const stop = isDrawn ? at : { id: lines[top.value]?.id ?? drawn[0]?.id, index: order[0] ?? -1 };
  useLayoutEffect(() => box.current?.scrollTo(left, start), []);

  const sideways = (from: Spot, columns: number): Spot => ({ ...from, index: [-1, ...order][order.indexOf(from.index) + 1 + columns] ?? from.index });
  const onKeyDown = (event: KeyboardEvent) => {
    if (!at || !(event.target as Element).matches(".cell")) return;
    if (event.key === " ") return event.preventDefault(), choose([at.id], !chosen.value.has(at.id));
    const moves: Record<string, number[]> = { ArrowUp: [-1], ArrowDown: [1], PageUp: [-5], PageDown: [5], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const [down, right = 0] = moves[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const line = lines[lines.findIndex(({ id }) => id === at.id) + down];
    if (line) moveTo(sideways({ ...at, id: line.id }, right));
  };
  const onScroll = ({ currentTarget: { scrollLeft, scrollTop } }: { currentTarget: HTMLElement }) => {
    top.value = Math.floor(scrollTop / rowHeight);
    scrolled.value = { ...scrolled.value, [sheet.key]: [scrollLeft, scrollTop] };
  };
  const choose = (ids: string[], isOn: boolean) => {
    const next = new Set(chosen.value);
    for (const id of ids) next[isOn ? "add" : "delete"](id);
    chosen.value = next;
  };
  const columns = order.flatMap((index) => sheet.columns[index] ?? []);
  return (
    <div class={hasColumns ? "grid" : "grid names"} ref={box} onKeyDown={onKeyDown} onScroll={onScroll}>
      <table
        aria-label={sheet.label}
        aria-rowcount={lines.length + 1}
        style={{ width: `calc(var(--name-width) + ${columns.reduce((sum, column) => sum + widthOf(column), 0)}rem)` }}
      >
        <thead>
          <tr>
            <th scope="col" class="name">
              <div>
                <label>
                  <input
                    type="checkbox"
                    aria-label="Choose all of these"
                    checked={lines.length > 0 && lines.every(({ id }) => chosen.value.has(id))}
                    onChange={({ currentTarget }) => choose(lines.map(({ id }) => id), currentTarget.checked)}
                  />
                </label>
                {sheet.label}
              </div>
            </th>
            {columns.map((column) => (
              <th scope="col" class={alignmentOf(column)} style={{ width: `${widthOf(column)}rem` }}>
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
                <div>
                  <label>
                    <input
                      type="checkbox"
                      tabIndex={-1}
                      aria-label={`Choose ${line.name}`}
                      checked={chosen.value.has(line.id)}
                      onChange={({ currentTarget }) => choose([line.id], currentTarget.checked)}
                    />
                  </label>
                  <Name sheet={sheet} line={line} isTabStop={stop?.id === line.id && stop.index === -1} />
                </div>
              </th>
              {order.map((index) => (
                <td class={alignmentOf(sheet.columns[index])}>
                  <CellView cell={cellAt(sheet, line, index)} isTabStop={stop?.id === line.id && stop.index === index} sideways={sideways} />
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
