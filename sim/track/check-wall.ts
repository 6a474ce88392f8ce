import type { CheckLine } from "../../formats/track/track.ts";
import {
  along,
  cross,
  dot,
  midpoint,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";
import type { Driveline } from "./driveline.ts";
import { quadAt } from "./place.ts";

/** How far a wall reaches under and over its line. */
const BELOW = 1;
const ABOVE = 4;
/** Half of what a kart covers between two of its driver's glances. */
const LEVEL_WITHIN = 0.6;

const crossing = new Vector();

/** The wall of a check line or cannon, which a kart's nose has to pass through. */
export class CheckWall {
  readonly p1: Vec3;
  readonly p2: Vec3;
  /** Under p1, under p2, over p2 and over p1. */
  readonly corners: readonly [Vec3, Vec3, Vec3, Vec3];

  readonly #origin: Vector;
  readonly #normal: Vector;
  readonly #offset: number = NaN;
  /** Dot products with these give a point's share of the width, and its height. */
  readonly #toShare: Vector;
  readonly #toHeight: Vector;

  constructor({ p1, p2, upright }: CheckLine, driveline: Driveline | null) {
    const up = (upright ? null : quadAt(driveline, midpoint(p1, p2))?.normal) ?? UP;
    const span = subtract(p2, p1);
    const normal = normalize(cross(span, up));
    const squareToUp = cross(up, normal);
    const squareToSpan = cross(normal, span);
    this.p1 = p1;
    this.p2 = p2;
    this.corners = [
      along(p1, up, -BELOW),
      along(p2, up, -BELOW),
      along(p2, up, ABOVE),
      along(p1, up, ABOVE),
    ];
    this.#origin = Vector.from(p1);
    this.#normal = Vector.from(normal);
    this.#offset = dot(normal, p1);
    this.#toShare = Vector.from(scale(squareToUp, 1 / dot(squareToUp, span)));
    this.#toHeight = Vector.from(scale(squareToSpan, 1 / dot(squareToSpan, up)));
  }

  /** Whether a straight move passes through the wall, in either direction. */
  isCrossed(from: Vector, to: Vector): boolean {
    const before = this.#normal.dot(from) - this.#offset;
    const after = this.#normal.dot(to) - this.#offset;
    if (before < 0 === after < 0) return false;
    crossing.copy(from).mix(to, before / (before - after)).addScaled(this.#origin, -1);
    const share = crossing.dot(this.#toShare);
    const height = crossing.dot(this.#toHeight);
    return share >= 0 && share <= 1 && height >= -BELOW && height <= ABOVE;
  }

  /** From its plane, so never more than from the wall itself. */
  distanceTo(point: Vector): number {
    return Math.abs(this.#normal.dot(point) - this.#offset);
  }

  /** Whether a point is level with the wall, but up to `reach` past one of its ends. */
  isBeside(point: Vector, reach: number): boolean {
    if (Math.abs(this.#normal.dot(point) - this.#offset) > LEVEL_WITHIN) return false;
    const share = this.shareAt(point);
    return (share < 0 || share > 1) &&
      point.distanceTo(crossing.setVec3(share < 0 ? this.p1 : this.p2)) < reach;
  }

  /** Where a point is across the wall: 0 at p1 and 1 at p2. */
  shareAt(point: Vector): number {
    return crossing.setDifference(point, this.#origin).dot(this.#toShare);
  }
}
