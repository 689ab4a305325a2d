export { RulepackError, type ErrorCode } from "./error.js";
export type { Json, JsonObject } from "./json.js";
export { findModList, type ListedMod } from "./mod-list.js";
export { openPack, type FetchOptions, type ModTitle, type Pack, type Ruleset } from "./pack.js";
export { restoreRules, type RestoreOptions } from "./restore.js";
export { findStamp, type Match, type Stamp } from "./stamp.js";
