import { RulepackError } from "./error.js";
import { isObject, patched, type JsonObject } from "./json.js";
import { asStamp, hashOf, openPack, refuseFile, rulesetOf, untranslated, type FetchOptions, type Pack, type Ruleset } from "./pack.js";
import { fromBase64url, type Stamp } from "./stamp.js";

export interface RestoreOptions<Rules = JsonObject> extends FetchOptions {
  /** Packs already open: the save's own, or the baseline of its portable stamp. */
  readonly packs?: readonly Ruleset<Rules>[];
  /** The URL of a store's folder. */
  readonly store?: string | URL;
}

/** Undefined if the store lacks it. */
async function fromStore<Rules>(hash: string, options: RestoreOptions<Rules>): Promise<Pack<Rules> | undefined> {
  if (options.store === undefined) return undefined;
  const url = `${String(options.store).replace(/\/$/, "")}/${hash.slice(0, 2)}/${hash}.rulepack`;
  refuseFile(url);
  let pack: Pack<Rules>;
  try {
    pack = await openPack<Rules>(url, options);
  } catch (cause) {
    if (!(cause instanceof RulepackError) || cause.code === "fetch_failed" || cause.code === "newer_format") throw cause;
    if (cause.code === "not_found") return undefined;
    throw new RulepackError("wrong_pack", `${url}: ${cause.message}`, { cause });
  }
  if (pack.ruleset !== hash) throw new RulepackError("wrong_pack", `${url} holds another ruleset, ${pack.ruleset}`);
  return pack;
}

async function applyPatch<Rules>(stamp: Stamp, baseline: Ruleset<Rules>): Promise<Ruleset<Rules>> {
  const patch = stamp.patch ?? "";
  try {
    const change: unknown = JSON.parse(new TextDecoder().decode(fromBase64url(patch)));
    const document = patched({ rules: structuredClone(untranslated.get(baseline) ?? baseline.rules) }, change);
    const rules = isObject(document) ? document.rules : undefined;
    if ((await hashOf(stamp.game, rules)) === stamp.ruleset) return rulesetOf({ ...stamp, baseline: baseline.ruleset, patch }, rules as Rules);
  } catch (cause) {
    throw new RulepackError("damaged", "the stamp's patch is damaged", { cause });
  }
  throw new RulepackError("damaged", `the stamp's patch does not give its ruleset, ${stamp.ruleset}`);
}

/**
 * Brings back the rules that a save was stamped with. It asks the store only if the packs at hand
 * are not enough. Rules that come of a patch are plain data alone: they have no buffer or titles.
 */
export async function restoreRules<Rules = JsonObject>(
  save: Stamp | string | Uint8Array | ArrayBuffer,
  options: RestoreOptions<Rules>,
): Promise<Ruleset<Rules>> {
  const stamp = asStamp(save);
  const sources = [
    (hash: string) => Promise.resolve(options.packs?.find((pack) => pack.ruleset === hash)),
    (hash: string) => fromStore(hash, options),
  ];
  // Hosts answer for a missing file with 403, with a page, or without the CORS header. The patch
  // may do all the same, so what went wrong is told only if it does not.
  let failure: RulepackError | undefined;
  const putAside = (error: unknown) => {
    if (!(error instanceof RulepackError)) throw error;
    failure = error;
  };
  for (const find of sources) {
    const whole = await find(stamp.ruleset).catch(putAside);
    if (whole) return whole;
    const baseline = stamp.baseline === undefined ? undefined : await find(stamp.baseline).catch((error: unknown) => Promise.reject(failure ?? error));
    if (baseline) return applyPatch(stamp, baseline);
  }
  if (failure) throw failure;
  const wanted =  stamp.baseline === undefined ? `the ruleset ${stamp.ruleset} is not` : `neither the ruleset ${stamp.ruleset} nor its baseline ${stamp.baseline} is`;
  const where = options.store === undefined ? "among the packs given" : `in the store ${String(options.store)}`;
  throw new RulepackError("not_found", `${wanted} ${where}`);
}
