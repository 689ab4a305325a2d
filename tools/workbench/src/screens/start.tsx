import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { deleteDraft, drafts, isBlank, newDraft, openDraft, openId } from "../drafts.js";
import { download } from "../files.js";
import type { Game } from "../model.js";
import { counted } from "../notices.js";
import { openItems, openPasted, openWork, waiting } from "../opening.js";
import { Button, DropZone } from "../parts.js";
import { pageGame, zipOfGame } from "../published.js";
import { rules, screen } from "../state.js";
import type { Draft } from "../storage.js";
import { blankWork, defaultGame, work } from "../work.js";

const pasted = signal("");

const nameOfGame = (id: string) => (id === defaultGame.id ? HOME.title : id || "your game");

function DraftLine({ draft }: { draft: Draft }): JSX.Element {
  const { id, title, game, mods, summary, changed } = draft;
  const open = async () => {
    if (id !== openId.value) await openDraft(draft);
    screen.value = "Rules";
  };
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = [id === openId.value && "Open now", nameOfGame(game.id), mods.length > 0 && `with ${counted(mods.length, "other mod")}`, when];
  return (
    <li class="row">
      <Button kind="card" act={open}>
        <strong>{isBlank(draft) ? "An empty mod" : title}</strong>
        {summary && !isBlank(draft) && <span>{summary}</span>}
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </Button>
      <Button kind="quiet" icon="remove" label={`Delete ${title}`} act={() => deleteDraft(draft)} />
    </li>
  );
}

function SchemaNotes({ game }: { game: Game }): JSX.Element {
  return (
    <details class="panel notes">
      <summary>The schema was worked out from your data</summary>
      {game.advice?.map((line) => <p>{line}</p>)}
      <p>To tighten it, download the game, edit its .fbs file, and drop the folder here again.</p>
      <Button act={() => download(game.id, ".zip", zipOfGame(game))}>Download the game</Button>
    </details>
  );
}

export function StartScreen(): JSX.Element {
  const { game } = work.value;
  const home = pageGame.value ?? defaultGame;
  const id = rules.value?.game ?? game.id;
  const begin = async (on: Game) => {
    await newDraft(blankWork(on));
    screen.value = "Rules";
  };
  const paste = async () => {
    await openPasted(pasted.value);
    pasted.value = "";
  };
  return (
    <div class="page">
      <h2>Make a mod for {nameOfGame(id)}</h2>
      <p class="soft">
        {rules.value?.ruleset && `The rules are ${rules.value.ruleset}. `}
        Change the game's rules, see what that does, and share it. Everything stays on this device.
      </p>
      <div class="cards">
        <Button kind="card primary" act={() => begin(game)}>
          <strong>Start from the game's rules</strong>
          <small>Browse every entry, and change any value.</small>
        </Button>
        {id === defaultGame.id &&
          HOME.examples.map(({ name, description, text }) => (
            <Button kind="card" act={() => openWork({ ...blankWork(game), text })}>
              <strong>Example: {name}</strong>
              <small>{description}</small>
            </Button>
          ))}
        {id !== home.id && (
          <Button kind="card" act={() => newDraft(blankWork(home))}>
            <strong>Go back to {nameOfGame(home.id)}</strong>
            <small>Your drafts keep their own games.</small>
          </Button>
        )}
      </div>
      {game.advice && <SchemaNotes game={game} />}

      <h3>Open your files</h3>
      <DropZone take={openItems}>
        Drop mods, saves or packs. Or drop another game: its schema and rules, its .jar, or just a workbook of its data.
      </DropZone>
      {waiting.value.length > 0 && (
        <p class="row">
          Waiting for the rest of a game: {waiting.value.map(({ name }) => name).join(", ")}
          <Button act={() => (waiting.value = [])}>Forget these files</Button>
        </p>
      )}

      <h3>
        <label for="pasted">Paste an assistant's reply or a link</label>
      </h3>
      <textarea id="pasted" rows={3} placeholder="The whole reply will do." value={pasted.value} onInput={({ currentTarget }) => (pasted.value = currentTarget.value)} />
      <p>
        <Button disabled={!pasted.value.trim()} act={paste}>
          Open it
        </Button>
      </p>

      {drafts.value.length > 0 && (
        <>
          <h3>Your drafts</h3>
          <ul class="list" aria-label="Your drafts">
            {drafts.value.map((draft) => (
              <DraftLine key={draft.id} draft={draft} />
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
