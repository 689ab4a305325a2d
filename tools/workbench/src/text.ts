// The text editor. It shows one of the draft's files, and leaves undoing to the work's own history.
import { type CompletionContext, type CompletionResult, acceptCompletion, autocompletion, closeCompletion, selectedCompletion } from "@codemirror/autocomplete";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec, type Text } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { computed, effect } from "@preact/signals";
import { basicSetup } from "codemirror";

import { call } from "./compiler.js";
import { isEditable, isMainFile, step, textOf, withText } from "./editing.js";
import type { CompletionList, Diagnostic, Hover, Place, Position } from "./model.js";
import { draftSignal, isInDraft, isReviewed, review, stack } from "./state.js";
import { change, endStep, visit } from "./work.js";

/** It stands for the first file in either syntax. */
export const mainFile = "draft/mod.yaml";
export const openFile = draftSignal(mainFile);

const asOpenFile = (file: string | null) => (isMainFile(file ?? "") ? mainFile : (file ?? ""));
/** Marks a change that came from the work, and so need not go back there. */
const fromWork = Annotation.define<true>();

/** The worker knows the first file's name. */
const cursorAt = (doc: Text, offset: number) => ({ ...stack(), ...(openFile.value !== mainFile && { file: openFile.value }), position: positionAt(doc, offset) });

function positionAt(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

function offsetAt(doc: Text, { line, character }: Position): number {
  return doc.line(line + 1).from + character;
}

/** The compiler counts columns in code points, and the editor in UTF-16 code units. */
function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const offset = (number: number | null, column: number | null) => {
    const line = doc.line(Math.min(number ?? 1, doc.lines));
    const count = (column ?? 1) - 1;
    return line.from + [...line.text.slice(0, 2 * count)].slice(0, count).join("").length;
  };
  return { from: offset(place.line, place.column), to: offset(place.endLine, place.endColumn) };
}

async function complete({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  if (!explicit && !/[\p{L}\p{N}$"[{<]/u.test(state.sliceDoc(pos - 1, pos))) return null;
  const result = await call<{ completions: CompletionList }>("complete", cursorAt(state.doc, pos));
  const range = result.ok && result.completions.items[0]?.textEdit.range;
  if (!result.ok || !range) return null;
  return {
    from: offsetAt(state.doc, range.start),
    to: offsetAt(state.doc, range.end),
    options: result.completions.items.map(({ label, detail, documentation, textEdit }) => ({
      label,
      detail,
      info: documentation,
      apply: textEdit.newText,
    })),
  };
}

async function explain({ state: { doc } }: EditorView, offset: number): Promise<Tooltip | null> {
  const result = await call<{ hover: Hover | null }>("hover", cursorAt(doc, offset));
  if (!result.ok || !result.hover) return null;
  const { range, contents } = result.hover;
  const dom = Object.assign(document.createElement("div"), { className: "hover", textContent: contents.value });
  return { pos: offsetAt(doc, range.start), end: offsetAt(doc, range.end), create: () => ({ dom }) };
}

/** Enter takes a suggestion only while it would add something. After a key, it indents the line for what stands inside. */
function onEnter(view: EditorView): boolean {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const before = line.text.slice(0, head - line.from);
  const suggestion = selectedCompletion(state);
  if (suggestion && !before.endsWith(suggestion.label)) return acceptCompletion(view);
  closeCompletion(view);
  const [, indent, blanks = ""] = /^([\s-]*)[^#{[]*:(\s*)$/.exec(before) ?? [];
  if (indent === undefined || !empty || head < line.to) return false;
  const insert = `\n${" ".repeat(indent.length + 2)}`;
  const from = head - blanks.length;
  view.dispatch({ changes: { from, to: head, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true, userEvent: "input" });
  return true;
}

const stepping = (direction: "undo" | "redo") => () => (void step(direction), true);

let pause: ReturnType<typeof setTimeout> | undefined;

/** A run of typing is one step to undo, up to a pause. */
function publish(state: EditorState): void {
  change(withText(openFile.value, state.doc.toString()), `typing in ${openFile.value}`);
  clearTimeout(pause);
  pause = setTimeout(() => editor.hasFocus && !editor.composing && endStep(), 700);
}

const extensions = [
  Prec.highest([
    keymap.of([
      { key: "Enter", run: onEnter },
      { key: "Tab", run: acceptCompletion },
      { key: "Mod-z", run: stepping("undo"), shift: stepping("redo") },
      { key: "Mod-y", run: stepping("redo") },
    ]),
    EditorView.domEventHandlers({
      beforeinput: ({ inputType }) => inputType.startsWith("history") && stepping(inputType === "historyUndo" ? "undo" : "redo")(),
      blur: endStep,
    }),
  ]),
  basicSetup,
  yaml(), // JSON is YAML too, as far as colours go.
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--accent)" },
      { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
    ]),
  ),
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(explain),
  lintGutter(),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "The mod's text", tabindex: "0" }),
  EditorView.updateListener.of(({ docChanged, transactions, state }) => docChanged && !transactions.some((each) => each.annotation(fromWork)) && publish(state)),
];

export const editor = new EditorView({ extensions });

/** Changes only the part that differs, so that the cursor and the scrolling stay. */
function showText(next: string): void {
  const old = editor.state.doc.toString();
  if (old === next) return;
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) ++start;
  while (start + end < shorter && old.at(-1 - end) === next.at(-1 - end)) ++end;
  const insert = next.slice(start, next.length - end);
  editor.dispatch({ changes: { from: start, to: old.length - end, insert }, annotations: fromWork.of(true) });
}

export function canFix({ fix, file }: Diagnostic): boolean {
  return fix?.every((edit) => isInDraft(edit) && edit.file === file && isEditable(file ?? "")) ?? false;
}

export function applyFix(problem: Diagnostic): void {
  if (!isReviewed() || !review.value.diagnostics.includes(problem)) return; // The fix is for an older text.
  const file = asOpenFile(problem.file);
  const state = EditorState.create({ doc: textOf(file) });
  const changes = problem.fix?.map((edit) => ({ ...rangeOf(state.doc, edit), insert: edit.text }));
  change(withText(file, state.update({ changes }).newDoc.toString()));
}

export function select(place: Place): void {
  openFile.value = asOpenFile(place.file);
  const { from, to } = rangeOf(editor.state.doc, place);
  editor.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  editor.focus();
}

const shownText = computed(() => textOf(openFile.value));
let shownFile = "";

effect(() => {
  const file = `${visit.value} ${openFile.value}`;
  if (file === shownFile) showText(shownText.value);
  else editor.setState(EditorState.create({ doc: shownText.value, extensions }));
  shownFile = file;
});

effect(() => {
  if (!isEditable(openFile.value)) openFile.value = mainFile;
});

effect(() => {
  const { of, diagnostics } = review.value;
  if (!of || textOf(openFile.value, of) !== shownText.peek()) return;
  const marks = diagnostics.filter(({ file }) => asOpenFile(file) === openFile.value).map((problem) => ({
    // Only the first line is marked, since a longer mark would hide the marks inside it.
    ...rangeOf(editor.state.doc, problem.endLine === problem.line ? problem : { ...problem, endLine: problem.line, endColumn: 200 }),
    severity: problem.severity,
    message: problem.message,
    actions: canFix(problem) ? [{ name: "Fix", apply: () => applyFix(problem) }] : [],
  }));
  editor.dispatch(setDiagnostics(editor.state, marks));
});
