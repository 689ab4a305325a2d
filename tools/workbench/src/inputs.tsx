// The controls that edit one value, in a cell or in a form.
import type { JSX, Ref } from "preact";

import { cancel, commit, refusedAt, type, typedAt } from "./editing.js";
import type { Action, Path } from "./model.js";
import { attempt } from "./notices.js";
import { Button, Icon } from "./parts.js";
import { keyOf } from "./state.js";

export const idOf = (kind: string, path: Path, action: Action = "set"): string => `${kind}-${action}-${encodeURIComponent(keyOf(path))}`;

interface InputProps {
  path: Path;
  /** The value that the rules have now. */
  text: string;
  label: string;
  action?: Action;
  placeholder?: string;
  /** A long text gets a box that grows with it. */
  isLong?: boolean;
  /** The id of a list of suggestions. */
  list?: string;
  element?: Ref<HTMLInputElement>;
  /** It is called with the key that ended the typing, or with "" if the focus left. */
  onEnd?: (key: string, isBackwards: boolean) => void;
}

/** Enter, Tab or a click elsewhere takes what was typed, and Escape cancels it. */
export function Input({ path, text, label, action = "set", placeholder, isLong, list, element, onEnd }: InputProps): JSX.Element {
  const typed = typedAt(path, action);
  const value = typed?.text ?? (action === "set" ? refusedAt(path) : undefined) ?? text;
  const take = () => void attempt(() => commit(path, action));
  const onKeyDown = (event: KeyboardEvent) => {
    // An input method uses Enter and Escape itself. Safari says so only by this key code.
    if (event.isComposing || event.keyCode === 229) return;
    const isEnter = event.key === "Enter" && !(isLong && event.shiftKey);
    if (event.key === "Escape") cancel(path, action);
    else if (isEnter || (event.key === "Tab" && onEnd)) take();
    else return;
    event.preventDefault();
    if (typed || onEnd) event.stopPropagation();
    onEnd?.(event.key, event.shiftKey);
  };
  const props = {
    id: idOf("input", path, action),
    "aria-label": label,
    "aria-invalid": !!typed?.problem,
    "aria-describedby": typed?.problem ? idOf("reason", path, action) : undefined,
    value,
    placeholder,
    autocomplete: "off",
    enterkeyhint: "done" as const,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => type(path, currentTarget.value, action),
    onKeyDown,
    // The focus stays here when the user only turns to another window, or scrolls the field out of sight.
    onBlur: ({ currentTarget }: { currentTarget: Element }) =>
      queueMicrotask(() => currentTarget.isConnected && document.activeElement !== currentTarget && (take(), onEnd?.("", false))),
  };
  const rows = value.split("\n").reduce((sum, line) => sum + Math.ceil((line.length + 1) / 34), 0);
  return isLong ? <textarea {...props} rows={Math.min(rows, 10)} /> : <input {...props} ref={element} list={list} />;
}

interface SelectProps extends Pick<InputProps, "path" | "text" | "label" | "action" | "onEnd"> {
  /** Each is a value, and what to show for it. */
  choices: (readonly [string, string])[];
  /** What to show for no value, if that can be chosen. */
  none?: string;
  element?: Ref<HTMLSelectElement>;
}

export const asChoices = (values: string[]): [string, string][] => values.map((value) => [value, value === "true" ? "yes" : value === "false" ? "no" : value]);

export function Select({ path, text, label, action = "set", choices, none, element, onEnd }: SelectProps): JSX.Element {
  const value = typedAt(path, action)?.text ?? text;
  const onKeyDown = (event: KeyboardEvent) => {
    if (!onEnd || !["Enter", "Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    onEnd(event.key, event.shiftKey);
  };
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    type(path, currentTarget.value, action);
    void attempt(() => commit(path, action));
  };
  return (
    <select id={idOf("input", path, action)} aria-label={label} ref={element} value={value} onChange={onChange} onKeyDown={onKeyDown} onBlur={() => onEnd?.("", false)}>
      {(none !== undefined || !value) && <option value="">{none ?? "not set"}</option>}
      {value && !choices.some(([each]) => each === value) && <option value={value}>{value}</option>}
      {choices.map(([each, shown]) => (
        <option value={each}>{shown}</option>
      ))}
    </select>
  );
}

/** Why what was typed at that path was not taken. */
export function Reason({ path, action = "set" }: { path: Path; action?: Action }): JSX.Element | null {
  const problem = typedAt(path, action)?.problem;
  if (!problem) return null;
  return (
    <div class="reason" id={idOf("reason", path, action)} role="alert">
      <Icon name="error" />
      <span>{problem}</span>
      <Button act={() => cancel(path, action)}>Cancel</Button>
    </div>
  );
}
