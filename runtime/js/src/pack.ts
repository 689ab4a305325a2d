import { xxhash128 } from "hash-wasm";

import { RulepackError, sound } from "./error.js";
import { FlatBuffer } from "./flatbuffer.js";
import { canonical, type Json, type JsonObject } from "./json.js";
import { readLanguage, translatedBuffer } from "./languages.js";
import { modListText } from "./mod-list.js";
import { readRules, withCurrentNames, withoutTranslatable, withoutWording } from "./rules.js";
import { readSchema } from "./schema.js";
import { findStamp, matchOf, stampText, toBase64url, type Match, type Stamp } from "./stamp.js";

/** Rules whose ruleset hash has been recomputed. `Rules` is your word for their shape. */
export interface Ruleset<Rules = JsonObject> {
  readonly game: string;
  readonly ruleset: string;
  readonly gameplay: string;
  /** The ruleset hash of the game's own rules, as they were when the mods were merged in. */
  readonly baseline: string;
  /** Equal to the `rules` that `rulepack dump` prints. */
  readonly rules: Rules;
  /** ASCII to put anywhere in a save. */
  readonly stamp: string;
  /** The same, with the difference from the baseline in it. */
  readonly portableStamp: string;
  /** Compares with a stamp, or with the stamp in a save. */
  match(save: Stamp | string | Uint8Array | ArrayBuffer): Match;
}

export interface ModTitle {
  readonly name: string;
  readonly author: string;
  readonly description: string;
  /** The mod's `$id` and `$version`, where it wrote them. */
  readonly id?: string;
  readonly version?: string;
}

export interface Pack<Rules = JsonObject> extends Ruleset<Rules> {
  readonly mods: readonly ModTitle[];
  /** The game's own FlatBuffer, checked, for the code that `flatc --ts` generates. */
  readonly buffer: Uint8Array;
  /** ASCII to put beside the stamp, which names the mods. It is empty if the pack does not know them. */
  readonly modList: string;
  /** The id that an entry of an old save has in these rules. An id that was never renamed stays as it is. */
  currentId(collection: string, id: string): string;
  /** The rules of an older pack or save, with the names that this pack's schema has for their fields. Ids stay as they are. */
  withCurrentNames(old: Ruleset<unknown>): Rules;
  /** The bytes of a file that a mod supplies, as a view of the pack's. If no mod does, the game loads its own file of that path. */
  file(path: string): Uint8Array | undefined;
  /** The tags of the languages that have translations, such as "de" and "pt-BR". */
  readonly languages: readonly string[];
  /** The same pack with its rules in that language. A text with no translation for "de-AT" has that for "de", or else stays as it is. */
  inLanguage(tag: string): Pack<Rules>;
}

export interface FetchOptions {
  /** Passed to `fetch`: a signal with a timeout, credentials, headers. */
  readonly request?: RequestInit;
}

const formatVersion = 2;
const checksumSize = 16;
// One translation may stand in many places, each of which reads it anew. The compiler allows the same number of bytes for that.
const repeatedTranslations = 64 << 20;
// The fields of table Pack in schema/pack.fbs.
const id = { version: 0, game: 1, ruleset: 2, gameplay: 3, baseline: 4, rules: 5, schema: 6, patch: 7, mods: 8, renames: 11, files: 14, languages: 16 };

/** For each pack that `inLanguage` has made: the rules that its hashes are of. */
export const untranslated = new WeakMap<object, JsonObject>();

export function asStamp(save: Stamp | string | Uint8Array | ArrayBuffer): Stamp {
  return typeof save === "object" && "ruleset" in save ? save : findStamp(save);
}

export function hashOf(game: string, rules: unknown): Promise<string> {
  return xxhash128(canonical({ game, rules }));
}

export function rulesetOf<Rules>(stamp: Required<Stamp>, rules: Rules): Ruleset<Rules> {
  const { game, ruleset, gameplay, baseline } = stamp;
  return {
    game,
    ruleset,
    gameplay,
    baseline,
    rules,
    stamp: stampText({ game, ruleset, gameplay }),
    portableStamp: stampText(stamp),
    match: (save) => matchOf(stamp, asStamp(save)),
  };
}

export function refuseFile(url: string | URL): void {
  // Only a page has an address that a path could be relative to.
  const scheme = /^([a-z][a-z0-9+.-]+):/i.exec(String(url))?.[1]?.toLowerCase();
  if (scheme === undefined ? !("location" in globalThis) : scheme === "file" && "process" in globalThis && !("location" in globalThis)) {
    throw new RulepackError("not_found", `${String(url)} is a file, which fetch cannot read here; read it yourself, and give its bytes`);
  }
}

