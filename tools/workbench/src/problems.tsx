import type { JSX } from "preact";

import { shownPaths } from "./compiler.js";
import { cancel, isEditable, isMainFile } from "./editing.js";
import { openForm } from "./form.js";
import type { Diagnostic, Typed } from "./model.js";
import { Button, Icon, Some } from "./parts.js";
import { isInDraft, rules, screen } from "./state.js";
import { applyFix, canFix, select } from "./text.js";
import { work } from "./work.js";

function Problem({ problem }: { problem: Diagnostic }): JSX.Element {
  const show = () => {
    screen.value = "Text";
    requestAnimationFrame(() => select(problem));
  };
  const { file, line } = problem;
  return (
    <li class="problem">
      <Icon name={problem.severity} />
      <div>
        <span class="hidden">{problem.severity}: </span>
        {shownPaths(problem.message)}
        {file && !isMainFile(file) && (
          <small>
            {shownPaths(file)}
            {line && `, line ${line}`}
          </small>
        )}
      </div>
      <div class="row">
        {canFix(problem) && (
          <Button kind="primary" act={() => applyFix(problem)}>
            Fix
          </Button>
        )}
        {isInDraft(problem) && line && isEditable(file ?? "") && <Button act={show}>Line {line}</Button>}
      </div>
    </li>
  );
}

export function Problems({ problems }: { problems: Diagnostic[] }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <ul class="problems">
      <Some of={problems} each={(problem) => <Problem problem={problem} />} />
    </ul>
  );
}

function showField({ path }: Typed): void {
  const isInEntry = rules.value?.tables.some(({ key }) => key === path[0]);
  if (path.length === 1 && ["name", "author", "description"].includes(String(path[0]))) screen.value = "Share";
  else openForm(isInEntry ? path.slice(0, 2).map(String) : [], path);
}

/** What was typed into a field and refused. `except` names the fields of the title that show their own reasons. */
export function Untaken({ except = [] }: { except?: string[] }): JSX.Element | null {
  const refused = Object.values(work.value.typed).filter(({ problem, path }) => problem && !(path.length === 1 && except.includes(String(path[0]))));
  if (refused.length === 0) return null;
  return (
    <ul class="problems" aria-label="Typed, but not in the mod">
      {refused.map((typed) => (
        <li class="problem">
          <Icon name="warning" />
          <div>
            “{typed.text}” was typed, but is not in the mod. <small>{typed.problem}</small>
          </div>
          <div class="row">
            <Button act={() => showField(typed)}>Show</Button>
            <Button act={() => cancel(typed.path, typed.action)}>Cancel</Button>
          </div>
        </li>
      ))}
    </ul>
  );
}
