import type { Surface } from "../../formats/track/track.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { headingOf } from "../../lib/maths.ts";
import type { CourseCheck } from "../track/course-checks.ts";
import type { Course } from "../track/course.ts";
import type { DriveNode } from "../track/drive-node.ts";
import { LAP_CHECK_SHARE, LapCounter } from "../track/lap-counter.ts";
import { Place } from "../track/place.ts";
import type { Pose } from "../track/pose.ts";
import { Clearing, Vector, ZERO } from "../vector.ts";
import { Chassis, type KartSize, RIDE_HEIGHT, WHEELS } from "./chassis.ts";
import { NearbyTriangles } from "./nearby-triangles.ts";

/** In ticks. Infinity would make the engine keep the count as a fraction. */
const LONG_AGO = 1_000_000;

/** A scripted move, during which the kart ignores its controls and the track. */
export interface Animation {
  readonly kind: "rescue" | "cannon";
  /** Moves the body for one tick. False once it is over. */
  advance(body: Body): boolean;
}

/** The moving objects near a kart. */
export interface Surroundings {
  /** Knocks loose ones, and adds the triangles of the others to the body's `nearby`. */
  meet(body: Body): void;
  /** Whether any could reach the body within the next few ticks. */
  areNear(body: Body): boolean;
  /** None is within sight of the body, as of its last move. */
  readonly areFar: boolean;
}

/** What a kart's four wheels stand on. */
class Footing {
  /** Of the floor over the ground, for each wheel. */
  readonly heights = new Float64Array(WHEELS);
  /** Three numbers for each wheel: the normal that it feels, or zero if it is off the ground. */
  readonly normals = new Float64Array(3 * WHEELS);
  /** Their mean, which is zero in flight. */
  readonly normal = new Vector();
  /** 1 for each wheel that grips. */
  readonly grips = new Uint8Array(WHEELS);
  touching = 0;
  gripping = 0;
  /** The mean height of the wheels that touch. */
  clearance = NaN;

  /** Where it has last found open road, and for how much longer that look serves. */
  readonly openRoad = new Clearing();
  ticksLeft = 0;
  ticksToRetry = 0;
  /** Four numbers for each wheel: the normal of its triangle there, and the offset along that. */
  readonly planes = new Float64Array(4 * WHEELS);
}

/**
 * A kart as something that moves on a track. Its owner sets `speed` and calls `moveBody` once a
 * tick; the rest is for reading.
 */
export class Body {
  declare readonly course: Course;
  declare chassis: Chassis;
  /** The middle of the kart's floor. */
  readonly position = new Vector();
  readonly forward = new Vector(0, 0, 1);
  readonly up = new Vector(0, 1, 0);
  readonly right = new Vector(1, 0, 0);
  readonly velocity = new Vector();
  /** Negative when moving backwards. A change takes effect only while `driven`. */
  speed = ZERO;
  /** In m/s², against gravity. The owner may set it, for wings. */
  lift = ZERO;
  /** Set by the owner while an explosion has it in the air, where objects pass it by. */
  thrown = false;

  /** All four wheels touch. */
  grounded = true;
  /** At least one wheel grips, so the engine, brakes and steering act. */
  driven = true;
  /** The share of the engine's force that gets through: a wheel needs both grip and load. */
  driveShare = NaN;
  /** The ground under the kart, however far below. Null if there is none. */
  surface: Surface | null = null;
  /** How far below the kart's floor that ground is. */
  altitude = RIDE_HEIGHT;
  /** Gravity's pull along `forward` in m/s², for the owner to add to the speed. */
  slopeAcceleration = ZERO;
  /** The speed into a wall that was hit in the last tick, or 0. */
  wallHit = ZERO;
  ticksSinceWall = LONG_AGO;
  /** Seconds for which a wall that throws karts back keeps the engine off. */
  engineCut = ZERO;
  /** What an object that was touched in the last tick does to the kart. */
  touched: "explode" | "flatten" | null = null;
  /** The game would rescue the kart now. The owner answers with `startRescue`. */
  needsRescue = false;

  script: Animation | null = null;
  /** The direction against gravity, which some surfaces turn. */
  readonly sky = new Vector(0, 1, 0);
  /** Rotation about `up` that a wall has given it, in rad/s. */
  spin = ZERO;
  /** Seconds for which the tyres let the kart slide sideways after a shove. */
  slideTime = ZERO;
  declare readonly nearby: NearbyTriangles;
  readonly footing = new Footing();
  /** Null where nothing moves. */
  surroundings: Surroundings | null = null;
  declare readonly progress: Progress;

  constructor(course: Course, pose: Pose, size: KartSize, stats: KartStats) {
    this.course = course;
    this.chassis = new Chassis(size, stats);
    this.nearby = new NearbyTriangles(course.collision, course.kartLayers);
    this.progress = new Progress(course, pose);
    this.placeAt(pose);
  }

