import type { JSX } from "preact";

import { inputOf, sentence } from "../compiler.js";
import type { Diagnostic, Item, Place } from "../model.js";
import { editCopy, openItems } from "../opening.js";
import { Button, DropZone, Some } from "../parts.js";
import { Problems } from "../problems.js";
import { isInDraft, review, reviewed, rules } from "../state.js";
import { change, travel, work } from "../work.js";

/** The mods in the order in which they apply. The draft is the one that is undefined. */
function inOrder(): (Item | undefined)[] {
  const { mods, position } = work.value;
  const given = (mods as (Item | undefined)[]).toSpliced(position, 0, undefined);
  const { of, order = [] } = review.value;
  const placeOf = (mod?: Item) => order.indexOf(mod ? inputOf(mod) : "draft");
  return of?.mods === mods && of.position === position ? given.map((mod) => ({ mod })).sort((a, b) => placeOf(a.mod) - placeOf(b.mod)).map(({ mod }) => mod) : given;
}

function reorder(order: (Item | undefined)[]): void {
  change({ mods: order.filter((mod) => !!mod), position: order.indexOf(undefined) });
}

async function move(from: number, to: number): Promise<void> {
  const old = inOrder();
  reorder(old.toSpliced(from, 1).toSpliced(to, 0, old[from]));
  await reviewed();
  if (inOrder().some((mod, index) => mod !== old[index])) return;
  travel("undo");
  throw new Error("These two cannot change places, since one of them says that it must come after the other.");
}

function ownerOf(place?: Place): string {
  return !place?.file ? "an earlier mod" : isInDraft(place) ? "Your mod" : (place.file.split("/")[2] ?? "");
}

function Conflict({ problem }: { problem: Diagnostic }): JSX.Element {
  return (
    <li class="panel">
      <strong>
        {ownerOf(problem)} wins over {ownerOf(problem.related?.[0])}
      </strong>
      <p class="soft">{sentence(problem.message)}</p>
    </li>
  );
}

export function StackScreen(): JSX.Element {
  const order = inOrder();
  const conflicts = review.value.diagnostics.filter(({ code }) => code === "conflict");
  const foreign = review.value.diagnostics.filter((problem) => problem.code !== "conflict" && !isInDraft(problem));
  const line = (mod: Item | undefined, index: number) => {
    const name = mod?.name ?? (review.value.title?.name || "Untitled");
    return (
      <li key={mod?.key ?? ""} class={mod ? "panel row" : "panel row own"}>
        <strong>
          {name} {!mod && <small>Your mod</small>}
        </strong>
        {mod && (
          <Button kind="quiet" label={`Edit a copy of ${name}`} act={() => editCopy(mod)}>
            Edit a copy
          </Button>
        )}
        {order.length > 1 && <Button kind="quiet" icon="up" label={`Move ${name} up`} disabled={index === 0} act={() => move(index, index - 1)} />}
        {order.length > 1 && <Button kind="quiet" icon="down" label={`Move ${name} down`} disabled={index === order.length - 1} act={() => move(index, index + 1)} />}
        {mod && <Button kind="quiet" icon="remove" label={`Remove ${name}`} act={() => reorder(inOrder().filter((other) => other !== mod))} />}
      </li>
    );
  };
  return (
    <div class="page">
      <h2>Play with other mods</h2>
      <p class="soft">Mods apply from the top down, and each comes after those that it requires. Where two set the same value, the later one wins.</p>
      <ol class="list" aria-label="Mods in order">{order.map(line)}</ol>
      <DropZone take={openItems}>Drop other people's mods: files, folders or zips.</DropZone>
      {rules.value?.lacksList && <p class="soft">Some texts are not checked. To have them checked, drop the game's {rules.value.lacksList} here.</p>}
      {order.length > 1 && <h3>Conflicts</h3>}
      {order.length > 1 && conflicts.length === 0 && <p>No mod overrules another.</p>}
      <ul class="list">
        <Some of={conflicts} each={(problem) => <Conflict problem={problem} />} />
      </ul>
      {foreign.length > 0 && <h3>Faults outside your mod</h3>}
      <Problems problems={foreign} />
    </div>
  );
}
