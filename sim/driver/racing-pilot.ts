import { approach, clamp } from "../../lib/maths.ts";
import { overrule } from "../kart/controls.ts";
import { PADS_OFF_AT } from "../kart/ground.ts";
import type { Kart } from "../kart/kart.ts";
import { GLANCE } from "../tick.ts";
import type { Driveline } from "../track/driveline.ts";
import { Vector, ZERO } from "../vector.ts";
import { LinePilot } from "./line-pilot.ts";
import { LineCursor } from "./line.ts";
import { type RacingLine, racingLineOf } from "./racing-line.ts";

/** The kart has lost the line when it is this far beyond the width of the road from it. */
const LOST_MARGIN = 4;
/** On a side road it is lost as soon as it is this far from the line. */
const SIDE_ROAD_GAP = 3;
/** With room for this many times its speed, more is welcome. */
const SPEED_IN_HAND = 1.4;
/** Glances between looks at whether it has lost the line, and at whether it has found it again. */
const REVIEW_GLANCES = { onLine: 1, lost: 4 };
/** It moves off the line at these rates in m/s, within the road that it is about to reach. */
const SHIFT = { rate: 2.2, rateInSkid: 0.4, gatesAhead: 4 };
/** In metres from the line. */
const SAME_STRETCH = 6;
/** A rescue puts the stretch from so many gates before it to so many after in doubt. */
const DOUBT = { before: 70, after: 10 };

/** Drives the racing line, for as long as the kart is near it and the line has proved good. */
export class RacingPilot {
  declare readonly kart: Kart;
  isOnLine = false;
  /** It leaves the line even in a corner, where that costs time. */
  mustShift = false;
  readonly #pilot: LinePilot;
  readonly #racingLine: RacingLine;
  /** 1 for each gate where the line has led to a rescue. */
  readonly #doubted: Uint8Array;
  readonly #probe: LineCursor;
  readonly #offset = new Vector();
  #glancesToReview = 0;
  #shift = ZERO;

  constructor(kart: Kart, driveline: Driveline, skids: boolean) {
    this.kart = kart;
    this.#racingLine = racingLineOf(kart.body.course, driveline);
    this.#pilot = new LinePilot(kart, this.#racingLine.line, skids);
    this.#probe = new LineCursor(this.#racingLine.line);
    this.#doubted = new Uint8Array(this.#racingLine.gates.length);
  }

  get isOnStraight(): boolean {
    return this.#pilot.plannedSpeed > SPEED_IN_HAND * this.kart.speed;
  }

  /** Keeps its place on the line while another pilot drives. */
  rideAlong(): void {
    this.#shift = 0;
    this.#pilot.keepUp();
    if (this.#glancesToReview-- === 0) this.#review();
  }

  get plannedSpeed(): number {
    return this.#pilot.plannedSpeed;
  }

  /** It is in the air, or needs all its speed and a straight run for that. */
  get nearsJump(): boolean {
    return this.#racingLine.nearsJump[this.cursor.index] === 1;
  }

  /** Pads do nothing for its kart, so the line's corner speeds would leave it short of a jump. */
  get mustCharge(): boolean {
    return this.kart.stats.trackzipperfactor.value <= PADS_OFF_AT && this.isOnLine &&
      this.#racingLine.gates[this.cursor.index].beforeGap;
  }

  get cursor(): LineCursor {
    return this.#pilot.cursor;
  }

  /** How far to the right of the line something ahead is. Infinite if it is on another stretch. */
  sideOfLine(position: Vector): number {
    const { gates, line } = this.#racingLine;
    this.#probe.index = this.#pilot.cursor.index;
    this.#probe.advance(position);
    const { index } = this.#probe;
    const offset = this.#offset.setDifference(position, line.points[index].position);
    return offset.length() < SAME_STRETCH ? offset.dot(gates[index].right) : Infinity;
  }

  /** The shift that passes something ahead by `clearance`: on the kart's side, if there is room. */
  shiftPast(position: Vector, clearance: number): number {
    const { gates, offsets } = this.#racingLine;
    const aside = this.sideOfLine(position);
    const { index } = this.#probe;
    const roomOnLeft = offsets[index] + aside - gates[index].low;
    const roomOnRight = gates[index].high - offsets[index] - aside;
    const keepsLeft = Math.min(roomOnLeft, roomOnRight) < clearance
      ? roomOnLeft > roomOnRight
      : this.#shift < aside;
    return keepsLeft ? Math.min(0, aside - clearance) : Math.max(0, aside + clearance);
  }

  /** Call when the kart has been somewhere else. */
  lose(): void {
    this.isOnLine = false;
    this.#glancesToReview = 0;
  }

  /** Call as a rescue starts. If leaving the line did no better here, it gets another chance. */
  learnFromRescue(): void {
    const { line, cursor } = this.#pilot;
    const doubted = 1 - this.#doubted[cursor.index];
    for (let step = -DOUBT.before; step <= DOUBT.after; step++) {
      this.#doubted[line.wrap(cursor.index + step)] = doubted;
    }
  }

  /** False, with the controls untouched, where the kart has to find its own way. */
  drive(aimOffset: number, wary: boolean): boolean {
    if (this.#racingLine.gates.length === 0) return false;
    if (this.#glancesToReview-- === 0) this.#review();
    if (!this.isOnLine) return false;
    if (aimOffset !== 0 || this.#shift !== 0) this.#easeShift(aimOffset);
    this.#pilot.rejoinsGently = wary;
    this.#pilot.drive(this.#shift);
    // A skid cannot be placed precisely enough to miss anything.
    if (this.mustShift) overrule(this.kart).skid = false;
    return true;
  }

  /** Leaves the line gently, and only as far as the road and the steering to spare allow. */
  #easeShift(aimOffset: number): void {
    const { gates, offsets, line } = this.#racingLine;
    const { cursor, plannedSpeed } = this.#pilot;
    const { speed, skid } = this.kart;
    const at = line.wrap(cursor.index + SHIFT.gatesAhead);
    const freedom = clamp((plannedSpeed / speed - 1) / (SPEED_IN_HAND - 1), 0, 1) || 0;
    const wanted = clamp(
      this.mustShift ? aimOffset : freedom * aimOffset,
      gates[at].low - offsets[at],
      gates[at].high - offsets[at],
    );
    const rate = skid.state === "idle" || this.mustShift ? SHIFT.rate : SHIFT.rateInSkid;
    this.#shift = approach(this.#shift, wanted, rate * GLANCE);
  }

  #review(): void {
    const { gates, offsets } = this.#racingLine;
    const { cursor } = this.#pilot;
    const { position, place } = this.kart.body;
    if (!this.isOnLine) cursor.find(position);
    const toFarEdge = gates[cursor.index].halfWidth + Math.abs(offsets[cursor.index]);
    const isOnSideRoad = place !== null && place.onRoad && !place.node.onMainLoop;
    const allowed = isOnSideRoad ? SIDE_ROAD_GAP : toFarEdge + (this.isOnLine ? LOST_MARGIN : 0);
    this.isOnLine = this.#pilot.gap < allowed && !this.#doubted[cursor.index];
    this.#glancesToReview = this.isOnLine ? REVIEW_GLANCES.onLine : REVIEW_GLANCES.lost;
  }
}
