import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { TICK } from "../tick.ts";

export interface KartSize {
  width: number;
  length: number;
}

/** Rear left, rear right, front left and front right. */
export const WHEELS = 4;
/** The height of a kart's origin, which is on its floor, above the ground at rest. */
export const RIDE_HEIGHT = 0.2946;
/** The centres of the kart's two spheres are this far above its floor. */
export const SPHERE_HEIGHT = 0.2;

/** Narrower karts are widened to this against walls, so that none slips through at speed. */
const MIN_WALL_RADIUS = 0.35;
/** Where the wheels are, as shares of the kart's width and length: all inside its wall spheres. */
const WHEEL_SIDE = 0.35;
const WHEEL_AHEAD = 0.3;
/** Turns `downward-impulse-factor` into m/s² for each m/s. */
const DOWNFORCE_SCALE = 120 / 280;

/** What a kart's size and characteristics mean for its body. */
export class Chassis {
  declare readonly width: number;
  declare readonly length: number;
  declare readonly mass: number;
  declare readonly topSpeed: number;
  /** Against walls the kart is two spheres, this far before and behind its centre. */
  declare readonly wallRadius: number;
  declare readonly sphereOffset: number;
  /** How far each wheel is beside the origin, and before or behind it. */
  declare readonly wheelSide: number;
  declare readonly wheelAhead: number;
  /** Nothing further than this from the origin, along any axis, can touch the kart. */
  declare readonly reach: number;
  /** In m/s² for each m/s of speed. */
  declare readonly downforce: number;
  /** In m/s² for each wheel that is off the ground. */
  declare readonly freeWheelPull: number;
  /** The game moves a grounded kart after one tick of damping, so a little less than its speed. */
  declare readonly travelShare: number;

  constructor({ width, length }: KartSize, { mass, engine, stability }: KartStats) {
    this.width = width;
    this.length = length;
    this.mass = mass.value;
    this.topSpeed = engine.maxSpeed;
    this.wallRadius = Math.max(width / 2, MIN_WALL_RADIUS);
    this.sphereOffset = Math.max(length / 2 - this.wallRadius, 0);
    this.wheelSide = WHEEL_SIDE * width;
    this.wheelAhead = WHEEL_AHEAD * length;
    this.reach = Math.max(this.sphereOffset + this.wallRadius, 0.7) + 0.15;
    this.downforce = stability.downwardImpulseFactor * DOWNFORCE_SCALE;
    this.freeWheelPull = stability.trackConnectionAccel;
    this.travelShare = Math.max(1 - stability.chassisLinearDamping, 0) ** TICK;
  }
}
