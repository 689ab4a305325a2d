import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { blankMod, deleteDraft, drafts, newDraft, openDraft, openId } from "../drafts.js";
import type { Draft } from "../model.js";
import { addGameParts, gameParts, openItems, openPasted } from "../opening.js";
import { Button, DropZone } from "../parts.js";
import { plainSetup, rules, screen, setup } from "../state.js";

const headerOf = (mod: string, key: string) => new RegExp(`^\\s*"?${key}"?: "?(.*?)"?,?$`, "m").exec(mod)?.[1];

function DraftLine({ draft }: { draft: Draft }): JSX.Element {
  const open = async () => {
    if (draft.id !== openId.value) await openDraft(draft);
    screen.value = "Rules";
  };
  return (
    <li class="row">
      <Button kind="card" act={open}>
        <strong>{draft.title}</strong>
        <small>
          {draft.id === openId.value && "Open now · "}
          {new Date(draft.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
        </small>
      </Button>
      <Button kind="quiet" icon="close" label={`Delete ${draft.title}`} act={() => confirm(`Delete ${draft.title} for good?`) && deleteDraft(draft)} />
    </li>
  );
}

export function StartScreen(): JSX.Element {
  const pasted = useSignal("");
  const { items } = setup.value.game;
  const begin = async (...what: Parameters<typeof newDraft>) => {
    await newDraft(...what);
    screen.value = what[0] === blankMod ? "Rules" : "Changes";
  };
  return (
    <div class="page">
      <h2>Make a mod for {items.length > 0 ? rules.value?.game : "Tessera4X"}</h2>
      <p class="soft">Change the game's rules, see what that does, and share it. Everything stays on this device.</p>
      <div class="cards">
        <Button kind="card primary" act={() => begin(blankMod)}>
          <strong>Start from the game's rules</strong>
          <small>Browse every entry, and change any value.</small>
        </Button>
        {items.length === 0 &&
          EXAMPLES.map((mod) => (
            <Button kind="card" act={() => begin(mod)}>
              <strong>Example: {headerOf(mod, "name")}</strong>
              <small>{headerOf(mod, "description")}</small>
            </Button>
          ))}
      </div>

      <h3>
        <label for="pasted">Paste an assistant's reply or a link</label>
      </h3>
      <textarea id="pasted" rows={3} placeholder="The whole reply will do." onInput={({ currentTarget }) => (pasted.value = currentTarget.value)} />
      <p>
        <Button disabled={!pasted.value.trim()} act={() => openPasted(pasted.value)}>
          Open it
        </Button>
      </p>
      <DropZone take={openItems} hint="Or drop a mod, a spreadsheet, a save or a pack." files="Choose a file" />

      {drafts.value.length > 0 && (
        <>
          <h3>Your drafts</h3>
          <ul class="list">
            {drafts.value.map((draft) => (
              <DraftLine key={draft.id} draft={draft} />
            ))}
          </ul>
        </>
      )}

      <h3>Another game</h3>
      <p class="soft">
        Give your own game's schema (.fbs) and rules, or a pack of them. For Unciv, give its ruleset folder or a zip of it, and uniques.md.
      </p>
      <DropZone
        take={addGameParts}
        hint={gameParts.value.length > 0 ? `So far: ${gameParts.value.map(({ name }) => name).join(", ")}` : "Drop them together, or one at a time."}
        files="Choose game files"
        folder="Choose a game folder"
      />
      <p class="row">
        {gameParts.value.length > 0 && <Button act={() => (gameParts.value = [])}>Forget these files</Button>}
        {items.length > 0 && <Button act={() => newDraft(blankMod, plainSetup)}>Go back to Tessera4X</Button>}
      </p>
    </div>
  );
}
