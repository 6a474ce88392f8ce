import type { Kart } from "../kart/kart.ts";
import { Vector } from "../vector.ts";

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
