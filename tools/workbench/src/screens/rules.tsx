import { type Signal, signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { CellPanel, CellView, active } from "../cell.js";
import { type Line, type Sheet, asNumber, cellAt, fullLabel, isChanged, isLocked, setCells, sheets, valueOf } from "../cells.js";
import { Grid, blurbOf } from "../grid.js";
import { attempt, counted } from "../notices.js";
import { Button } from "../parts.js";
import { rules } from "../state.js";

const query = signal("");
const openKey = signal<string | undefined>(undefined);

function ManyAtOnce({ sheet, lines, chosen }: { sheet: Sheet; lines: Line[]; chosen: Signal<Set<string>> }): JSX.Element {
  const numbers = sheet.columns.flatMap((column, index) => (column.editor === "number" && !column.isFixed ? [{ column, index }] : []));
  const index = useSignal(numbers[0]?.index ?? 0);
  const typed = useSignal("");
  const apply = (event: Event) => {
    event.preventDefault();
    const cells = lines.map((line) => cellAt(sheet, line, index.value)).filter((cell) => !isLocked(cell) && valueOf(cell) !== null);
    void attempt(() => setCells(cells, asNumber(typed.value)));
  };
  const changed = () => lines.flatMap((line) => sheet.columns.map((_, each) => cellAt(sheet, line, each))).filter(isChanged);
  return (
    <form class="many row" onSubmit={apply}>
      <strong>{counted(lines.length, "entry", "entries")}</strong>
      {numbers.length > 0 && (
        <>
          <select aria-label="Field to change" value={index.value} onChange={({ currentTarget }) => (index.value = Number(currentTarget.value))}>
            {numbers.map((each) => (
              <option value={each.index}>{fullLabel(each.column)}</option>
            ))}
          </select>
          <input aria-label="New value or change" placeholder="+10%" required value={typed.value} onInput={({ currentTarget }) => (typed.value = currentTarget.value)} />
          <button class="button primary">Apply</button>
        </>
      )}
      <Button act={() => setCells(changed())}>Reset these</Button>
      <Button kind="quiet" icon="close" label="Choose none" act={() => (chosen.value = new Set())} />
    </form>
  );
}

function Entries({ sheet, lines }: { sheet: Sheet; lines: Line[] }): JSX.Element {
  const chosen = useSignal(new Set<string>());
  const picked = chosen.value.size > 0 ? lines.filter(({ id }) => chosen.value.has(id)) : [];
  return (
    <>
      <Grid sheet={sheet} lines={lines} chosen={chosen} />
      {picked.length > 0 && <ManyAtOnce sheet={sheet} lines={picked} chosen={chosen} />}
    </>
  );
}

/** Shows the fields outside any collection as a list. */
function General({ sheet, line }: { sheet: Sheet; line: Line }): JSX.Element {
  return (
    <dl class="general">
      {sheet.columns.map((column, index) => (
        <div>
          <dt>
            <strong>{fullLabel(column)}</strong>
            <small>{column.help}</small>
          </dt>
          <dd>
            <CellView cell={cellAt(sheet, line, index)} isTabStop />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function RulesScreen(): JSX.Element {
  const word = query.value.trim().toLowerCase();
  const fits = (sheet: Sheet, line: Line) =>
    line.id === active.peek()?.id || `${line.name}\n${line.id}\n${line.old?.name}\n${blurbOf(sheet, line)}`.toLowerCase().includes(word);
  const found = sheets.value
    .map((sheet) => ({ sheet, lines: word ? sheet.lines.filter((line) => sheet.key && fits(sheet, line)) : sheet.lines }))
    .filter(({ lines }) => lines.length > 0);
  const open = found.find(({ sheet }) => sheet.key === openKey.value) ?? found[0];
  const at = active.value;
  const line = at?.table === open?.sheet.key ? open?.lines.find(({ id }) => id === at?.id) : undefined;
  const search = (typed: string) => ((query.value = typed), (active.value = undefined));
  return (
    <div class="fill">
      <h2 class="hidden">Rules</h2>
      <div class="finder">
        <input type="search" aria-label="Search every entry" placeholder="Search every entry" value={query.value} onInput={({ currentTarget }) => search(currentTarget.value)} />
        <div class="chips" role="group" aria-label="Sections">
          {found.map(({ sheet, lines }) => (
            <button type="button" aria-pressed={sheet === open?.sheet} onClick={() => (openKey.value = sheet.key)}>
              {sheet.label} {sheet.key && <small>{lines.length.toLocaleString("en")}</small>}
            </button>
          ))}
        </div>
      </div>
      {!open?.lines[0] ? (
        <p class="empty">{word ? `No entry has “${query.value}” in its name or description.` : "This game has no entries."}</p>
      ) : open.sheet.key ? (
        <Entries key={`${rules.value?.game} ${open.sheet.key} ${open.sheet.columns.length}`} {...open} />
      ) : (
        <General sheet={open.sheet} line={open.lines[0]} />
      )}
      {open && line && at && at.index < open.sheet.columns.length && <CellPanel cell={cellAt(open.sheet, line, at.index)} />}
    </div>
  );
}
