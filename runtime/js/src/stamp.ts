import { RulepackError } from "./error.js";

/** What a save records about its rules. Hashes are 32 hex digits. */
export interface Stamp {
  readonly game: string;
  readonly ruleset: string;
  readonly gameplay: string;
  /** Only a portable stamp has these two: a merge patch as base64url, and what it applies to. */
  readonly baseline?: string;
  readonly patch?: string;
}

/** `same_gameplay` means that only names and other wording differ. */
export type Match = "exact" | "same_gameplay" | "different_rules" | "different_game";

const pattern = /rulepack1:([a-z0-9-]+):([0-9a-f]{32}):([0-9a-f]{32})(?::([0-9a-f]{32}):([\w-]*))?\./g;

export function stampText({ game, ruleset, gameplay, baseline, patch }: Stamp): string {
  return `rulepack1:${game}:${ruleset}:${gameplay}${baseline ? `:${baseline}:${patch ?? ""}` : ""}.`;
}

export function matchOf(a: Stamp, b: Stamp): Match {
  if (a.game !== b.game) return "different_game";
  if (a.ruleset === b.ruleset) return "exact";
  return a.gameplay === b.gameplay ? "same_gameplay" : "different_rules";
}

const marker = Array.from("rulepack", (character) => character.charCodeAt(0));
const inStamp = Array.from({ length: 256 }, (_, byte) => /[\w:-]/.test(String.fromCharCode(byte)));
// Engines limit a string to about 2^29 characters, and no stamp comes near this.
const longestRun = 2 ** 28;

/** The parts of a save that could be stamps or lists of mods, as text. A large save would not fit in one string. */
function candidatesIn(bytes: Uint8Array): string {
  const parts = new Set<string>();
  let size = 0;
  for (let at = bytes.indexOf(0x72); at >= 0 && size < longestRun; at = bytes.indexOf(0x72, at + 1)) {
    if (!marker.every((byte, index) => bytes[at + index] === byte)) continue;
    let end = at;
    while (end - at < longestRun - size && inStamp[bytes[end] ?? 0]) end++;
    const part = new TextDecoder().decode(bytes.subarray(at, end + 1));
    if (!parts.has(part)) size += part.length + 1;
    parts.add(part);
    at = end - 1;
  }
  return [...parts].join(" ");
}

export function searchableText(save: string | Uint8Array | ArrayBuffer): string {
  return typeof save === "string" ? save : candidatesIn(ArrayBuffer.isView(save) ? save : new Uint8Array(save));
}

/** Finds the stamp anywhere in a save, text or binary. A bare stamp is the smallest such save. */
export function findStamp(save: string | Uint8Array | ArrayBuffer): Stamp {
  const text = searchableText(save);
  let found: Stamp | undefined;
  for (const [, game = "", ruleset = "", gameplay = "", baseline, patch] of text.matchAll(pattern)) {
    const stamp: Stamp = baseline ? { game, ruleset, gameplay, baseline, patch: patch ?? "" } : { game, ruleset, gameplay };
    if (found && matchOf(found, stamp) !== "exact") {
      throw new RulepackError("several_stamps", `the save holds two different stamps, of the rulesets ${found.ruleset} and ${ruleset}`);
    }
    if (!found?.baseline) found = stamp; // Of two forms of one stamp, the portable one says more.
  }
  if (found) return found;
  const version = /rulepack(\d{1,4}):/.exec(text)?.[1];
  if (version && version !== "1") throw new RulepackError("newer_format", `the stamp is of version ${version}; this reader knows version 1`);
  throw new RulepackError("no_stamp", version ? "the stamp is cut off or damaged; a whole one ends in a dot" : "there is no stamp in the save");
}

export function toBase64url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64url(text: string): Uint8Array {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));
}
