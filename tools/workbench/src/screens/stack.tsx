import type { JSX } from "preact";

import { changeSetup } from "../drafts.js";
import { Problems } from "../problems.js";
import type { Diagnostic, Item, Place } from "../model.js";
import { addMods, asYaml, openText } from "../opening.js";
import { Button, DropZone, Some } from "../parts.js";
import { isInDraft, review, rules, setup } from "../state.js";

function ownerOf(place?: Place): string {
  return !place?.file ? "an earlier mod" : isInDraft(place) ? "Your mod" : (place.file.split("/")[1] ?? "");
}

function Conflict({ problem }: { problem: Diagnostic }): JSX.Element {
  return (
    <li class="panel">
      <strong>
        {ownerOf(problem)} wins over {ownerOf(problem.related?.[0])}
      </strong>
      <p class="soft">{problem.message}</p>
    </li>
  );
}

export function StackScreen(): JSX.Element {
  const { mods } = setup.value;
  const reorder = (next: Item[]) => changeSetup({ ...setup.value, mods: next });
  const move = (mod: Item, to: number) => reorder(mods.filter((other) => other !== mod).toSpliced(to, 0, mod));
  const conflicts = review.value.diagnostics.filter(({ code }) => code === "conflict");
  const foreign = review.value.diagnostics.filter((problem) => problem.code !== "conflict" && !isInDraft(problem));
  return (
    <div class="page">
      <h2>Play with other mods</h2>
      <p class="soft">Mods apply from the top down, except that each waits for those it requires. Where two set the same value, the later one wins.</p>
      <ol class="list">
        {mods.map((mod, index) => (
          <li key={mod.name} class="panel row">
            <strong>{mod.name}</strong>
            <Button kind="quiet" label={`Edit a copy of ${mod.name}`} act={async () => openText(await asYaml(`mods/${mod.name}`))}>
              Edit a copy
            </Button>
            <Button kind="quiet" icon="up" label={`Move ${mod.name} up`} disabled={index === 0} act={() => move(mod, index - 1)} />
            <Button kind="quiet" icon="down" label={`Move ${mod.name} down`} disabled={mod === mods.at(-1)} act={() => move(mod, index + 1)} />
            <Button kind="quiet" icon="close" label={`Remove ${mod.name}`} act={() => reorder(mods.filter((other) => other !== mod))} />
          </li>
        ))}
        <li class="panel row own">
          <strong>{review.value.title?.name || "Untitled"}</strong>
          <small>Your mod</small>
        </li>
      </ol>
      <DropZone take={addMods} hint="Drop other people's mods: files, folders or zips." files="Add mod files" folder="Add a mod folder" />
      {rules.value?.checksUniques === false && <p class="soft">Uniques are not checked. To have them checked, drop the game's uniques.md on the Start screen.</p>}
      {mods.length > 0 && <h3>Conflicts</h3>}
      {mods.length > 0 && conflicts.length === 0 && <p>No mod overrules another.</p>}
      <ul class="list">
        <Some of={conflicts} each={(problem) => <Conflict problem={problem} />} />
      </ul>
      {foreign.length > 0 && <h3>Faults in the other mods</h3>}
      <Problems problems={foreign} />
    </div>
  );
}
