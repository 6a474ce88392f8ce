import { lerp, smoothStep } from "./maths.ts";

/** A fixed value from 0 to 1 for each pair of whole numbers. */
export function speckle(x: number, y: number): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 0x3c6ef372, 0x165667b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth noise from 0 to 1 with features one unit wide. `period` must be a power of two. */
export function noise(x: number, y: number, period = 1024): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = smoothStep(0, 1, x - column);
  const mask = period - 1;
  const edge = (at: number): number =>
    lerp(speckle(column & mask, at & mask), speckle((column + 1) & mask, at & mask), across);
  return lerp(edge(row), edge(row + 1), smoothStep(0, 1, y - row));
}

/** Noise with finer and finer detail laid over it. */
export function roughNoise(x: number, y: number, period = 1024): number {
  return (4 * noise(x, y, period) + 2 * noise(2 * x, 2 * y, 2 * period) +
    noise(4 * x, 4 * y, 4 * period)) / 7;
}

/** A brightness near 1 that tiles a picture of 256 pixels: fine grain over soft blotches. */
export function grain(u: number, v: number, fine: number, soft: number): number {
  return 1 + fine * (speckle(Math.floor(u * 256), Math.floor(v * 256)) - 0.5) +
    soft * (roughNoise(u * 8, v * 8, 8) - 0.5);
}
