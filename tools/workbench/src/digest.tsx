import type { JSX } from "preact";

import { openForm } from "./form.js";
import type { Digest, DigestItem } from "./model.js";
import { Button, Some } from "./parts.js";
import { Problems } from "./problems.js";
import { problemsWithin } from "./state.js";

interface Whose {
  /** It is about the open draft, so it leads to the entries and shows their faults. */
  isOfDraft?: boolean;
}

function Card({ path, name, section, status, lines, isOfDraft }: DigestItem & Whose): JSX.Element {
  return (
    <li class="panel">
      {isOfDraft ? (
        <Button kind="link" act={() => openForm(section ? path : [], path)}>
          <strong>{name}</strong>
        </Button>
      ) : (
        <strong>{name}</strong>
      )}{" "}
      <small>
        {{ changed: "", new: "new in ", removed: "removed from " }[status]}
        {section}
      </small>
      <dl>
        {lines.map(({ label, before, after, isChange, trend }) => (
          <div>
            <dt>{label}</dt>
            <dd class={trend ? "figures" : before.length + after.length > 30 ? "long" : ""}>
              <span class="soft">
                {before}
                {isChange && " →"}
              </span>{" "}
              <span>{after}</span> {trend && <span class={trend.startsWith("-") ? "trend down" : "trend up"}>{trend}</span>}
            </dd>
          </div>
        ))}
      </dl>
      {isOfDraft && path.length > 0 && <Problems problems={problemsWithin(path)} />}
    </li>
  );
}

export function DigestView({ digest, isOfDraft }: { digest: Digest } & Whose): JSX.Element {
  return (
    <>
      <p>
        {digest.verdict} {digest.groups.length > 0 && digest.summary}
      </p>
      {digest.groups.map(({ title, notes, items }) => (
        <>
          <h3>{title}</h3>
          {notes.map((note) => (
            <p>{note}.</p>
          ))}
          <ul class="cards">
            <Some of={items} each={(item) => <Card {...item} isOfDraft={isOfDraft} />} />
          </ul>
        </>
      ))}
    </>
  );
}
