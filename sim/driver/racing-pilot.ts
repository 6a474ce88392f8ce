import { clamp } from "../../formats/maths.ts";
import type { Kart } from "../kart/kart.ts";
import type { Driveline } from "../track/driveline.ts";
import { LinePilot } from "./line-pilot.ts";
import { type RacingLine, racingLineOf } from "./racing-line.ts";

/** The kart has lost the line when it is this far beyond the width of the road from it. */
const LOST_MARGIN = 4;
/** With room for this many times its speed, more is welcome. */
const SPEED_IN_HAND = 1.4;
/** Ticks between looks at whether it has, or has found it again. */
const REVIEW_TICKS = 30;

/** Drives the racing line, for as long as the kart is anywhere near it. */
export class RacingPilot {
  readonly pilot: LinePilot;
  readonly #racingLine: RacingLine;
  isOnLine = false;
  #ticksToReview = 0;

  constructor(readonly kart: Kart, driveline: Driveline, skids: boolean) {
    this.#racingLine = racingLineOf(kart.body.course, driveline);
    this.pilot = new LinePilot(kart, this.#racingLine.line, skids);
  }

  get isOnStraight(): boolean {
    return this.pilot.plannedSpeed > SPEED_IN_HAND * this.kart.speed;
  }

  /** Call when the kart has been somewhere else. */
  lose(): void {
    this.isOnLine = false;
    this.#ticksToReview = 0;
  }

  /** False, with the controls untouched, when the kart is elsewhere, such as on a side road. */
  drive(aimOffset: number): boolean {
    const { gates, offsets } = this.#racingLine;
    const { cursor } = this.pilot;
    if (gates.length === 0) return false;
    if (this.#ticksToReview-- === 0) {
      this.#ticksToReview = REVIEW_TICKS;
      if (!this.isOnLine) cursor.find(this.kart.body.position);
      const { halfWidth } = gates[cursor.index];
      const allowed = halfWidth + Math.abs(offsets[cursor.index]) +
        (this.isOnLine ? LOST_MARGIN : 0);
      this.isOnLine = this.pilot.gap < allowed;
    }
    if (!this.isOnLine) return false;
    const { low, high } = gates[cursor.index];
    const offset = offsets[cursor.index];
    this.pilot.drive(clamp(aimOffset, low - offset, high - offset));
    return true;
  }
}
