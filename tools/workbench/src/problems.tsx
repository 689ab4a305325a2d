import type { JSX } from "preact";

import { shownPath } from "./compiler.js";
import type { Diagnostic } from "./model.js";
import { Button, Icon, Some } from "./parts.js";
import { isInDraft, screen } from "./state.js";
import { applyFix, canFix, select } from "./text.js";

function Problem({ problem }: { problem: Diagnostic }): JSX.Element {
  const show = () => {
    screen.value = "Text";
    requestAnimationFrame(() => select(problem));
  };
  return (
    <li class="problem">
      <Icon name={problem.severity} />
      <div>
        <span class="hidden">{problem.severity}: </span>
        {problem.message}
        {problem.file && !isInDraft(problem) && (
          <small>
            {shownPath(problem.file)}
            {problem.line && `, line ${problem.line}`}
          </small>
        )}
      </div>
      <div class="row">
        {canFix(problem) && (
          <Button kind="primary" act={() => applyFix(problem)}>
            Fix
          </Button>
        )}
        {isInDraft(problem) && problem.line && <Button act={show}>Line {problem.line}</Button>}
      </div>
    </li>
  );
}

export function Problems({ problems }: { problems: Diagnostic[] }): JSX.Element {
  return (
    <ul class="problems">
      <Some of={problems} each={(problem) => <Problem problem={problem} />} />
    </ul>
  );
}
