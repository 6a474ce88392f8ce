// Each function here allocates, so code that runs every tick uses `Vector` instead.
import { length3, lerp } from "./maths.ts";

/** A point or direction in the game's frame: left-handed, x right, y up, z forward. */
export type Vec3 = readonly [x: number, y: number, z: number];

export const UP: Vec3 = [0, 1, 0];

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

/** `point + direction × amount` */
export function along(point: Vec3, direction: Vec3, amount: number): Vec3 {
  return add(point, scale(direction, amount));
}

export function mix(a: Vec3, b: Vec3, share: number): Vec3 {
  return [lerp(a[0], b[0], share), lerp(a[1], b[1], share), lerp(a[2], b[2], share)];
}

export function midpoint(a: Vec3, b: Vec3): Vec3 {
  return mix(a, b, 0.5);
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** In the game's frame, `cross(up, forward)` points to the right. */
export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(a: Vec3): number {
  return length3(a[0], a[1], a[2]);
}

export function distance(a: Vec3, b: Vec3): number {
  return length3(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** The direction of `a`, or `fallback` where it has none. */
export function normalize(a: Vec3, fallback: Vec3 = UP): Vec3 {
  const size = length(a);
  return size > 0 ? scale(a, 1 / size) : fallback;
}
