import type { JSX } from "preact";

import type { Digest, DigestItem } from "./model.js";
import { Some } from "./parts.js";

function Card({ name, section, status, lines }: DigestItem): JSX.Element {
  return (
    <li class="panel">
      <strong>{name}</strong>{" "}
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
    </li>
  );
}

export function DigestView({ digest }: { digest: Digest }): JSX.Element {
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
            <Some of={items} each={(item) => <Card {...item} />} />
          </ul>
        </>
      ))}
    </>
  );
}
