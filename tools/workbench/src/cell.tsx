// One cell: its value, the control that changes it, and the panel that explains it.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type Cell, afterEdits, asNumber, problemsOf, fullLabel, isChanged, isLocked, oldValueOf, setCells, shown, valueOf } from "./cells.js";
import { Problems } from "./problems.js";
import type { Json } from "./model.js";
import { attempt } from "./notices.js";
import { Button, Icon } from "./parts.js";
import { text } from "./state.js";
import { step } from "./text.js";

/** The cell that the panel is about. */
export const active = signal<{ table: string; id: string; index: number; isEditing: boolean } | undefined>(undefined);

export function activate({ table, line, index }: Cell, isEditing: boolean): void {
  active.value = { table: table.key, id: line.id, index, isEditing };
}

let isFocusDue = false;

/** Activates a cell, which takes the focus as soon as it is drawn. */
export function moveTo(cell: Cell): void {
  isFocusDue = true;
  activate(cell, false);
}

function takeFocus(button: HTMLElement | null): void {
  if (!button || !isFocusDue) return;
  isFocusDue = false;
  button.focus();
}

function isActive({ table, line, index }: Cell): boolean {
  return active.value?.table === table.key && active.value.id === line.id && active.value.index === index;
}

/** Texts and lists need more room than a cell has, so they are edited in the panel. */
const fitsInCell = ({ column }: Cell) => column.editor === "number" || column.editor === "choice";
const nameOf = ({ column, line }: Cell) => `${fullLabel(column)}${line.name && ` of ${line.name}`}`;

function typedForm({ column }: Cell, value: Json): string {
  if (value === null) return "";
  if (column.editor === "lines") return (value as string[]).join("\n");
  return column.editor === "json" ? JSON.stringify(value) : String(value);
}

/** The value that the typed text means. Undefined while the text is incomplete, such as "+1" on the way to "+10%". */
function meant({ column }: Cell, typed: string, isFinal: boolean): Json | undefined {
  if (column.editor === "choice") return column.choices.find((choice) => String(choice) === typed);
  if (column.editor === "lines") return typed.split("\n").filter((line) => line.trim());
  if (column.editor === "number") return /^-?\d+(\.\d+)?$/.test(typed) || (isFinal && typed) ? asNumber(typed) : undefined;
  if (column.editor === "text") return typed || undefined;
  return isFinal && typed ? (JSON.parse(typed) as Json) : undefined;
}

/** A cell's input. It updates the draft on every keystroke, and one undo reverts the whole visit. */
function Control({ cell }: { cell: Cell }): JSX.Element {
  const element = useRef<HTMLInputElement & HTMLTextAreaElement & HTMLSelectElement>(null);
  const visit = useRef({ start: text.peek(), written: typedForm(cell, valueOf(cell)), isOver: false }).current;
  useLayoutEffect(() => {
    if (!element.current) return;
    element.current.value = visit.written;
    element.current.focus();
    if (cell.column.editor === "number") element.current.select();
  }, []);

  const takeBack = () => afterEdits(() => text.value !== visit.start && step("undo"));
  const write = (isFinal: boolean) =>
    attempt(async () => {
      const typed = element.current?.value ?? visit.written;
      if (typed === visit.written || visit.isOver) return;
      const value = meant(cell, typed, isFinal);
      if (value === undefined && !(isFinal && typed === "")) return;
      visit.written = typed;
      // Typing "-10%" has already written -10. Undo that, so that the percentage applies to the original value.
      if (typeof value === "string" && /^[+*-]=/.test(value) && cell.column.editor === "number")
        void takeBack();
      await setCells([cell], value, visit.start);
    });
  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === "Escape") void takeBack();
    else if (event.key === "Enter" && cell.column.editor !== "lines") void write(true);
    else return;
    event.preventDefault();
    visit.isOver = true;
    moveTo(cell);
  };
  const onBlur = () => {
    void write(true);
    visit.isOver = true;
    // Wait, so that the layout does not shift under the click that took the focus.
    setTimeout(() => element.current && visit.isOver && activate(cell, false), 200);
  };
  const props = {
    ref: element,
    "aria-label": nameOf(cell),
    "aria-describedby": "cell-help",
    onInput: () => write(false),
    onFocus: () => (visit.isOver = false),
    onKeyDown,
    onBlur,
  };
  if (cell.column.editor === "number") return <input {...props} autocomplete="off" enterkeyhint="done" />;
  if (cell.column.editor !== "choice") return <textarea {...props} rows={cell.column.editor === "lines" ? 5 : 2} />;
  return (
    <select {...props}>
      {oldValueOf(cell) === null && <option value="">not set</option>}
      {cell.column.choices.map((choice) => (
        <option value={String(choice)}>{shown(choice)}</option>
      ))}
    </select>
  );
}

export function CellView({ cell, isTabStop }: { cell: Cell; isTabStop: boolean }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => takeFocus(isActive(cell) ? button.current : null));
  if (isActive(cell) && active.value?.isEditing && fitsInCell(cell)) return <Control cell={cell} />;
  const [problem] = problemsOf(cell);
  const classes = ["cell", isActive(cell) && "active", isChanged(cell) && "changed", isLocked(cell) && "locked", problem?.severity];
  const was = isChanged(cell) ? `, was ${shown(oldValueOf(cell))}` : "";
  return (
    <button
      ref={button}
      type="button"
      class={classes.filter(Boolean).join(" ")}
      tabIndex={isTabStop ? 0 : -1}
      aria-label={`${nameOf(cell)}: ${shown(valueOf(cell))}${was}${problem ? `, with a fault` : ""}`}
      onFocus={() => !isActive(cell) && activate(cell, false)}
      onClick={() => activate(cell, !isLocked(cell))}
    >
      <span>
        {problem && <Icon name={problem.severity} />}
        {shown(valueOf(cell))}
      </span>
      {was && <small> was {shown(oldValueOf(cell))}</small>}
    </button>
  );
}

export function CellPanel({ cell }: { cell: Cell }): JSX.Element {
  const { column, line, index } = cell;
  const expects = line.now?.expects?.[index] ?? column.expects;
  const hints = { number: " Or type +10%.", lines: " Put each on its own line.", json: " Write it as JSON.", text: "", choice: "" };
  return (
    <aside class="inspector" aria-label="The chosen cell">
      <div class="row">
        <strong>{nameOf(cell)}</strong>
        {isChanged(cell) && (
          <Button act={() => setCells([cell]).then(() => moveTo(cell))}>
            Reset{fitsInCell(cell) && ` to ${shown(oldValueOf(cell))}`}
          </Button>
        )}
        <Button kind="quiet" icon="close" label="Close the panel" act={() => (active.value = undefined)} />
      </div>
      {!fitsInCell(cell) &&
        (active.value?.isEditing ? <Control key={JSON.stringify(active.value)} cell={cell} /> : <p>{shown(valueOf(cell))}</p>)}
      {!fitsInCell(cell) && isChanged(cell) && <p class="soft">It was: {shown(oldValueOf(cell))}</p>}
      <p class="soft" id="cell-help">
        {column.help} {isLocked(cell) ? "A mod cannot set it for this entry." : `It takes ${expects}.${hints[column.editor]}`}
      </p>
      <Problems problems={problemsOf(cell)} />
    </aside>
  );
}
