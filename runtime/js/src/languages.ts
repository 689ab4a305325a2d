// A translation is made by copying the rules, appending the translated texts, and pointing each offset at its new text.
import { sound } from "./error.js";
import type { Table } from "./flatbuffer.js";

export interface Language {
  readonly tag: string;
  readonly catalogue: Uint8Array;
  /** The structs Translated of schema/pack.fbs. */
  readonly translated: DataView;
}

const translatedSize = 12;

export function readLanguage(table: Table): Language {
  const { bytes } = table.buffer;
  const { first, count } = table.buffer.vector(table.required(2), translatedSize);
  const translated = new DataView(bytes.buffer, bytes.byteOffset + first, count * translatedSize);
  return { tag: table.text(0), catalogue: table.buffer.blob(table.required(1)), translated };
}

/** The form in which tags are compared: "pt-br" for "pt_BR.UTF-8". */
const keyOf = (tag: string) => tag.replace(/\.[^@]*/, "").replaceAll("_", "-").toLowerCase();

/** The languages that serve for the tag, the most general first: sr, sr-RS, sr@latin and sr-RS@latin. */
function chainFor(tag: string, languages: readonly Language[]): Language[] {
  const [base = "", modifier] = keyOf(tag).split("@");
  const keys = Array.from(base.matchAll(/-|$/g), ({ index }) => base.slice(0, index));
  if (modifier !== undefined) keys.push(...keys.map((key) => `${key}@${modifier}`));
  return keys.flatMap((key) => languages.find((language) => keyOf(language.tag) === key) ?? []);
}

/** Gives the buffer with one language's texts in place of its own. Each part of the catalogue is appended at most once. */
function withTexts(rules: Uint8Array, ownSize: number, { catalogue, translated }: Language): Uint8Array {
  // A string's length, padding and final zero take less room than its struct Translated.
  const result = new Uint8Array(rules.length + catalogue.length + translated.byteLength);
  const view = new DataView(result.buffer);
  result.set(rules);
  let [end, string, lastStart, lastEnd] = [rules.length, 0, -1, 0];
  for (let at = 0; at < translated.byteLength; at += translatedSize) {
    const [offsetAt, start, size] = [translated.getUint32(at, true), translated.getUint32(at + 4, true), translated.getUint32(at + 8, true)];
    sound(offsetAt + 4 <= ownSize && start + size <= catalogue.length && (start === lastStart || start >= lastEnd), "a translation is unsound");
    if (start !== lastStart) {
      string = end + (-end & 3);
      view.setUint32(string, size, true);
      result.set(catalogue.subarray(start, start + size), string + 4);
      [end, lastStart, lastEnd] = [string + 4 + size + 1, start, start + size];
    }
    view.setUint32(offsetAt, string - offsetAt, true);
  }
  return result.subarray(0, end);
}

export function translatedBuffer(rules: Uint8Array, languages: readonly Language[], tag: string): Uint8Array {
  return chainFor(tag, languages).reduce((buffer, language) => withTexts(buffer, rules.length, language), rules);
}