async function download(url: string | URL, options: FetchOptions): Promise<Uint8Array> {
  refuseFile(url);
  let response: Response;
  try {
    response = await fetch(url, options.request);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    await response.body?.cancel();
  } catch (cause) {
    throw new RulepackError("fetch_failed", `cannot fetch ${String(url)}: ${String(cause)}`, { cause });
  }
  if (response.status === 404 || response.status === 410) throw new RulepackError("not_found", `there is no pack at ${String(url)}`);
  throw new RulepackError("fetch_failed", `the server answered ${response.status} for ${String(url)}`);
}

async function checkedEnvelope(bytes: Uint8Array): Promise<FlatBuffer> {
  if (String.fromCharCode(...bytes.subarray(4, 8)) !== "RPAK") throw new RulepackError("not_a_pack", "this is not a pack");
  if (bytes.length > 2 ** 30) throw new RulepackError("not_a_pack", "a pack is at most 1 GiB");
  const body = bytes.subarray(0, -checksumSize);
  const checksum = Array.from(bytes.subarray(-checksumSize), (byte) => byte.toString(16).padStart(2, "0")).join("");
  sound((await xxhash128(body)) === checksum, "its checksum is wrong, so it was cut off or changed");
  const envelope = new FlatBuffer(body);
  const version = envelope.root.unsigned(id.version, 4);
  sound(version > 0, "it has no format version");
  if (version > formatVersion) {
    throw new RulepackError("newer_format", `the pack is of format version ${version}; this reader knows version ${formatVersion}`);
  }
  return envelope;
}

/** Opens a pack from its bytes or its URL. It checks every offset, and recomputes both hashes. */
export async function openPack<Rules = JsonObject>(
  source: Uint8Array | ArrayBuffer | URL | string,
  options: FetchOptions = {},
): Promise<Pack<Rules>> {
  const isUrl = typeof source === "string" || source instanceof URL;
  const bytes = isUrl ? await download(source, options) : ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  const envelope = await checkedEnvelope(bytes);
  const { root } = envelope;
  const stamp = {
    game: root.text(id.game),
    ruleset: root.text(id.ruleset),
    gameplay: root.text(id.gameplay),
    baseline: root.text(id.baseline),
    patch: toBase64url(envelope.blob(root.required(id.patch))),
  };
  const mods = root.tables(id.mods).map((mod) => ({
    name: mod.text(0),
    author: mod.text(1),
    description: mod.text(2),
    ...(mod.find(3) ? { id: mod.text(3) } : {}),
    ...(mod.find(4) ? { version: mod.text(4) } : {}),
  }));
  const buffer = envelope.blob(root.required(id.rules));
  const schema = readSchema(envelope.blob(root.required(id.schema)));
  sound(/^[a-z0-9-]+$/.test(stamp.game) && schema.game === stamp.game, "its schema is another game's");
  sound(/^[0-9a-f]{32}$/.test(stamp.baseline), "its baseline's hash is malformed");

  const rules = readRules(buffer, schema.root);
  sound((await hashOf(stamp.game, rules)) === stamp.ruleset, "its rules do not give its ruleset hash");
  sound((await hashOf(stamp.game, withoutWording(schema.root, rules))) === stamp.gameplay, "its rules do not give its gameplay hash");
  const renames = new Map(root.tables(id.renames).map((rename) => [JSON.stringify([rename.text(0), rename.text(1)]), rename.text(2)]));
  const files = new Map(root.tables(id.files).map((file) => [file.text(0), envelope.blob(file.required(1))]));
  const languages = root.tables(id.languages).map(readLanguage);
  const pack: Pack<Rules> = {
    ...rulesetOf(stamp, rules as Rules),
    mods,
    buffer,
    modList: mods.length > 0 || stamp.ruleset === stamp.baseline ? modListText(stamp.ruleset, mods) : "",
    currentId: (collection, former) => renames.get(JSON.stringify([collection, former])) ?? former,
    withCurrentNames: (old) => withCurrentNames(schema.root, old.rules as Json) as Rules,
    file: (path) => files.get(path),
    languages: languages.map(({ tag }) => tag),
    inLanguage(tag) {
      const translation = translatedBuffer(buffer, languages, tag);
      if (translation === buffer) return pack;
      const inLanguage = readRules(translation, schema.root, repeatedTranslations);
      const [before, after] = [rules, inLanguage].map((each) => JSON.stringify(withoutTranslatable(schema.root, each)));
      sound(before === after, "a translation changes what cannot be translated");
      const translated = { ...pack, buffer: translation, rules: inLanguage as Rules };
      untranslated.set(translated, rules);
      return translated;
    },
  };
  return pack;
}
