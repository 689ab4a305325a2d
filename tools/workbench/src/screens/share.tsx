import { zipSync } from "fflate";
import type { JSX } from "preact";

import { setPaths } from "../cells.js";
import { call,  membersOf, put } from "../compiler.js";
import { download } from "../files.js";
import { useLoaded } from "../loading.js";
import { attempt, counted } from "../notices.js";
import { Button, copy } from "../parts.js";
import { errors, review, rules, screen, setup, stack, text } from "../state.js";

const encode = (content: string) => new TextEncoder().encode(content);
const converted = async (to: string) => membersOf(await call<{ mod: string }>("convert", { ...stack(), to })).mod;
const pack = async () => membersOf(await call<{ bytes: Uint8Array }>("build", stack())).bytes;

async function workbook(): Promise<Uint8Array> {
  put("shared.rulepack", await pack());
  return membersOf(await call<{ bytes: Uint8Array }>("dump", { inputs: ["shared.rulepack"], to: "xlsx" })).bytes;
}

async function ownFormat(game: string): Promise<Uint8Array> {
  const { files } = membersOf(await call<{ files: Record<string, string> }>("convert", { ...stack(), to: game, allow: ["not-exact"] }));
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, encode(content)])));
}

function base64url(value: unknown): string {
  const bytes = Array.from(encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function LinkLine({ label, link }: { label: string; link: string }): JSX.Element {
  return (
    <div class="row link">
      <input readOnly aria-label={label} value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      <Button label={`Copy: ${label}`} act={() => copy(link, "The link")}>
        Copy
      </Button>
    </div>
  );
}

function PlayLink({ mod, limit }: { mod: object; limit: number }): JSX.Element {
  const link = useLoaded(() => converted("link"), [mod]).value?.trim();
  const length = base64url(mod).length;
  const parts = Object.entries(mod)
    .filter(([, value]) => typeof value === "object")
    .map(([key, value]) => ({ key, size: base64url(value).length }))
    .sort((a, b) => b.size - a.size);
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
          <LinkLine label="Play link" link={link} />
          <a class="button primary" href={link} target="_blank" rel="noreferrer">
            Play now
          </a>
        </>
      )}
    </section>
  );
}

function Links(): JSX.Element {
  const { value: mod, problem } = useLoaded(async () => JSON.parse(await converted("json")) as object, [text.value, setup.value]);
  if (!mod) return <p>{problem}</p>;
  return (
    <>
      {!!rules.value?.linkLimit && <PlayLink mod={mod} limit={rules.value.linkLimit} />}
      <section class="panel">
        <h3>Let others edit it</h3>
        <p class="soft">
          This link opens a copy in the workbench.
          {location.protocol === "file:" && " The page is a file on this device, so the link works only here."}
          {setup.value.game.items.length > 0 && " Whoever gets it must load the same game first, and then paste it."}
        </p>
        <LinkLine label="Workbench link" link={`${location.href.split("#")[0]}#mod=${base64url(mod)}`} />
      </section>
    </>
  );
}

function TitleForm(): JSX.Element {
  const field = (key: "name" | "author" | "description", label: string) => (
    <label>
      <small>{label}</small>
      <input
        defaultValue={review.value.title?.[key]}
        onChange={({ currentTarget }) => attempt(() => setPaths([[key]], currentTarget.value.trim() || undefined))}
      />
    </label>
  );
  return (
    <div class="fields">
      {field("name", "Name")}
      {field("author", "Author")}
      {field("description", "Description")}
    </div>
  );
}

export function ShareScreen(): JSX.Element {
  const title = review.value.title?.name ?? "";
  const game = rules.value?.game ?? "";
  const isJson = text.value.trimStart().startsWith("{");
  const isAlone = setup.value.mods.length === 0;
  const file = (name: string, about: string, extension: string, make: () => Promise<string | Uint8Array>) => (
    <Button kind="card" act={async () => download(title, extension, await make())}>
      <strong>{name}</strong>
      <small>{about}</small>
    </Button>
  );
  return (
    <div class="page">
      <h2>Share</h2>
      <TitleForm />
      {errors.value.length > 0 ? (
        <>
          <p>The mod can be shared once it has no errors. It has {counted(errors.value.length, "error")}.</p>
          <p class="row">
            <Button kind="primary" act={() => (screen.value = "Text")}>
              Show the errors
            </Button>
            <Button act={() => download(title, isJson ? "json" : "yaml", text.value)}>Download the text as it is</Button>
          </p>
        </>
      ) : (
        <>
          {!isAlone && <p class="soft">All of these hold the whole stack, as one mod.</p>}
          <Links />
          <h3>Download</h3>
          <div class="cards">
            {rules.value?.hasOwnFormat && file("Mod for the game", "Unpack it into a new folder among the game's mods.", "zip", () => ownFormat(game))}
            {file("JSON", "The mod in its plainest form.", "json", () => converted("json"))}
            {file("YAML", "The mod to edit by hand.", "yaml", async () => (isAlone && !isJson ? text.value : converted("yaml")))}
            {file("Workbook", "All the rules, for a spreadsheet.", "xlsx", workbook)}
            {file("Pack", "All the rules, for the game to load.", "rulepack", pack)}
          </div>
        </>
      )}
    </div>
  );
}
