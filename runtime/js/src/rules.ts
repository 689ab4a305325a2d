// A game's buffer as plain data, and that data without its wording.
import { sound } from "./error.js";
import { FlatBuffer, type Table } from "./flatbuffer.js";
import { isObject, maxDepth, type Json, type JsonObject } from "./json.js";
import { BaseType, readScalar, shortestFloat } from "./scalar.js";
import { bareField, type Group, type Type } from "./schema.js";

function scalarOf(type: Type, number: number): Json {
  sound(type.kind === "scalar" && Math.abs(number) <= Number.MAX_SAFE_INTEGER, "a number is impossible");
  if (type.base === BaseType.bool) return number !== 0;
  if (!type.names) return (type.base === BaseType.float ? shortestFloat(Math.fround(number)) : number) + 0; // Never -0.
  const name = type.names.get(number);
  sound(name !== undefined, "a choice is not among those of its field");
  return name;
}

function isEmpty(value: Json): boolean {
  return Array.isArray(value) ? value.length === 0 : Object.keys(value).length === 0;
}

export function readRules(bytes: Uint8Array, root: Group): JsonObject {
  const buffer = new FlatBuffer(bytes);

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
      case "list": {
        const { item } = type;
        if (item.kind !== "table" || !item.key) return buffer.items(at, Math.max(item.size, 1), (slot) => read(item, slot, depth + 1));
        const { id } = item.key;
        return Object.fromEntries(buffer.items(at, 4, (slot) => readEntry(item, id, buffer.table(slot), depth + 1)));
      }
    }
  }

  function readEntry(type: Group, keyId: number, table: Table, depth: number): [string, Json] {
    const id = buffer.text(table.required(keyId));
    const bare = bareField(type);
    if (!bare) return [id, readTable(type, table, depth)];
    const isWritten = table.find(bare.id) !== 0 || bare.fallback === undefined;
    return [id, isWritten ? read(bare.type, table.required(bare.id), depth) : scalarOf(bare.type, bare.fallback ?? 0)];
  }

  function readTable(type: Group, table: Table, depth: number): JsonObject {
    const members: [string, Json][] = [];
    for (const field of type.fields) {
      const at = field.required ? table.required(field.id) : table.find(field.id);
      const value = at ? read(field.type, at, depth + 1) : field.fallback === undefined ? undefined : scalarOf(field.type, field.fallback);
      if (value !== undefined && !(field.type.kind === "list" && isEmpty(value))) members.push([field.name, value]);
    }
    return Object.fromEntries(members);
  }

  sound(root.kind === "table", "its schema's root is not a table");
  return readTable(root, buffer.root, 0);
}

/** What the gameplay hash is of. */
export function withoutWording(type: Type, value: Json): Json {
  if (type.kind === "list") {
    const { item } = type;
    if (Array.isArray(value)) return value.map((each) => withoutWording(item, each));
    const entry = (item.kind === "table" ? bareField(item)?.type : undefined) ?? item;
    return Object.fromEntries(Object.entries(value).map(([id, each]) => [id, withoutWording(entry, each as Json)]));
  }
  if (type.kind === "scalar" || type.kind === "text" || !isObject(value)) return value;
  const members: [string, Json][] = [];
  for (const field of type.fields) {
    const inner = Object.hasOwn(value, field.name) ? value[field.name] : undefined;
    if (inner !== undefined && !field.cosmetic) members.push([field.name, withoutWording(field.type, inner)]);
  }
  return Object.fromEntries(members);
}
