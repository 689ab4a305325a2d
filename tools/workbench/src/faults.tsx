import type { JSX } from "preact";

import { shownPath } from "./compiler.js";
import type { Diagnostic } from "./model.js";
import { Button, Icon, Some } from "./parts.js";
import { isInDraft, screen } from "./state.js";
import { applyFix, canFix, select } from "./text.js";

function Fault({ fault }: { fault: Diagnostic }): JSX.Element {
  const show = () => {
    screen.value = "Text";
    requestAnimationFrame(() => select(fault));
  };
  return (
    <li class="fault">
      <Icon name={fault.severity} />
      <div>
        <span class="hidden">{fault.severity}: </span>
        {fault.message}
        {fault.file && !isInDraft(fault) && (
          <small>
            {shownPath(fault.file)}
            {fault.line && `, line ${fault.line}`}
          </small>
        )}
      </div>
      <div class="row">
        {canFix(fault) && (
          <Button kind="primary" act={() => applyFix(fault)}>
            Fix
          </Button>
        )}
        {isInDraft(fault) && fault.line && <Button act={show}>Line {fault.line}</Button>}
      </div>
    </li>
  );
}

export function Faults({ faults }: { faults: Diagnostic[] }): JSX.Element {
  return (
    <ul class="faults">
      <Some of={faults} each={(fault) => <Fault fault={fault} />} />
    </ul>
  );
}
