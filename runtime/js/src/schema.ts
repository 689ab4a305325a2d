// The binary schema in a pack, as far as reading its rules needs it. Field ids are reflection.fbs's.
import { sound } from "./error.js";
import { FlatBuffer, type Table } from "./flatbuffer.js";
import { BaseType, readScalar, sizeOf } from "./scalar.js";

export type Type =
  | { kind: "scalar"; size: number; base: number; names: Map<number, string> | undefined }
  | { kind: "text"; size: number }
  | { kind: "list"; size: number; item: Type }
  | Group;

/** A table or a struct. */
export interface Group {
  kind: "table" | "struct";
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
  fallback: number | undefined;
  required: boolean;
  cosmetic: boolean;
}

const none = 0xffffffff;
const long = 9;

function attribute(owner: Table, id: number, name: string): string | undefined {
  return owner.tables(id).find((pair) => pair.text(0) === name)?.text(1);
}

function numberAt(table: Table, id: number, base: number): number {
  const at = table.find(id);
  return at ? readScalar(table.buffer, base, at) : 0;
}

export function readSchema(bytes: Uint8Array): { game: string; root: Group } {
  sound(bytes.length <= 16 * 2 ** 20, "its schema is over 16 MiB");
  // Schemas share their strings, so they get more room for repeats than rules do.
  const buffer = new FlatBuffer(bytes, 64);
  const objects = buffer.root.tables(0);
  const enums = buffer.root.tables(1).map((each) => new Map(each.tables(1).map((value) => [numberAt(value, 1, long), value.text(0)])));
  const groups = new Map<string, Group>();
  const unfilled: (() => void)[] = [];

  function typeOf(base: number, index: number, inList: boolean): Type {
    if (base === BaseType.string) return { kind: "text", size: 4 };
    if (base !== BaseType.object) return { kind: "scalar", size: sizeOf(base), base, names: enums[index] };
    const object = objects[index];
    sound(object, "its schema names a table that it lacks");
    return groupOf(object, inList);
  }

  function fieldOf(field: Table): Field {
    const type = buffer.table(field.required(1));
    const base = type.unsigned(0, 1);
    const index = type.unsigned(2, 4, none);
    const isOptional = base >= BaseType.string || field.unsigned(11, 1) !== 0;
    return {
      name: field.text(0),
      type: base === BaseType.vector ? { kind: "list", size: 4, item: typeOf(type.unsigned(1, 1), index, true) } : typeOf(base, index, false),
      id: field.unsigned(2, 2),
      offset: field.unsigned(3, 2),
      fallback: isOptional ? undefined : base >= BaseType.float ? numberAt(field, 5, BaseType.double) : numberAt(field, 4, long),
      required: field.unsigned(7, 1) !== 0,
      cosmetic: attribute(field, 9, "cosmetic") !== undefined,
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
        const isDeprecated = field.unsigned(6, 1) !== 0;
        if (inList && field.unsigned(8, 1)) group.key = fieldOf(field);
        else if (!isDeprecated) group.fields.push(fieldOf(field));
      }
    });
    return group;
  }

  const rootTable = buffer.table(buffer.root.required(4));
  const root = groupOf(rootTable, false);
  for (const fill of unfilled) fill();
  return { game: attribute(rootTable, 5, "game") ?? "", root };
}

/** The field that is all that a collection's entries hold, if they are of that kind. */
export function bareField(entry: Group): Field | undefined {
  return entry.fields.length === 1 && entry.fields[0]?.name === "value" ? entry.fields[0] : undefined;
}
