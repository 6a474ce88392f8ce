import { Vector } from "../../vector.ts";
import type { Kart } from "../../kart/kart.ts";

/** Things further above or below than this are on another stretch of road. */
const SAME_LEVEL = 4;

/** Where something is, as seen from a kart. */
export class Bearing {
  /** In metres, negative behind. */
  ahead = 0;
  /** In metres, positive to the right. */
  aside = 0;
  readonly #offset = new Vector();

  /** False if it is not on the kart's level. */
  measure({ body }: Kart, position: Vector): boolean {
    const offset = this.#offset.setDifference(position, body.position);
    this.ahead = offset.dot(body.forward);
    this.aside = offset.dot(body.right);
    return Math.abs(offset.dot(body.up)) < SAME_LEVEL;
  }
}

/** A strip that starts at a kart and widens with distance. A negative reach looks behind. */
export interface Sector {
  reach: number;
  halfWidth: number;
  /** Metres of extra half width for each metre away. */
  spread: number;
}

export function isWithin({ ahead, aside }: Bearing, { reach, halfWidth, spread }: Sector): boolean {
  const share = ahead / reach;
  return share > 0 && share < 1 && Math.abs(aside) < halfWidth + spread * Math.abs(ahead);
}
