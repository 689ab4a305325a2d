// The list of mods beside a stamp: "rulepack-mods1:", the ruleset, ":", its lines as base64url, and a dot.
import { RulepackError } from "./error.js";
import { findStamp, fromBase64url, searchableText, toBase64url } from "./stamp.js";

/** A mod as a save names it. Anyone can write a save, so escape these texts before you show them. */
export interface ListedMod {
  readonly name: string;
  /** The mod's `$id` and `$version`, where it wrote them. */
  readonly id?: string;
  readonly version?: string;
}

const marker = "rulepack-mods1:";
const longestBody = 2 ** 20;

export function modListText(ruleset: string, mods: readonly ListedMod[]): string {
  const lines = mods.map(({ id = "", version = "", name }) => `${[id, version, name].map((text) => text.replace(/[\t\n]/g, " ")).join("\t")}\n`);
  return `${marker}${ruleset}:${toBase64url(new TextEncoder().encode(lines.join("")))}.`;
}

/** Undefined if the body is damaged. */
function parseBody(body: string): ListedMod[] | undefined {
  if (body.length > longestBody || body.length % 4 === 1) return undefined;
  const lines = new TextDecoder("utf-8", { ignoreBOM: true }).decode(fromBase64url(body)).split("\n");
  const rows = lines.slice(0, -1).map((line) => line.split("\t"));
  if (lines.at(-1) !== "" || rows.some((row) => row.length !== 3)) return undefined;
  return rows.map(([id, version, name = ""]) => ({ name, ...(id ? { id } : {}), ...(version ? { version } : {}) }));
}

/**
 * The mods, in load order, of the list that belongs to the save's stamp. It throws as `findStamp`
 * does, or with `no_mod_list`, or with `damaged`. The last two do not affect the stamp.
 */
export function findModList(save: string | Uint8Array | ArrayBuffer): ListedMod[] {
  const text = searchableText(save);
  const { ruleset } = findStamp(text);
  if (!text.includes(marker)) throw new RulepackError("no_mod_list", "there is no list of mods in the save");
  for (const [, body = ""] of text.matchAll(new RegExp(`${marker}${ruleset}:([\\w-]*)\\.`, "g"))) {
    const mods = parseBody(body);
    if (mods) return mods;
  }
  throw new RulepackError("damaged", "the save's list of mods is damaged, or is for other rules");
}
