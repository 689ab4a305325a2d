// One cell: its value, the control that changes it, and the panel that explains it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type Cell, fullLabel, isChanged, isLocked, oldValueOf, pathOf, shown, shownCell, valueOf } from "./cells.js";
import { act, refusedAt, typedAt } from "./editing.js";
import { openForm } from "./form.js";
import { Input, Reason, Select, asChoices } from "./inputs.js";
import { Button, Icon } from "./parts.js";
import { Problems } from "./problems.js";
import { draftSignal, problemsWithin, worstOf } from "./state.js";

/** A cell of the table. The index -1 is the entry's name. */
export interface Spot {
  table: string;
  id: string;
  index: number;
}

/** The cell that the panel is about. */
export const active = draftSignal<(Spot & { isEditing?: boolean }) | undefined>(undefined);

const spotOf = ({ table, line, index }: Cell): Spot => ({ table: table.key, id: line.id, index });
export const isActive = ({ table, id, index }: Spot): boolean => active.value?.table === table && active.value.id === id && active.value.index === index;

let isFocusDue = false;

/** Activates a cell, which takes the focus as soon as it is drawn. */
export function moveTo({ table, id, index }: Spot): void {
  isFocusDue = true;
  active.value = { table, id, index };
}

/** Returns a reference for the button of a cell. */
export function useFocusWhenDue(spot: Spot): { current: HTMLButtonElement | null } {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!isFocusDue || !button.current || !isActive(spot)) return;
    isFocusDue = false;
    button.current.focus();
  });
  return button;
}

/** All other values need more room than a cell has, so they are edited in the form. */
const fitsInCell = ({ column }: Cell) => column.control === "number" || column.control === "choice";
const nameOf = ({ column, line }: Cell) => `${fullLabel(column)} of ${line.name}`;

function CellControl({ cell, sideways }: Pick<CellProps, "cell" | "sideways">): JSX.Element {
  const element = useRef<HTMLInputElement & HTMLSelectElement>(null);
  const path = pathOf(cell);
  useLayoutEffect(() => {
    element.current?.focus({ preventScroll: true });
    if (cell.column.control === "number" && !typedAt(path)) element.current?.select();
  }, []);
  const onEnd = (key: string, isBackwards: boolean) => {
    if (key) moveTo(key === "Tab" ? sideways(spotOf(cell), isBackwards ? -1 : 1) : spotOf(cell));
    else if (isActive(spotOf(cell)) && active.value?.isEditing) active.value = spotOf(cell);
  };
  const props = { path, text: String(valueOf(cell) ?? ""), label: nameOf(cell), element, onEnd };
  return cell.column.control === "number" ? <Input {...props} /> : <Select {...props} choices={asChoices(cell.column.choices)} />;
}

interface CellProps {
  cell: Cell;
  isTabStop: boolean;
  /** The cell that many columns further on. */
  sideways: (from: Spot, columns: number) => Spot;
}

export function CellView({ cell, isTabStop, sideways }: CellProps): JSX.Element {
  const spot = spotOf(cell);
  const button = useFocusWhenDue(spot);
  if (isActive(spot) && active.value?.isEditing) return <CellControl cell={cell} sideways={sideways} />;
  const path = pathOf(cell);
  const typed = typedAt(path);
  const severity = typed?.problem ? "error" : worstOf(problemsWithin(path));
  const text = typed?.text ?? (severity && refusedAt(path)) ?? shownCell(cell);
  const note = typed?.problem ? "refused" : isChanged(cell) ? `was ${shown(oldValueOf(cell))}` : "";
  const classes = ["cell", isActive(spot) && "active", isChanged(cell) && "changed", isLocked(cell) && "locked", severity];
  const edit = () => {
    active.value = { ...spot, isEditing: fitsInCell(cell) && !isLocked(cell) };
    if (!fitsInCell(cell)) openForm([spot.table, spot.id], path);
  };
  return (
    <button
      ref={button}
      type="button"
      class={classes.filter(Boolean).join(" ")}
      tabIndex={isTabStop ? 0 : -1}
      title={typed?.problem}
      aria-label={`${nameOf(cell)}: ${text}${note && `, ${note}`}${severity && !typed ? ", with a fault" : ""}`}
      onFocus={() => !isActive(spot) && (active.value = spot)}
      onClick={edit}
    >
      <span>
        {severity && <Icon name={severity} />}
        {text}
      </span>
      {note && <small> {note}</small>}
    </button>
  );
}

/** It has one height whatever it shows, so that the table never moves under a click. */
export function CellPanel({ cell }: { cell?: Cell }): JSX.Element {
  if (!cell) {
    return (
      <aside class="inspector" aria-label="The chosen cell">
        <p class="soft">Choose a value to change it, or a name to open the whole entry.</p>
      </aside>
    );
  }
  const { column, line, index } = cell;
  const path = pathOf(cell);
  const problems = problemsWithin(path);
  const expects = `It takes ${line.now?.expects?.[index] ?? column.expects}.${column.control === "number" ? " Or type a change: +10%, *2." : ""}`;
  return (
    <aside class="inspector" aria-label="The chosen cell" tabIndex={0}>
      <div class="row">
        <strong>{nameOf(cell)}</strong>
        {line.now && (isChanged(cell) || problems.length > 0) && (
          <Button act={() => act("reset", path).then(() => moveTo(spotOf(cell)))}>Reset{fitsInCell(cell) && line.old && ` to ${shown(oldValueOf(cell))}`}</Button>
        )}
      </div>
      <Reason path={path} />
      <Problems problems={problems} />
      <p class="soft">
        {column.help} {isLocked(cell) ? "A mod cannot set it for this entry." : expects}
      </p>
    </aside>
  );
}
