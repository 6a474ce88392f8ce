import { lerp } from "../../lib/maths.ts";
import { brakeDeceleration } from "../kart/engine.ts";
import type { Kart } from "../kart/kart.ts";
import type { Line, LineCursor } from "./line.ts";

/** Corners are planned for this share of full lock, which leaves some to correct with. */
const LOCK_USED = 0.92;
/** Brakes take time to bite, so they are planned at this share of their strength. */
const BRAKE_USED = 0.6;
/** In m/s². Slow karts could stop faster, but are there before the brakes have built up. */
const MOST_BRAKING = 8;
const MIN_CORNER_SPEED = 5;
const MAX_SPEED = 100;
/** The plan is made again when wear or fuel has changed the steering by this share. */
const STALE_SHARE = 0.015;
const REFERENCE_SPEED = 20;

/** The fastest a kart may be at each point of a line, on its present tyres, to make what follows. */
export class SpeedPlan {
  readonly #speeds: Float64Array;
  #plannedLock = NaN;

  constructor(readonly kart: Kart, readonly line: Line) {
    this.#speeds = new Float64Array(line.points.length);
    this.refresh();
  }

  at({ index, beyond }: LineCursor): number {
    const { line } = this;
    const share = beyond > 0 ? Math.min(beyond / line.lengths[index], 1) : 0;
    return lerp(this.#speeds[index], this.#speeds[line.wrap(index + 1)], share);
  }

  refresh(): void {
    const lock = this.kart.curvature(REFERENCE_SPEED);
    if (Math.abs(lock - this.#plannedLock) <= STALE_SHARE * Math.abs(lock)) return;
    this.#plannedLock = lock;
    this.#limitCorners();
    this.#leaveRoomToBrake();
  }

  #limitCorners(): void {
    const { kart, line } = this;
    const tightest = Float64Array.from(
      { length: MAX_SPEED + 1 },
      (_, speed) => LOCK_USED * kart.curvature(speed),
    );
    line.points.forEach(({ speedLimit }, index) => {
      const curvature = Math.abs(line.curvatures[index]);
      let speed = MIN_CORNER_SPEED;
      while (speed < MAX_SPEED && tightest[speed + 1] >= curvature) speed++;
      if (speed < MAX_SPEED && tightest[speed] > curvature) {
        speed += (tightest[speed] - curvature) / (tightest[speed] - tightest[speed + 1]);
      }
      this.#speeds[index] = Math.min(speed, speedLimit);
    });
  }

  #leaveRoomToBrake(): void {
    const { kart, line } = this;
    const speeds = this.#speeds;
    // Twice round a closed line, so that a corner after its start slows the end too.
    for (let step = (line.closed ? 2 : 1) * speeds.length - 2; step >= 0; step--) {
      const index = line.wrap(step);
      const next = speeds[line.wrap(step + 1)];
      const strongest = brakeDeceleration(kart, kart.stats.engine.brakeFactor, next);
      const braking = Math.min(BRAKE_USED * strongest, MOST_BRAKING);
      const reachable = Math.sqrt(next * next + 2 * braking * line.lengths[index]);
      speeds[index] = Math.min(speeds[index], reachable);
    }
  }
}
