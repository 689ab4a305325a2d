import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { call, membersOf, sentence } from "../compiler.js";
import { commitAll } from "../editing.js";
import { download } from "../files.js";
import { Input, Reason, idOf } from "../inputs.js";
import { useLoaded } from "../loading.js";
import type { Download, Summary } from "../model.js";
import { counted, tell } from "../notices.js";
import { Button, Some, copy } from "../parts.js";
import { Untaken } from "../problems.js";
import { pageWith } from "../published.js";
import { errors, review, rules, screen, stack } from "../state.js";
import { work } from "../work.js";

/** compiler/workbench/sharing.cpp says what each form holds. */
type ShareForm = "text" | "zip" | "json" | "yaml" | "link" | "address" | "xlsx" | "native" | "pack";

const made = async (to: ShareForm) => membersOf(await call<Download>("share", { ...stack(), to }));
const textIn = ({ bytes }: Download) => new TextDecoder().decode(bytes).trim();
/** The mod in a link, as base64url. */
const modIn = (address: Download) => textIn(address).split("#mod=")[1] ?? "";
const workbenchLink = (address: Download) => `${location.href.split("#")[0]}#mod=${modIn(address)}`;

/** `latest` makes the link again, since a name may have been typed after the one shown was made. */
function LinkLine({ label, link, latest }: { label: string; link: string; latest: () => Promise<string> }): JSX.Element {
  return (
    <div class="row link">
      <input readOnly aria-label={label} value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      <Button label={`Copy: ${label}`} act={() => copy(commitAll().then(latest), "The link")}>
        Copy
      </Button>
    </div>
  );
}

function Losses({ losses }: Pick<Download, "losses">): JSX.Element {
  return (
    <ul class="losses">
      <Some of={losses} each={(loss) => <li>{sentence(loss)}.</li>} />
    </ul>
  );
}

function PlayLink({ address, link, limit }: { address: Download; link?: Download; limit: number }): JSX.Element {
  const { length } = modIn(address);
  const parts = Object.entries(JSON.parse(atob(modIn(address).replaceAll("-", "+").replaceAll("_", "/"))) as object)
    .filter(([, value]) => typeof value === "object")
    .map(([key, value]) => ({ key, size: Math.ceil((JSON.stringify(value).length * 4) / 3) }))
    .sort((a, b) => b.size - a.size);
  const latest = async () => textIn(await made("link"));
  return (
    <section class="panel">
      <h3>Play</h3>
      <p class="soft">This link starts the game with the mod, for anyone who opens it.</p>
      <meter aria-label="Room used in the link" max={limit} high={limit * 0.9} optimum={0} value={length} />
      <p>
        {length.toLocaleString("en")} of {counted(limit, "character")}
        {length > limit && ", which is too many. Shorten some text, or share the mod as a file"}.
        <br />
        <small>{parts.map(({ key, size }) => `${key}\u00a0${size.toLocaleString("en")}`).join(" · ")}</small>
      </p>
      {link && (
        <>
          <LinkLine label="Play link" link={textIn(link)} latest={latest} />
          <Losses losses={link.losses} />
          <Button kind="primary" act={async () => void open(await commitAll().then(latest), "_blank", "noreferrer")}>
            Play now
          </Button>
        </>
      )}
    </section>
  );
}

function Links(): JSX.Element {
  const limit = rules.value?.linkLimit;
  const { value, problem } = useLoaded(async () => ({ address: await made("address"), link: limit ? await made("link").catch(() => undefined) : undefined }), [review.value]);
  if (!value) return <p>{problem}</p>;
  const { address, link } = value;
  return (
    <>
      {!!limit && <PlayLink address={address} link={link} limit={limit} />}
      <section class="panel">
        <h3>Let others edit it</h3>
        <p class="soft">
          This link opens a copy in the workbench, without your comments.
          {location.protocol === "file:" && " The page is a file on this device, so others must paste the link into their own."}
        </p>
        <LinkLine label="Workbench link" link={workbenchLink(address)} latest={async () => workbenchLink(await made("address"))} />
        <Losses losses={address.losses} />
      </section>
    </>
  );
}

