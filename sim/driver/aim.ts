import type { Kart } from "../kart/kart.ts";
import { Vector } from "../vector.ts";

/** Things further above or below than this, in metres, are on another stretch of road. */
const SAME_LEVEL = 4;

/** A point as a kart sees it. */
export class Aim {
  right = 0;
  ahead = 0;
  readonly #offset = new Vector();

  at({ body }: Kart, point: Vector): this {
    this.#offset.setDifference(point, body.position);
    this.right = this.#offset.dot(body.right);
    this.ahead = this.#offset.dot(body.forward);
    return this;
  }

  /** As `at`. False if the point is not on the kart's level. */
  measure(kart: Kart, point: Vector): boolean {
    return Math.abs(this.at(kart, point).#offset.dot(kart.body.up)) < SAME_LEVEL;
  }

  /** Of the circle that leaves along the kart's heading and passes through the point. */
  get curvature(): number {
    return this.right && 2 * this.right / (this.right * this.right + this.ahead * this.ahead);
  }
}

/** The input that gives `steering` in the running skid. Past ±1 the skid cannot give it. */
export function inputInSkid({ skid, stats }: Kart, steering: number): number {
  const { reduceTurnMin, reduceTurnMax } = stats.skid;
  const share = (steering * skid.direction - reduceTurnMin) / (reduceTurnMax - reduceTurnMin);
  return skid.direction * (2 * share - 1) || 0;
}

/** A strip that starts at a kart and widens with distance. A negative reach looks behind. */
export interface Sector {
  reach: number;
  halfWidth: number;
  /** Metres of extra half width for each metre away. */
  spread: number;
}

export function isWithin({ ahead, right }: Aim, { reach, halfWidth, spread }: Sector): boolean {
  const share = ahead / reach;
  return share > 0 && share < 1 && Math.abs(right) < halfWidth + spread * Math.abs(ahead);
}
