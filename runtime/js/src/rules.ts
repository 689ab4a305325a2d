// A game's buffer as plain data, and that data without its wording or under a later schema's names.
import { sound } from "./error.js";
import { FlatBuffer, type Table } from "./flatbuffer.js";
import { isObject, maxDepth, type Json, type JsonObject } from "./json.js";
import { BaseType, narrowed, readScalar, shortestFloat, type Scalar } from "./scalar.js";
import { bareField, type Field, type Group, type Type } from "./schema.js";

/** JSON has no number for a huge integer, an infinity or a NaN, so those are text. */
function numberOf(value: Scalar): Json {
  if (typeof value === "bigint") return String(value);
  if (Number.isFinite(value)) return value + 0; // Never -0.
  return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
}

/** The names in the order of their bits, and then all other bits as one number. */
function flagsOf(names: Map<Scalar, string>, value: Scalar): Json[] {
  let bits = BigInt(value);
  const flags: Json[] = [];
  for (let bit = 1n; bit < 1n << 64n && (bits < 0n || bit <= bits); bit <<= 1n) {
    const name = bits & bit ? names.get(narrowed(bit)) : undefined;
    if (name === undefined) continue;
    flags.push(name);
    bits &= ~bit;
  }
  return bits ? [...flags, numberOf(narrowed(bits))] : flags;
}

function scalarOf(type: Type, value: Scalar): Json {
  sound(type.kind === "scalar", "a number is impossible");
  if (type.base === BaseType.bool) return value !== 0;
  if (type.base === BaseType.double) return numberOf(value);
  if (type.base === BaseType.float) {
    const float = Math.fround(Number(value));
    return numberOf(Number.isFinite(float) ? shortestFloat(float) : float);
  }
  return type.isFlags && type.names ? flagsOf(type.names, value) : (type.names?.get(value) ?? numberOf(value));
}

function isEmpty(value: Json): boolean {
  return Array.isArray(value) ? value.length === 0 : Object.keys(value).length === 0;
}

export function readRules(bytes: Uint8Array, root: Group, repeatedText = 0): JsonObject {
  const buffer = new FlatBuffer(bytes, repeatedText);

  function read(type: Type, at: number, depth: number): Json {
    sound(depth <= maxDepth, "its rules nest too deep");
    switch (type.kind) {
      case "scalar":
        return scalarOf(type, readScalar(buffer, type.base, at));
      case "text":
        return buffer.text(at);
      case "table":
        return readTable(type, buffer.table(at), depth);
      case "struct":
        buffer.spend(type.fields.length + 1);
        return Object.fromEntries(type.fields.map((field) => [field.name, read(field.type, at + field.offset, depth + 1)]));
      case "union":
        return readMember(type, -1, at, depth); // Only readField knows the tag, so this schema is unsound.
      case "array":
        buffer.spend(type.length);
        return Array.from({ length: type.length }, (_, index) => read(type.item, at + index * type.item.size, depth + 1));
      case "list": {
        const { item } = type;
        if (item.kind !== "table" || !item.key) return buffer.items(at, Math.max(item.size, 1), (slot) => read(item, slot, depth + 1));
        const { key } = item;
        return Object.fromEntries(buffer.items(at, 4, (slot) => readEntry(item, key, buffer.table(slot), depth + 1)));
      }
    }
  }

  function readMember(type: Group, tag: number, at: number, depth: number): JsonObject {
    if (tag === 0) return {};
    const member = type.fields.find(({ id }) => id === tag);
    sound(member, "a union has no such member");
    // Here even a struct is reached by an offset.
    return { [member.name]: read(member.type, member.type.kind === "struct" ? at + buffer.uint32(at) : at, depth + 1) };
  }

  /** A union's tag, or a list's tags, are in the field before it. */
  function readField({ type, id, required, fallback }: Field, table: Table, depth: number): Json | undefined {
    const at = required ? table.required(id) : table.find(id);
    if (!at) return fallback === undefined ? undefined : scalarOf(type, fallback);
    if (type.kind === "union") return readMember(type, table.unsigned(id - 1, 1), at, depth);
    if (type.kind !== "list" || type.item.kind !== "union") return read(type, at, depth);
    const { item } = type;
    const tags = buffer.blob(table.required(id - 1));
    return buffer.items(at, 4, (slot) => slot).map((slot, index) => readMember(item, tags[index] ?? -1, slot, depth + 1));
  }

  function readEntry(type: Group, key: Field, table: Table, depth: number): [string, Json] {
    const id = read(key.type, table.required(key.id), depth) as string | number;
    const bare = bareField(type);
    const value = bare ? readField(bare, table, depth) : readTable(type, table, depth);
    sound(value !== undefined, "a required field is missing");
    return [String(id), value];
  }

  function readTable(type: Group, table: Table, depth: number): JsonObject {
    const members: [string, Json][] = [];
    for (const field of type.fields) {
      const value = readField(field, table, depth + 1);
      const mayBeEmpty = field.type.kind === "list" || field.type.kind === "union";
      if (value !== undefined && !(mayBeEmpty && isEmpty(value))) members.push([field.name, value]);
    }
    return Object.fromEntries(members);
  }

  sound(root.kind === "table", "its schema's root is not a table");
  return readTable(root, buffer.root, 0);
}

/** Rebuilds each table in the value. `keyOf` gives the key to take a field's value from, or undefined to drop the field.
 * `hides` tells whether to blank the entries of a collection that holds bare values of that field. */
function rebuilt(type: Type, value: Json, keyOf: (field: Field, table: JsonObject) => string | undefined, hides: (bare: Field) => boolean = () => false): Json {
  if (type.kind === "list" || type.kind === "array") {
    const { item } = type;
    if (Array.isArray(value)) return value.map((each) => rebuilt(item, each, keyOf, hides));
    const bare = item.kind === "table" ? bareField(item) : undefined;
    const entry = bare?.type ?? item;
    return Object.fromEntries(Object.entries(value).map(([id, each]) => [id, bare && hides(bare) ? "" : rebuilt(entry, each as Json, keyOf, hides)]));
  }
  if (type.kind === "scalar" || type.kind === "text" || !isObject(value)) return value;
  const members: [string, Json][] = [];
  for (const field of type.fields) {
    const key = keyOf(field, value);
    const inner = key !== undefined && Object.hasOwn(value, key) ? value[key] : undefined;
    if (inner !== undefined) members.push([field.name, rebuilt(field.type, inner, keyOf, hides)]);
  }
  return Object.fromEntries(members);
}

/** What the gameplay hash is of. */
export function withoutWording(root: Group, rules: JsonObject): Json {
  return rebuilt(root, rules, ({ name, cosmetic }) => (cosmetic ? undefined : name));
}

/** What no translation may change. */
export function withoutTranslatable(root: Group, rules: JsonObject): Json {
  return rebuilt(root, rules, ({ name, translate }) => (translate ? undefined : name), (bare) => bare.translate);
}

export function withCurrentNames(root: Group, rules: Json): Json {
  return rebuilt(root, rules, ({ name, was }, table) => [name, ...was].find((key) => Object.hasOwn(table, key)));
}
