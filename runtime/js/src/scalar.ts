// FlatBuffers' scalar types, read as the numbers that a ruleset's document has for them.
import { sound } from "./error.js";
import type { FlatBuffer } from "./flatbuffer.js";

/** The numbers that reflection.fbs gives these. The integer types lie between. */
export const BaseType = { tag: 1, bool: 2, long: 9, unsignedLong: 10, float: 11, double: 12, string: 13, vector: 14, object: 15, union: 16, array: 17 } as const;

type Getter = (view: DataView, at: number) => number | bigint;

const scalars: readonly (readonly [size: number, get: Getter])[] = [
  [1, (view, at) => view.getUint8(at)],
  [1, (view, at) => view.getInt8(at)],
  [1, (view, at) => view.getUint8(at)],
  [2, (view, at) => view.getInt16(at, true)],
  [2, (view, at) => view.getUint16(at, true)],
  [4, (view, at) => view.getInt32(at, true)],
  [4, (view, at) => view.getUint32(at, true)],
  [8, (view, at) => view.getBigInt64(at, true)],
  [8, (view, at) => view.getBigUint64(at, true)],
  [4, (view, at) => view.getFloat32(at, true)],
  [8, (view, at) => view.getFloat64(at, true)],
];

function scalar(base: number): readonly [number, Getter] {
  const found = scalars[base - BaseType.bool];
  sound(found, "its schema has a type that rulepack does not support");
  return found;
}

export function sizeOf(base: number): number {
  return scalar(base)[0];
}

/** A bigint only where a number could not hold it. */
export type Scalar = number | bigint;

export function narrowed(value: Scalar): Scalar {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function readScalar(buffer: FlatBuffer, base: number, at: number): Scalar {
  const [size, get] = scalar(base);
  return narrowed(get(buffer.view(at, size), at));
}

/**
 * The number with the fewest digits that reads back as this float, and of those the nearest: 0.1
 * for 0.10000000149. Hashes depend on every digit, and trying each precision in turn goes wrong at
 * ties and at powers of two, so this works in whole numbers.
 */
export function shortestFloat(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24) return value;
  const bits = new Uint32Array(Float32Array.of(Math.abs(value)).buffer)[0] ?? 0;
  const exponent = bits >>> 23;
  const fraction = bits & 0x7fffff;
  // In quarters of the last place: the value, and how far it may be missed below and above.
  const exact = 4n * BigInt(exponent ? fraction | 0x800000 : fraction);
  const below = fraction === 0 && exponent > 1 ? 1n : 2n;
  const twos = Math.max(exponent, 1) - 152;
  const edge = fraction % 2 ? 0n : 1n; // A halfway case reads back as the even float.

  for (let tens = Math.ceil(Math.log10(Math.abs(value))); ; tens--) {
    const scale = 2n ** BigInt(Math.max(twos, 0)) * 10n ** BigInt(Math.max(-tens, 0));
    const unit = 2n ** BigInt(Math.max(-twos, 0)) * 10n ** BigInt(Math.max(tens, 0));
    const digits = (exact * scale) / unit;
    const down = (exact * scale) % unit;
    const up = unit - down;
    const downFits = down < below * scale + edge;
    const upFits = up < 2n * scale + edge;
    if (!downFits && !upFits) continue;
    const goesUp = upFits && (!downFits || up < down || (up === down && digits % 2n === 1n));
    return Math.sign(value) * Number(`${goesUp ? digits + 1n : digits}e${tens}`);
  }
}
