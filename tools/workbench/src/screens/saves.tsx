import type { JSX } from "preact";

import { call, membersOf, mount, put } from "../compiler.js";
import { DigestView } from "../digest.js";
import { download } from "../files.js";
import { useLoaded } from "../loading.js";
import type { Digest, Item, Summary } from "../model.js";
import { gameOfPack, knownGame, openItems, openWork, save } from "../opening.js";
import { Button, DropZone } from "../parts.js";
import { review, rules, stack } from "../state.js";
import { blankWork, defaultGame, work } from "../work.js";

type Built = Summary & { bytes: Uint8Array };
const found = "found.rulepack";

async function inspect(item: Item, brought?: Item) {
  const about = (each: Item) => (mount("saves", [each]), { ...stack(), inputs: [`saves/${each.name}`] });
  const summary = membersOf(await call<Summary>("info", about(item)));
  const own = await call<Built>("build", stack());
  const source = brought ?? item;
  const isPack = (await call("verify", about(source))).ok;
  const reproduced = isPack ? undefined : await call<Built>("reproduce", about(source));
  const isOwn = own.ok && own.ruleset === summary.ruleset;
  const pack = isPack ? source.files[source.name] : reproduced?.ok ? reproduced.bytes : isOwn ? own.bytes : undefined;
  if (!pack) return { summary };
  put(found, pack);
  if (own.ok) put("own.rulepack", own.bytes);
  const compared = async (...inputs: string[]) => membersOf(await call<Digest>("digest", { inputs }));
  const isComparable = own.ok && own.game === summary.game;
  return { summary, pack, isOwn, fromGame: await compared(found), fromOwn: isComparable ? await compared("own.rulepack", found) : undefined };
}

/** The rules of another game than the open one become a mod on the baseline that their pack holds. */
async function openAsMod(id: string): Promise<void> {
  const { baseline } = membersOf(await call<Summary>("info", { inputs: [found] }));
  const isOpen = id === rules.value?.game;
  const pack = async () => membersOf(await call<Built>("reproduce", { inputs: [baseline], baseline: found })).bytes;
  const game = isOpen ? work.value.game : ((await gameOfPack(`${id}.rulepack`, await pack())) ?? (await knownGame(id, true)) ?? defaultGame);
  const { mod } = membersOf(await call<{ mod: string }>("convert", { ...(isOpen && stack()), inputs: [found], to: "yaml" }));
  await openWork({ ...blankWork(game), text: mod });
}

function Findings({ item, brought }: { item: Item; brought?: Item }): JSX.Element {
  const { value, problem } = useLoaded(async () => {
    const findings = await inspect(item, brought);
    if (save.value?.item === item) save.value = { ...save.value, wants: findings.pack ? undefined : findings.summary.ruleset };
    return findings;
  }, [item, brought, review.value]);
  if (!value) return <p role="status">{problem ?? "Reading…"}</p>;
  const { summary, pack, isOwn, fromGame, fromOwn } = value;
  const { game, ruleset, mods } = summary;
  return (
    <>
      <section class="panel">
        <div class="row">
          <h3>{item.name}</h3>
          <Button kind="quiet" icon="close" label={`Close ${item.name}`} act={() => (save.value = undefined)} />
        </div>
        <p>
          Rules for {game}
          {mods.length > 0 && `, with ${mods.map(({ name }) => name).join(", ")}`}. <code>{ruleset}</code>
        </p>
        {isOwn && <p>These are exactly the rules of your open mod.</p>}
        {pack ? (
          <p class="row">
            <Button kind="primary" act={() => openAsMod(game)}>
              Open these rules as a mod
            </Button>
            <Button act={() => download(ruleset, ".rulepack", pack)}>Download the pack</Button>
          </p>
        ) : (
          <p>
            This save names its rules, but they cannot be made from it and the open game. Drop their pack here.{" "}
            {location.protocol !== "file:" && (
              <a download={`${ruleset}.rulepack`} href={`store/${ruleset.slice(0, 2)}/${ruleset}.rulepack`}>
                Look for it in this site's store.
              </a>
            )}
          </p>
        )}
      </section>
      {fromGame && !isOwn && game === rules.value?.game && (
        <>
          <h2>From your mod to these rules</h2>
          {fromOwn ? <DigestView digest={fromOwn} /> : <p>Your mod has errors, so it cannot be compared.</p>}
        </>
      )}
      {fromGame && (
        <>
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
      <DropZone take={openItems}>Drop a save or a pack.</DropZone>
      {save.value && <Findings key={save.value.item.key} item={save.value.item} brought={save.value.pack} />}
    </div>
  );
}
