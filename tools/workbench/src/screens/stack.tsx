import type { JSX } from "preact";

import { changeSetting } from "../drafts.js";
import { Faults } from "../faults.js";
import type { Diagnostic, Item, Place } from "../model.js";
import { addMods, asYaml, openText } from "../opening.js";
import { Button, DropZone, Some } from "../parts.js";
import { isInDraft, review, rules, setting } from "../state.js";

function ownerOf(place?: Place): string {
  return !place?.file ? "an earlier mod" : isInDraft(place) ? "Your mod" : (place.file.split("/")[1] ?? "");
}

function Conflict({ fault }: { fault: Diagnostic }): JSX.Element {
  return (
    <li class="panel">
      <strong>
        {ownerOf(fault)} wins over {ownerOf(fault.related?.[0])}
      </strong>
      <p class="soft">{fault.message}</p>
    </li>
  );
}

export function StackScreen(): JSX.Element {
  const { mods } = setting.value;
  const reorder = (next: Item[]) => changeSetting({ ...setting.value, mods: next });
  const move = (mod: Item, to: number) => reorder(mods.filter((other) => other !== mod).toSpliced(to, 0, mod));
  const conflicts = review.value.diagnostics.filter(({ code }) => code === "conflict");
  const foreign = review.value.diagnostics.filter((fault) => fault.code !== "conflict" && !isInDraft(fault));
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
        <Some of={conflicts} each={(fault) => <Conflict fault={fault} />} />
      </ul>
      {foreign.length > 0 && <h3>Faults in the other mods</h3>}
      <Faults faults={foreign} />
    </div>
  );
}