  /** 0 faces +z, and it grows to the right. */
  get heading(): number {
    return headingOf(this.forward.x, this.forward.z);
  }

  get animation(): Animation["kind"] | null {
    return this.script ? this.script.kind : null;
  }

  /** Where its nose is on the driveline. Null on a track without one. */
  get place(): Place | null {
    return this.progress.place;
  }

  get laps(): LapCounter {
    return this.progress.laps;
  }

  /** Along the driveline from the first crossing of the line: negative on the grid. */
  get raceDistance(): number {
    return this.progress.raceDistance;
  }

  /** Stands the kart at rest on a point of the ground. No check fires on the way there. */
  placeAt(pose: Pose): void {
    this.up.setVec3(pose.up);
    this.forward.setVec3(pose.forward);
    this.squareUp();
    this.position.setVec3(pose.position).addScaled(this.up, RIDE_HEIGHT);
    this.stop();
    this.script = null;
    this.footing.ticksLeft = this.footing.gripping = 0;
    this.grounded = this.driven = true;
    this.driveShare = 1;
    this.surface = this.course.groundUnder(pose)?.surface ?? null;
    this.altitude = RIDE_HEIGHT;
    this.progress.jump(this);
  }

  /** Like `placeAt`, with lap 1 under way and the checks before this point already passed. */
  startMidLap(pose: Pose): void {
    this.placeAt(pose);
    this.progress.skipToHere();
  }

  stop(): void {
    this.velocity.set(0, 0, 0);
    this.speed = this.spin = this.slideTime = 0;
    this.engineCut = this.slopeAcceleration = 0;
    this.needsRescue = false;
  }

  /** Makes `forward` and `right` square to `up` again, after either has been moved. */
  squareUp(): void {
    const { up, right, forward } = this;
    const { x, y, z } = up;
    const rightX = y * forward.z - z * forward.y;
    const rightY = z * forward.x - x * forward.z;
    const rightZ = x * forward.y - y * forward.x;
    // Neither root waits for the other, which halves the time of this on every tick.
    const perUp = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
    const perRight = 1 / (Math.sqrt(rightX * rightX + rightY * rightY + rightZ * rightZ) || 1);
    up.set(x * perUp, y * perUp, z * perUp);
    right.set(rightX * perRight, rightY * perRight, rightZ * perRight);
    forward.setCross(right, up);
  }
}

/** How far round the race a kart has come. The game measures this at the kart's nose. */
export class Progress {
  declare readonly home: Pose;
  declare readonly place: Place | null;
  declare readonly laps: LapCounter;
  readonly nose = new Vector();
  raceDistance = 0;
  /** The last quad that it drove on, from which a rescue counts back. */
  lastRoad: DriveNode | null = null;
  /** The furthest race distance at which it was rescued, and how often it has failed to get on. */
  rescueDistance = -Infinity;
  rescueCount = 0;

  readonly #lastNose = new Vector();
  readonly #clearOfChecks = new Clearing();

  /** `home` is where a rescue leads on a track without a driveline. */
  constructor(course: Course, home: Pose) {
    this.home = home;
    this.place = course.driveline && new Place(course.driveline);
    this.laps = new LapCounter(course.checks);
  }

  /** Follows the body's move of one tick. Returns a cannon that it has entered. */
  follow(body: Body): CourseCheck | null {
    const { laps, place } = this;
    const completed = laps.completed;
    this.#lastNose.copy(this.nose);
    this.jump(body);
    if (place !== null && place.onRoad && body.grounded) this.lastRoad = place.node;
    if (this.#clearOfChecks.holds(this.nose)) return null;
    const cannon = laps.advance(this.#lastNose, this.nose, place);
    this.#clearOfChecks.set(this.nose, laps.roomAround(this.nose));
    if (place && laps.completed !== completed) {
      this.raceDistance = laps.completed * place.driveline.lapLength;
      this.#measure(place);
    }
    return cannon;
  }

  /** Finds the body anew, without firing the checks in between. */
  jump(body: Body): void {
    this.nose.copy(body.position).addScaled(body.forward, body.chassis.length / 2);
    if (this.place) this.#measure(this.place.moveTo(this.nose));
  }

  skipToHere(): void {
    if (!this.place) return;
    this.laps.skipTo(this.place.driveline, this.place.node, this.nose);
    this.raceDistance = this.place.distance;
    this.#clearOfChecks.forget();
  }

  /** Takes the lap that is nearest to the last reading, unless a missed check has lost it. */
  #measure({ distance, driveline: { lapLength } }: Place): void {
    if (lapLength === 0) return;
    const { completed } = this.laps;
    const isInLap = Math.abs(this.raceDistance - distance - completed * lapLength) < lapLength / 2;
    const laps = isInLap ? completed : Math.round((this.raceDistance - distance) / lapLength);
    const lateLimit = completed + (distance < LAP_CHECK_SHARE * lapLength ? 1 : 0);
    this.raceDistance = Math.min(laps, lateLimit) * lapLength + distance;
  }
}
