import type { JSX } from "preact";

import { call, membersOf, mount, put } from "../compiler.js";
import { DigestView } from "../digest.js";
import { download } from "../files.js";
import { useLoaded } from "../loading.js";
import type { Digest, Item, Summary } from "../model.js";
import { asYaml, openSave, openText, save } from "../opening.js";
import { Button, DropZone } from "../parts.js";
import { gameOptions, setup, stack, text } from "../state.js";

const found = "found.rulepack";

async function inspect(item: Item) {
  mount("saves", [item]);
  const options = { ...gameOptions(), inputs: [`saves/${item.name}`] };
  const summary = membersOf(await call<Summary>("info", options));
  const isPack = (await call("verify", options)).ok;
  const reproduced = isPack ? undefined : await call<{ bytes: Uint8Array }>("reproduce", options);
  const pack = reproduced?.ok ? reproduced.bytes : isPack ? item.files[item.name] : undefined;
  if (!pack) return { summary };
  put(found, pack);
  const own = await call<{ bytes: Uint8Array }>("build", stack());
  if (own.ok) put("own.rulepack", own.bytes);
  const compared = async (...inputs: string[]) => membersOf(await call<Digest>("digest", { inputs }));
  return { summary, pack, fromGame: await compared(found), fromOwn: own.ok ? await compared("own.rulepack", found) : undefined };
}

function Findings({ item }: { item: Item }): JSX.Element {
  const { value, problem } = useLoaded(() => inspect(item), [item, text.value, setup.value]);
  if (!value) return <p role="status">{problem ?? "Reading…"}</p>;
  const { summary, pack, fromGame, fromOwn } = value;
  const { game, ruleset, mods } = summary;
  return (
    <>
      <section class="panel">
        <h3>{item.name}</h3>
        <p>
          Rules for {game}
          {mods.length > 0 && `, with ${mods.map(({ name }) => name).join(", ")}`}. <code>{ruleset}</code>
        </p>
        {pack ? (
          <p class="row">
            <Button kind="primary" act={async () => openText(await asYaml(found))}>
              Open these rules as a mod
            </Button>
            <Button act={() => download(ruleset, "rulepack", pack)}>Download the pack</Button>
          </p>
        ) : (
          <p>
            This save names its rules, but they cannot be made from it and the open game. Drop their pack here.{" "}
            {location.protocol !== "file:" && (
              <a download href={`store/${ruleset.slice(0, 2)}/${ruleset}.rulepack`}>
                Look for it in this site's store.
              </a>
            )}
          </p>
        )}
      </section>
      {fromGame && (
        <>
          <h2>From your mod to these rules</h2>
          {fromOwn ? <DigestView digest={fromOwn} /> : <p>Your mod has errors, so it cannot be compared.</p>}
          <h2>From the plain game to these rules</h2>
          <DigestView digest={fromGame} />
        </>
      )}
    </>
  );
}

export function SavesScreen(): JSX.Element {
  return (
    <div class="page">
      <h2>Open a save or a pack</h2>
      <p class="soft">See which rules it was played by, and get them back as a mod.</p>
      <DropZone take={openSave} hint="Drop a save or a pack." files="Choose a save or pack" />
      {save.value && <Findings item={save.value} />}
    </div>
  );
}
