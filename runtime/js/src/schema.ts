// The binary schema in a pack, as far as reading its rules needs it. Field ids are reflection.fbs's.
import { sound } from "./error.js";
import { FlatBuffer, type Table } from "./flatbuffer.js";
import { BaseType, readScalar, sizeOf, type Scalar } from "./scalar.js";

export type Type =
  | { kind: "scalar"; size: number; base: number; names: Map<Scalar, string> | undefined; isFlags: boolean }
  | { kind: "text"; size: number }
  | { kind: "list"; size: number; item: Type }
  | { kind: "array"; size: number; item: Type; length: number }
  | Group;

/** A table, a struct or a union, whose fields are its members and have their tags for ids. */
export interface Group {
  kind: "table" | "struct" | "union";
  size: number;
  /** Without the key, if it is a collection's entry. */
  fields: Field[];
  key?: Field;
}

export interface Field {
  name: string;
  type: Type;
  id: number;
  /** Within a struct. */
  offset: number;
  /** Undefined where an absent value stays absent. */
  fallback: Scalar | undefined;
  required: boolean;
  cosmetic: boolean;
  translate: boolean;
  /** Its former names. */
  was: string[];
}

const none = 0xffffffff;

function attribute(owner: Table, id: number, name: string): string | undefined {
  return owner.tables(id).find((pair) => pair.text(0) === name)?.text(1);
}

function numberAt(table: Table, id: number, base: number): Scalar {
  const at = table.find(id);
  return at ? readScalar(table.buffer, base, at) : 0;
}

/** Reflection has every integer in 64 bits. */
function wideBase(base: number): number {
  return base === BaseType.unsignedLong ? base : BaseType.long;
}

/** Any other key only orders its list. */
function makesIds(key: Type): boolean {
  return key.kind === "text" || (key.kind === "scalar" && !key.isFlags && key.base > BaseType.bool && key.base < BaseType.float);
}

export function readSchema(bytes: Uint8Array): { game: string; root: Group } {
  sound(bytes.length <= 16 * 2 ** 20, "its schema is over 16 MiB");
  // Schemas share their strings, so they get more room for repeats than rules do.
  const buffer = new FlatBuffer(bytes, 64);
  const objects = buffer.root.tables(0);
  const enums = buffer.root.tables(1);
  const rootTable = buffer.table(buffer.root.required(4));
  // A schema that declares an attribute `was` itself keeps its own meaning.
  const hasRenames = /\bwas\b/.test(attribute(rootTable, 5, "rulepack_interprets") ?? "");
  const choices = new Map<string, Type>();
  const groups = new Map<string, Group>();
  const unfilled: (() => void)[] = [];

  function typeOf(base: number, index: number, inList: boolean): Type {
    if (base === BaseType.string) return { kind: "text", size: 4 };
    if (base !== BaseType.object) return choices.get(`${base} ${index}`) ?? choiceOf(base, index);
    const object = objects[index];
    sound(object, "its schema names a table that it lacks");
    return groupOf(object, inList);
  }

  /** A scalar, which may be an enum, or else a union. */
  function choiceOf(base: number, index: number): Type {
    const values = enums[index]?.tables(1);
    const type: Type = base === BaseType.union ? { kind: "union", size: 4, fields: [] } : {
      kind: "scalar",
      size: sizeOf(base),
      base,
      names: values && new Map(values.map((value) => [numberAt(value, 1, wideBase(base)), value.text(0)])),
      isFlags: enums[index] !== undefined && attribute(enums[index], 4, "bit_flags") !== undefined,
    };
    choices.set(`${base} ${index}`, type);
    if (type.kind === "union") unfilled.push(() => (type.fields = (values ?? []).filter((value) => numberAt(value, 1, BaseType.long) !== 0).map(memberOf)));
    return type;
  }

  function memberOf(value: Table): Field {
    const type = buffer.table(value.required(3));
    const id = Number(numberAt(value, 1, BaseType.long));
    return { name: value.text(0), type: typeOf(type.unsigned(0, 1), type.unsigned(2, 4, none), false), id, offset: 0, fallback: undefined, required: false, cosmetic: false, translate: false, was: [] };
  }

  function wholeTypeOf(type: Table): Type {
    const base = type.unsigned(0, 1);
    const index = type.unsigned(2, 4, none);
    if (base !== BaseType.vector && base !== BaseType.array) return typeOf(base, index, false);
    const item = typeOf(type.unsigned(1, 1), index, base === BaseType.vector);
    const length = type.unsigned(3, 2);
    return base === BaseType.vector ? { kind: "list", size: 4, item } : { kind: "array", size: length * item.size, item, length };
  }

  function fieldOf(field: Table): Field {
    const type = buffer.table(field.required(1));
    const base = type.unsigned(0, 1);
    const isOptional = base >= BaseType.string || field.unsigned(11, 1) !== 0;
    return {
      name: field.text(0),
      type: wholeTypeOf(type),
      id: field.unsigned(2, 2),
      offset: field.unsigned(3, 2),
      fallback: isOptional ? undefined : base >= BaseType.float ? numberAt(field, 5, BaseType.double) : numberAt(field, 4, wideBase(base)),
      required: field.unsigned(7, 1) !== 0,
      cosmetic: attribute(field, 9, "cosmetic") !== undefined,
      translate: attribute(field, 9, "translate") !== undefined,
      was: (hasRenames ? attribute(field, 9, "was")?.match(/\w+/g) : undefined) ?? [],
    };
  }

  // Tables can refer to each other in circles, so they are filled from a queue.
  function groupOf(object: Table, inList: boolean): Group {
    const name = `${object.at} ${inList}`;
    const known = groups.get(name);
    if (known) return known;
    const isStruct = object.unsigned(2, 1) !== 0;
    const group: Group = { kind: isStruct ? "struct" : "table", size: isStruct ? object.unsigned(4, 4) : 4, fields: [] };
    groups.set(name, group);
    unfilled.push(() => {
      for (const field of object.tables(1)) {
        const type = buffer.table(field.required(1));
        const isTag = type.unsigned(0, 1) === BaseType.tag || type.unsigned(1, 1) === BaseType.tag;
        const isKey = inList && !isStruct && field.unsigned(8, 1) !== 0;
        if (isTag || (field.unsigned(6, 1) !== 0 && !isKey)) continue;
        const each = fieldOf(field);
        if (isKey && makesIds(each.type)) group.key = each;
        else group.fields.push(each);
      }
    });
    return group;
  }

  const root = groupOf(rootTable, false);
  for (const fill of unfilled) fill();
  return { game: attribute(rootTable, 5, "game") ?? "", root };
}

/** The field that is all that a collection's entries hold, if they are of that kind. */
export function bareField(entry: Group): Field | undefined {
  return entry.fields.length === 1 && entry.fields[0]?.name === "value" ? entry.fields[0] : undefined;
}
