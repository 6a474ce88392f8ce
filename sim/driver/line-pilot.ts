import { clamp, lerp } from "../../lib/maths.ts";
import type { Reflex } from "../kart/controls.ts";
import { brakeDeceleration } from "../kart/engine.ts";
import type { Kart } from "../kart/kart.ts";
import { GLANCE } from "../tick.ts";
import { Vector, ZERO } from "../vector.ts";
import { Aim, inputInSkid } from "./aim.ts";
import { type Line, LineCursor } from "./line.ts";

/** It steers for the point on the line that is this far ahead. */
const PURSUIT = { seconds: 0.25, least: 2, most: 12 };
/** Rejoining gently, it looks as far ahead again for each so many metres that it is off the line. */
const REJOINING = { gap: 4, most: 2.5 };
/** Over the planned speed it lifts, and this much over it brakes, in m/s. */
const BRAKE_EXCESS = 0.6;
/** It also brakes when it needs this many times full lock, down to this speed. */
const RUNNING_WIDE = { steering: 1.4, speed: 9 };
/**
 * Slowed like that and aiming just ahead, it would weave across the line for ever. So it then looks
 * at least `reach` metres ahead, and `fade` metres less each second.
 */
const STEADYING = { reach: 6, fade: 2 };
const SKID = {
  /** A skid is started only where it can be held this much longer than the first bonus needs. */
  spareTime: 0.1,
  spareSpeed: 2,
  /** The gentlest corner to skid through, as a share of the least that a skid turns. */
  gentlest: 0.55,
  /** It lets go once the steering it needs is this far outside what the skid can give. */
  slack: 0.22,
};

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

/** Follows a line as fast as the kart's tyres and the line's limits allow. */
export class LinePilot implements Reflex {
  declare readonly kart: Kart;
  declare readonly line: Line;
  declare readonly skids: boolean;
  declare readonly cursor: LineCursor;
  /** The steering that it last needed, in multiples of full lock. */
  steering = 0;
  /** A fast kart that swerves for a distant line shoots off its far side. */
  rejoinsGently = false;
  readonly #plan: SpeedPlan;
  readonly #aim = new Aim();
  readonly #target = new Vector();
  /** The corner that starts here and is worth a skid: +1 right, -1 left, or 0. */
  #skidAhead = 0;
  #shift = NaN;
  /** How many times its usual reach it looks ahead. */
  #stretch = NaN;
  #leastReach = ZERO;

  constructor(kart: Kart, line: Line, skids: boolean) {
    this.kart = kart;
    this.line = line;
    this.skids = skids;
    this.cursor = new LineCursor(line);
    this.#plan = new SpeedPlan(kart, line);
    this.cursor.find(kart.body.position);
  }

  /** An open line is about to run out, which would leave nothing to steer for. */
  get isFinishing(): boolean {
    const end = this.line.points[this.line.points.length - 1].position;
    return this.cursor.pointAhead(this.#reach / 2, this.#target).distanceTo(end) === 0;
  }

  /** How far the kart is from the line, roughly. */
  get gap(): number {
    return this.cursor.pointAhead(0, this.#target).distanceTo(this.kart.body.position);
  }

  get plannedSpeed(): number {
    return this.#plan.at(this.cursor);
  }

  /** Moves its place on the line to the kart's. True if that has passed a point. */
  keepUp(): boolean {
    const passed = this.cursor.index;
    this.cursor.advance(this.kart.body.position);
    if (this.cursor.index === passed) return false;
    this.#plan.refresh();
    return true;
  }

  /** `shift` moves the line so many metres to the right. */
  drive(shift: number): void {
    this.#shift = shift;
    const astray = this.rejoinsGently ? Math.max(0, this.gap - Math.abs(shift)) : 0;
    this.#stretch = Math.min(1 + astray / REJOINING.gap, REJOINING.most);
    this.#leastReach = Math.max(0, this.#leastReach - STEADYING.fade * GLANCE);
    this.kart.reflex = this;
    this.react();
  }

  react(): void {
    const { kart } = this;
    const { controls, speed } = kart;
    if (this.keepUp() && this.skids && kart.skid.state !== "skidding") {
      this.#skidAhead = this.#findSkid();
    }
    this.steering = this.#steeringForLine();
    const excess = speed - this.plannedSpeed;
    const isRunningWide = Math.abs(this.steering) > RUNNING_WIDE.steering &&
      speed > RUNNING_WIDE.speed;
    if (isRunningWide && this.line.closed) this.#leastReach = STEADYING.reach;
    controls.brake = isRunningWide || excess > (controls.brake ? 0 : BRAKE_EXCESS);
    controls.throttle = isRunningWide || excess > 0 ? 0 : 1;
    if (kart.skid.state === "skidding") return this.#holdSkid();
    controls.steer = clamp(this.steering, -1, 1);
    controls.skid = kart.skid.state === "idle" && this.#skidAhead * this.steering > 0;
  }

  get #reach(): number {
    return clamp(PURSUIT.seconds * this.kart.speed, PURSUIT.least, PURSUIT.most);
  }

  #steeringForLine(): number {
    const { kart } = this;
    const target = this.cursor.pointAhead(
      Math.max(this.#reach * this.#stretch, this.#leastReach),
      this.#target,
    )
      .addScaled(kart.body.right, this.#shift);
    const aim = this.#aim.at(kart, target);
    if (aim.ahead < 0) return (aim.right < 0 ? -2 : 2) * RUNNING_WIDE.steering;
    // Leaving a skid turns the kart by itself, which the steering has to allow for.
    const fromExit = kart.skid.exitRate / Math.max(kart.speed, 1);
    return (aim.curvature - fromExit) / kart.curvature(kart.speed) || 0;
  }

  #holdSkid(): void {
    const { controls, skid, stats } = this.kart;
    const turn = this.steering * skid.direction;
    controls.skid = this.skids && turn > stats.skid.reduceTurnMin - SKID.slack &&
      turn < stats.skid.reduceTurnMax + SKID.slack;
    controls.steer = clamp(inputInSkid(this.kart, this.steering), -1, 1);
    this.#skidAhead = 0;
  }

  #findSkid(): number {
    const { kart, line } = this;
    const { enabled, minSpeed, timeTillBonus, reduceTurnMin } = kart.stats.skid;
    if (!enabled || kart.skid.retro || timeTillBonus.length === 0) return 0;
    if (kart.speed < minSpeed + SKID.spareSpeed) return 0;
    const lock = kart.curvature(kart.speed);
    let index = line.wrap(this.cursor.index + 1);
    const direction = Math.sign(line.curvatures[index]);
    let left = (timeTillBonus[0] + SKID.spareTime) * kart.speed;
    for (let steps = line.points.length; left > 0 && steps > 0; steps--) {
      const turn = direction * line.curvatures[index] / lock;
      if (turn < SKID.gentlest * reduceTurnMin) return 0;
      left -= line.lengths[index];
      index = line.wrap(index + 1);
    }
    return direction;
  }
}

/** The fastest a kart may be at each point of a line, on its present tyres, to make what follows. */
class SpeedPlan {
  readonly kart: Kart;
  readonly line: Line;
  readonly #speeds: Float64Array;
  #plannedLock = NaN;

  constructor(kart: Kart, line: Line) {
    this.kart = kart;
    this.line = line;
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
