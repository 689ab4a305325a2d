// The text editor. It holds the draft and its history even while the tables are shown.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect, signal } from "@preact/signals";
import { basicSetup } from "codemirror";

import { call } from "./compiler.js";
import type { CompletionList, Diagnostic, Hover, Place, Position } from "./model.js";
import { draftFile, isInDraft, review, stack, text } from "./state.js";

export const history = signal({ canUndo: false, canRedo: false });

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
  const cursor = { file: draftFile, position: positionAt(state.doc, pos) };
  const result = await call<{ completions: CompletionList }>("complete", { ...stack(), ...cursor });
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
  const cursor = { file: draftFile, position: positionAt(doc, offset) };
  const result = await call<{ hover: Hover | null }>("hover", { ...stack(), ...cursor });
  if (!result.ok || !result.hover) return null;
  const { range, contents } = result.hover;
  const dom = Object.assign(document.createElement("div"), { className: "hover", textContent: contents.value });
  return { pos: offsetAt(doc, range.start), end: offsetAt(doc, range.end), create: () => ({ dom }) };
}

function publish(state: EditorState): void {
  text.value = state.doc.toString();
  history.value = { canUndo: undoDepth(state) > 0, canRedo: redoDepth(state) > 0 };
}

const extensions = [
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
  EditorView.updateListener.of((update) => update.docChanged && publish(update.state)),
];

export const editor = new EditorView({ extensions });

/** Replaces the text and clears the undo history. */
export function loadText(doc: string): void {
  editor.setState(EditorState.create({ doc, extensions }));
  publish(editor.state);
}

/** Replaces the text. With `continues`, this change and the previous one are undone together. */
export function changeText(next: string, continues = false): void {
  const old = text.value;
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) ++start;
  while (start + end < shorter && old.at(-1 - end) === next.at(-1 - end)) ++end;
  if (old === next) return;
  editor.dispatch({
    changes: { from: start, to: old.length - end, insert: next.slice(start, next.length - end) },
    ...(continues ? { userEvent: "input.type.compose" } : { annotations: isolateHistory.of("before") }),
  });
}

export function canFix(problem: Diagnostic): boolean {
  return problem.fix?.every(isInDraft) ?? false;
}

export function applyFix(problem: Diagnostic): void {
  if (review.value.text !== text.value || !review.value.diagnostics.includes(problem)) return; // The fix is for an older text.
  const changes = problem.fix?.map((edit) => ({ ...rangeOf(editor.state.doc, edit), insert: edit.text }));
  editor.dispatch({ changes, annotations: isolateHistory.of("full") });
}

export function select(place: Place): void {
  const { from, to } = rangeOf(editor.state.doc, place);
  editor.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  editor.focus();
}

export function step(direction: "undo" | "redo"): void {
  (direction === "undo" ? undo : redo)(editor);
}

effect(() => {
  if (review.value.text !== text.peek()) return;
  const marks = review.value.diagnostics.filter(isInDraft).map((problem) => ({
    // Only the first line is marked, since a longer mark would hide the marks inside it.
    ...rangeOf(editor.state.doc, problem.endLine === problem.line ? problem : { ...problem, endLine: problem.line, endColumn: 200 }),
    severity: problem.severity,
    message: problem.message,
    actions: canFix(problem) ? [{ name: "Fix", apply: () => applyFix(problem) }] : [],
  }));
  editor.dispatch(setDiagnostics(editor.state, marks));
});
