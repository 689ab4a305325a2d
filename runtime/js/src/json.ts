import { sound } from "./error.js";

export type Json = boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** Deeper than any ruleset, and far short of the stack's limit. */
export const maxDepth = 100;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** RFC 8785, whose numbers, escapes and order of keys are JavaScript's own. */
export function canonical(value: unknown, depth = 0): string {
  sound(depth <= maxDepth, "its rules nest too deep");
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, depth + 1)).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key], depth + 1)}`);
  return `{${members.join(",")}}`;
}

/** RFC 7386. It goes through a Map, so that an id such as "__proto__" is an id like any other. */
export function patched(target: unknown, patch: unknown, depth = 0): unknown {
  sound(depth <= maxDepth, "its rules nest too deep");
  if (!isObject(patch)) return patch;
  const members = new Map<string, unknown>(isObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries<unknown>(patch)) {
    if (value === null) members.delete(key);
    else members.set(key, patched(members.get(key), value, depth + 1));
  }
  return Object.fromEntries(members);
}