function TitleForm(): JSX.Element {
  const field = (key: "name" | "author" | "description", label: string) => (
    <div>
      <label for={idOf("input", [key])}>
        <small>{label}</small>
      </label>
      <Input path={[key]} text={review.value.title?.[key] ?? ""} label={label} />
      <Reason path={[key]} />
    </div>
  );
  return (
    <div class="fields">
      {field("name", "Name")}
      {field("author", "Author")}
      {field("description", "Description")}
    </div>
  );
}

const save = ({ extension, bytes }: Download) => download(review.value.title?.name ?? "", extension, bytes);

/** A download that does not hold the whole mod waits here until the user has seen what it loses. */
function Shortfall({ name, file, ruleset, onEnd }: { name: string; file: Download; ruleset?: string; onEnd: () => void }): JSX.Element {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => box.current?.showModal(), []);
  return (
    <dialog ref={box} aria-labelledby="shortfall" onClose={onEnd}>
      <h3 id="shortfall">{name}: this is not exactly your mod</h3>
      {file.ruleset && <p>{file.ruleset === ruleset ? "It has the same rules." : `Its rules have another hash, ${file.ruleset.slice(0, 8)}.`}</p>}
      <div class="scrolls" tabIndex={0} role="group" aria-label="What differs">
        <Losses losses={file.losses} />
      </div>
      <p class="row">
        <Button kind="primary" act={() => (save(file), box.current?.close())}>
          Download it all the same
        </Button>
        <Button act={() => box.current?.close()}>Cancel</Button>
      </p>
    </dialog>
  );
}

export function ShareScreen(): JSX.Element {
  const { mods, folder, game } = work.value;
  const hashNow = async () => {
    const checked = await call<Summary>("check", stack());
    return checked.ok ? checked.ruleset : undefined;
  };
  const ruleset = useLoaded(hashNow, [review.value]).value;
  const shortfall = useSignal<{ name: string; file: Download } | undefined>(undefined);
  const offer = (to: ShareForm, name: string, about: string) => {
    const take = async () => {
      await commitAll();
      const file = await made(to);
      if (file.losses.length > 0) return void (shortfall.value = { name, file });
      save(file);
      if (file.ruleset) tell(`It was read back, and gives the rules ${file.ruleset.slice(0, 8)}.`);
    };
    return (
      <Button kind="card" act={take}>
        <strong>{name}</strong>
        <small>{about}</small>
      </Button>
    );
  };
  return (
    <div class="page">
      <h2>Share</h2>
      <TitleForm />
      <Untaken except={["name", "author", "description"]} />
      {errors.value.length > 0 ? (
        <p class="row">
          {mods.length > 0 ? "The stack" : "The mod"} has {counted(errors.value.length, "error")}, so it can be saved but not played.
          <Button kind="primary" act={() => (screen.value = "Text")}>
            Show the errors
          </Button>
        </p>
      ) : (
        <p class="soft">
          {mods.length > 0 ? "The rules of the whole stack have" : "Its rules have"} the hash <code>{ruleset}</code>
        </p>
      )}
      {errors.value.length === 0 && <Links />}
      <h3>Your mod as you wrote it</h3>
      <div class="cards">
        {offer("zip", "Zip", folder ? `The text with its ${counted(Object.keys(folder.files).length, "other file")}.` : "The mod's folder, ready to install.")}
        {offer("text", "Text", "One file, with your comments.")}
      </div>
      {errors.value.length === 0 && (
        <>
          <h3>{mods.length > 0 ? "The whole stack as one mod" : "In other forms"}</h3>
          <div class="cards">
            {rules.value?.hasOwnFormat && offer("native", "Mod for the game", "Unpack it into a new folder among the game's mods.")}
            {offer("json", "JSON", "The mod in its plainest form.")}
            {offer("yaml", "YAML", "The same, to edit by hand.")}
            {offer("xlsx", "Workbook", "All the rules, for a spreadsheet.")}
            {offer("pack", "Pack", "All the rules and files, for the game to load.")}
          </div>
        </>
      )}
      {game.items.length > 0 && (
        <>
          <h3>For the game's makers</h3>
          <div class="cards">
            <Button kind="card" act={() => download(`${rules.value?.game} workbench`, ".html", pageWith(game))}>
              <strong>This page with the game inside</strong>
              <small>One file to publish for modders. It holds all the game's files that you brought, and no draft.</small>
            </Button>
          </div>
        </>
      )}
      {shortfall.value && <Shortfall {...shortfall.value} ruleset={ruleset} onEnd={() => (shortfall.value = undefined)} />}
    </div>
  );
}
