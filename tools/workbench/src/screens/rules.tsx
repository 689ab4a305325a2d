import { type Signal, signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { CellPanel, active } from "../cell.js";
import { type Line, type Sheet, blurbOf, cellAt, fullLabel, isLocked, pathOf, sheets, shown } from "../cells.js";
import { sentence } from "../compiler.js";
import { actOnMany } from "../editing.js";
import { FormPanel, NewEntry, openForm, openSection } from "../form.js";
import { Grid } from "../grid.js";
import { attempt, counted } from "../notices.js";
import { Button } from "../parts.js";
import { draftSignal, entry, errors, keyOf, language, review, rules } from "../state.js";

const query = draftSignal("");
/** The ticked entries of each section. */
const ticks = draftSignal<Record<string, Signal<Set<string>>>>({});
/** A phone has room for little more than the names. */
const hasColumns = signal(!matchMedia("(max-width: 760px)").matches);

function ticksOf(key: string): Signal<Set<string>> {
  if (!Object.hasOwn(ticks.peek(), key)) ticks.value = { ...ticks.peek(), [key]: signal(new Set()) };
  return ticks.peek()[key] as Signal<Set<string>>;
}

function ManyAtOnce({ sheet, lines, chosen }: { sheet: Sheet; lines: Line[]; chosen: Signal<Set<string>> }): JSX.Element {
  const numbers = sheet.columns.flatMap((column, index) => (column.control === "number" && !column.isFixed ? [{ column, index }] : []));
  const index = useSignal(numbers.find((each) => each.index === active.peek()?.index)?.index ?? numbers[0]?.index ?? 0);
  const typed = useSignal("");
  const apply = (event: Event) => {
    event.preventDefault();
    const cells = lines.map((line) => cellAt(sheet, line, index.value)).filter((cell) => !isLocked(cell));
    void attempt(() => actOnMany("set", cells.map(pathOf), typed.value));
  };
  const touched = lines.filter(({ old, now }) => old && old !== now).map(({ id }) => [sheet.key, id]);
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
      <Button disabled={touched.length === 0} act={() => actOnMany("reset", touched)}>
        Reset these
      </Button>
      <Button kind="quiet" icon="close" label="Choose none" act={() => (chosen.value = new Set())} />
    </form>
  );
}

function Entries({ sheet, lines }: { sheet: Sheet; lines: Line[] }): JSX.Element {
  const chosen = ticksOf(sheet.key);
  const picked = chosen.value.size > 0 ? lines.filter(({ id }) => chosen.value.has(id)) : [];
  const at = active.value;
  const line = at?.table === sheet.key && sheet.columns[at.index] ? lines.find(({ id }) => id === at.id) : undefined;
  return (
    <div class="entries">
      <Grid sheet={sheet} lines={lines} chosen={chosen} hasColumns={hasColumns.value} />
      {picked.length > 0 && <ManyAtOnce sheet={sheet} lines={picked} chosen={chosen} />}
      {hasColumns.value && <CellPanel cell={at && line && cellAt(sheet, line, at.index)} />}
    </div>
  );
}

function nameOfLanguage(tag: string): string {
  try {
    return new Intl.DisplayNames([tag, "en"], { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag; // gettext has tags that browsers do not take.
  }
}

function LanguageChooser(): JSX.Element | null {
  const { languages = [] } = review.value;
  if (languages.length === 0) return null;
  return (
    <select aria-label="Language" value={language.value} onChange={({ currentTarget }) => (language.value = currentTarget.value)}>
      <option value="">Original</option>
      {languages.map((tag) => (
        <option value={tag}>{nameOfLanguage(tag)}</option>
      ))}
    </select>
  );
}

/** The entries whose name or description has the word. If there are none, any of an entry's texts counts. */
function sectionsWith(word: string): { sheet: Sheet; lines: Line[] }[] {
  if (!word) return sheets.value.map((sheet) => ({ sheet, lines: sheet.lines })).filter(({ sheet, lines }) => lines.length > 0 || sheet.canAdd);
  const byName = (sheet: Sheet, line: Line) => `${line.name}\n${line.id}\n${line.old?.name ?? ""}\n${blurbOf(sheet, line)}`.toLowerCase().includes(word);
  const byText = (_: Sheet, { old, now }: Line) => shown((now ?? old)?.cells ?? null).toLowerCase().includes(word);
  const fits = sheets.value.some((sheet) => sheet.lines.some((line) => byName(sheet, line))) ? byName : byText;
  // An entry stays while it is being edited, whatever its name becomes.
  const inUse = [active.peek()?.id, entry.value?.[1]];
  return sheets.value
    .map((sheet) => ({ sheet, lines: sheet.lines.filter((line) => inUse.includes(line.id) || fits(sheet, line)) }))
    .filter(({ lines }) => lines.length > 0);
}

export function RulesScreen(): JSX.Element {
  const isAdding = useSignal(false);
  if (!rules.value) {
    const [error] = errors.value;
    return <p class="empty">{error ? `The game's rules cannot be read. ${sentence(error.message)}` : "Reading the rules…"}</p>;
  }
  const word = query.value.trim().toLowerCase();
  const found = sectionsWith(word);
  const isGeneral = entry.value?.length === 0;
  const open = isGeneral ? undefined : (found.find(({ sheet }) => sheet.key === openSection.value) ?? found[0]);
  const choose = (key?: string) => ((openSection.value = key), (entry.value = active.value = undefined), (isAdding.value = false));
  const search = (typed: string) => ((query.value = typed), choose(openSection.value));
  return (
    <div class={`fill rules ${entry.value?.length ? "with-form" : ""}`}>
      <h2 class="hidden">Rules</h2>
      <div class="finder">
        <div class="row">
          <input type="search" aria-label="Search every entry" placeholder="Search" value={query.value} onInput={({ currentTarget }) => search(currentTarget.value)} />
          <LanguageChooser />
          {open?.sheet.canAdd && <Button icon="add" label={`Add to ${open.sheet.label}`} act={() => (isAdding.value = true)} />}
          <button type="button" class="button toggle" aria-label="Show as a table" aria-pressed={hasColumns.value} onClick={() => (hasColumns.value = !hasColumns.value)}>
            Table
          </button>
        </div>
        <div class="chips" role="group" aria-label="Sections">
          {found.map(({ sheet, lines }) => (
            <button type="button" title={sheet.help || undefined} aria-pressed={sheet === open?.sheet} onClick={() => choose(sheet.key)}>
              {sheet.label} <small>{lines.length.toLocaleString("en")}</small>
            </button>
          ))}
          {rules.value.hasGeneral && !word && (
            <button type="button" aria-pressed={isGeneral} onClick={() => openForm([])}>
              General
            </button>
          )}
        </div>
      </div>
      {open && isAdding.value && <NewEntry collection={open.sheet.key} onEnd={() => (isAdding.value = false)} />}
      <div class="panes">
        {open && <Entries key={open.sheet.key} {...open} />}
        {!open && !isGeneral && <p class="empty">{word ? `No entry has “${query.value}” in it.` : "This game has no entries."}</p>}
        {entry.value && <FormPanel key={keyOf(entry.value)} path={entry.value} />}
      </div>
    </div>
  );
}
