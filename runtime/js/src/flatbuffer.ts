// FlatBuffers for bytes that nobody vouches for. Its own JavaScript reader checks no offset.
import { sound } from "./error.js";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export class FlatBuffer {
  readonly #view: DataView;
  // Offsets may share their targets, so a small buffer could stand for endless data.
  #steps: number;
  #text: number;

  constructor(
    readonly bytes: Uint8Array,
    repeatedText = 0,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#steps = 16 * bytes.length + 1e6;
    this.#text = bytes.length + repeatedText;
  }

  get root(): Table {
    return this.table(0);
  }

  spend(steps: number): void {
    sound((this.#steps -= steps) >= 0, "it repeats its own data");
  }

  /** The bytes, once it is sure that they have that many from there on. */
  view(at: number, size: number): DataView {
    sound(at >= 0 && at + size <= this.bytes.length, "an offset leads outside it");
    return this.#view;
  }

  uint16(at: number): number {
    return this.view(at, 2).getUint16(at, true);
  }

  uint32(at: number): number {
    return this.view(at, 4).getUint32(at, true);
  }

  // Each of these takes the position of the offset that leads to the thing.

  table(slot: number): Table {
    const at = this.#follow(slot);
    return new Table(this, at, at - this.view(at, 4).getInt32(at, true));
  }

  vector(slot: number, stride: number): { first: number; count: number } {
    const at = this.#follow(slot);
    const count = this.uint32(at);
    this.view(at + 4, count * stride);
    return { first: at + 4, count };
  }

  /** What `read` makes of the position of each item. */
  items<Item>(slot: number, stride: number, read: (at: number) => Item): Item[] {
    const { first, count } = this.vector(slot, stride);
    this.spend(count);
    return Array.from({ length: count }, (_, index) => read(first + index * stride));
  }

  blob(slot: number): Uint8Array {
    const { first, count } = this.vector(slot, 1);
    return this.bytes.subarray(first, first + count);
  }

  text(slot: number): string {
    const bytes = this.blob(slot);
    sound((this.#text -= bytes.length) >= 0, "it repeats its own text");
    try {
      return utf8.decode(bytes);
    } catch {
      sound(false, "a text is not UTF-8");
    }
  }

  #follow(slot: number): number {
    const offset = this.uint32(slot);
    sound(offset > 0, "an offset leads to itself");
    return slot + offset;
  }
}

/** Fields go by their ids, from 0 in the order declared. */
export class Table {
  constructor(
    readonly buffer: FlatBuffer,
    readonly at: number,
    readonly vtable: number,
  ) {}

  /** The position of the field, or 0 if it is absent. */
  find(id: number): number {
    this.buffer.spend(1);
    const entry = 4 + 2 * id;
    const offset = entry < this.buffer.uint16(this.vtable) && this.buffer.uint16(this.vtable + entry);
    return offset ? this.at + offset : 0;
  }

  required(id: number): number {
    const at = this.find(id);
    sound(at, "a required field is missing");
    return at;
  }

  /** An unsigned integer of that many bytes. */
  unsigned(id: number, size: 1 | 2 | 4, fallback = 0): number {
    const at = this.find(id);
    if (!at) return fallback;
    const view = this.buffer.view(at, size);
    return size === 1 ? view.getUint8(at) : size === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  }

  text(id: number): string {
    const at = this.find(id);
    return at ? this.buffer.text(at) : "";
  }

  tables(id: number): Table[] {
    const at = this.find(id);
    return at ? this.buffer.items(at, 4, (slot) => this.buffer.table(slot)) : [];
  }
}
