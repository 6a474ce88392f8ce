export const FULL_TURN = 2 * Math.PI;
export const QUARTER_TURN = Math.PI / 2;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** NaN for no values. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** 0 up to `from`, 1 from `to` on, and an S-curve between. `from` may be the larger. */
export function smoothStep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Moves `value` towards `target` by at most `step`, without passing it. */
export function approach(value: number, target: number, step: number): number {
  return value + clamp(target - value, -step, step);
}

export function radians(degrees: number): number {
  return degrees * Math.PI / 180;
}

/** The same angle, from -π to π. */
export function wrapAngle(angle: number): number {
  return angle - FULL_TURN * Math.round(angle / FULL_TURN);
}

/** Heading 0 faces +z and grows towards +x, which is to the right. */
export function headingOf(x: number, z: number): number {
  return Math.atan2(x, z);
}

/** `Math.hypot` guards against overflow, which makes it several times slower than this. */
export function length2(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

export function length3(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** The last of some rows, in rising order of `key`, that is at or before `value`. Else the first. */
export function indexAt<Key extends string>(
  rows: readonly Record<Key, number>[],
  key: Key,
  value: number,
): number {
  let low = 0;
  let high = rows.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rows[middle][key] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
