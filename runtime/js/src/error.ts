export type ErrorCode =
  /** The bytes are something else. */
  | "not_a_pack"
  /** The checksum, the structure or a hash is wrong, in a pack, a stamp's patch or a list of mods. */
  | "damaged"
  /** A later rulepack wrote this pack or stamp. */
  | "newer_format"
  | "no_stamp"
  | "several_stamps"
  | "no_mod_list"
  /** The server has no such pack, or there was nowhere to look. */
  | "not_found"
  /** The server failed or could not be reached. Trying again may help. */
  | "fetch_failed"
  /** The store answered with something other than the pack asked for. */
  | "wrong_pack";

/** The only error that this package throws. */
export class RulepackError extends Error {
  override readonly name = "RulepackError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function sound(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new RulepackError("damaged", `the pack is damaged: ${problem}`);
}
