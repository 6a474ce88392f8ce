// Finds, at every few metres of the main road, the stretch across it that is good to drive on.
import { clamp, lerp } from "../../lib/maths.ts";
import { along, distance, midpoint, mix, normalize, subtract, type Vec3 } from "../../lib/vec3.ts";
import { flightPath } from "../motion/cannon.ts";
import { NearbyTriangles } from "../motion/nearby-triangles.ts";
import { Ray } from "../track/collision.ts";
import type { CourseCheck } from "../track/course-checks.ts";
import type { Course } from "../track/course.ts";
import type { DriveNode } from "../track/drive-node.ts";
import type { Driveline } from "../track/driveline.ts";
import { NOSE_OVER_GROUND } from "../track/routes.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "../track/triangle.ts";
import { Vector } from "../vector.ts";
import { openBranches } from "./itinerary.ts";

const GATE_SPACING = 2;
const SAMPLE_SPACING = 0.7;
/** A huge road is sampled more coarsely, so that the work has a bound. */
const MAX_GATES = 5000;
const MAX_SAMPLES = 40;
/** Kept between the line and a wall, a drop or the edge of the road. */
const MARGIN = 1.2;
/** Ground is looked for between these heights over a quad. */
const PROBE = { above: 1.5, below: 4.5 };
const MIN_LEVELNESS = 0.88;
/** A sample is blocked by anything within this sphere over the ground. */
const CLEARING = { height: 1, radius: 0.8 };

/** Beside the good road, ground is followed this far, for as long as it has no step this high. */
const VERGE = { reach: 7, step: 0.6 };

/** Flights are predicted at these speeds in m/s: the second for so many gates after a boost pad. */
const SPEED = { usual: 28, boosted: 42, boostedGates: 80 };
/** A kart needs so many gates before a flight to straighten up. */
const RUN_UP_GATES = 5;
/** A flight cannot be corrected, so it keeps to this share of the road, in the middle. */
const FLIGHT_ROOM = 0.25;
/** In m/s²: gravity with downforce on the ground, and with the wheels' pull in the air. */
const PULL = { grounded: 70, flying: 17.8 };
/** The springs follow ground that falls away by this much more than the kart does. */
const SPRING_TRAVEL = 0.3;
/** Shorter hops make no difference to a line. */
const MIN_GATES = 4;
/** Ground this far below the quads of a flight, and off to one side, is a ledge. */
const LEDGE_DEPTH = 2;
/** Heights mean nothing on walls and loops. */
const MIN_FLIGHT_LEVELNESS = 0.85;

/** In gates: the shortest gap in the road, how far before it a pad is for it, and its run-up. */
const GAP = { length: 5, pad: 30, runUp: 60 };
/** A cannon within so many gates of a gap's edge is for it, and is lined up for as far back. */
const CANNON_GATES = 6;
/** In metres: karts come down about this far beyond a cannon's end, and may be this far off-centre. */
const CANNON_LANDING = { beyond: 32, astray: 2 };

/** A cut across the road. Offsets are in metres to the right of its centre. */
export interface Gate {
  centre: Vector;
  right: Vector;
  up: Vector;
  halfWidth: number;
  low: number;
  high: number;
  /** Of the good ground nearest to the centre. NaN where there is none. */
  groundHeight: number;
  /** Karts are in the air here, and cannot steer. */
  flown: boolean;
  /** A boost pad covers the centre, and the stretch is that pad. */
  boost: boolean;
  /** It leads up to a gap that is meant to be cleared with the speed of a pad. */
  beforeGap: boolean;
}

interface Sample {
  offset: number;
  /** The share of top speed that the ground allows. 0 where a kart cannot be. */
  pace: number;
  boost: boolean;
  height: number;
}

export function surveyCorridor(course: Course, driveline: Driveline): Gate[] {
  const gates = gatesAlong(mainRoad(driveline), course.reverse, driveline.lapLength);
  const probe = new GroundProbe(course);
  let previous = 0;
  for (const gate of gates) {
    narrow(gate, probe.across(gate), previous);
    previous = (gate.low + gate.high) / 2;
  }
  prepareForGaps(gates, course);
  markFlights(gates);
  return gates;
}

export function mainRoad({ start }: Driveline): DriveNode[] {
  const road = [start];
  for (let node = openBranches(start)[0]; node !== start; node = openBranches(node)[0]) {
    road.push(node);
  }
  return road;
}

function gatesAlong(road: DriveNode[], reverse: boolean, lapLength: number): Gate[] {
  const entryEdge = ({ corners: [p0, p1, p2, p3] }: DriveNode): Vec3[] =>
    reverse ? [p2, p3] : [p0, p1];
  const spacing = Math.max(GATE_SPACING, lapLength / MAX_GATES);
  const gates: Gate[] = [];
  let past = 0;
  road.forEach((node, at) => {
    const next = road[(at + 1) % road.length];
    const [from, to] = [entryEdge(node), entryEdge(next)];
    const length = distance(node.entry, next.entry);
    for (; past < length; past += spacing) {
      const [left, right] = [0, 1].map((side) => mix(from[side], to[side], past / length));
      gates.push(gateBetween(left, right, node));
    }
    past -= length;
  });
  return gates;
}

function gateBetween(left: Vec3, right: Vec3, node: DriveNode): Gate {
  const halfWidth = distance(left, right) / 2;
  const room = Math.max(halfWidth - MARGIN, 0);
  return {
    centre: Vector.from(midpoint(left, right)),
    right: Vector.from(normalize(subtract(right, left), node.right)),
    up: Vector.from(node.normal),
    halfWidth,
    low: -room,
    high: room,
    groundHeight: NaN,
    flown: false,
    boost: false,
    beforeGap: false,
  };
}

/** Keeps the best run of fast ground: a wide one, and near to that of the gate before. */
function narrow(gate: Gate, samples: Sample[], previous: number): void {
  // A kart needs room: a strip that is one sample wide counts for no more than the ground beside it.
  const bestPace = Math.max(
    ...samples.slice(1, -1).map((_, at) =>
      Math.min(...samples.slice(at, at + 3).map(({ pace }) => pace))
    ),
  );
  // With no ground at all this is a jump or a cannon, and the whole road stays open.
  if (bestPace === 0) return;
  gate.boost = samples[samples.length >> 1].boost;
  const isGood = (sample?: Sample): boolean | undefined =>
    gate.boost ? sample?.boost : sample && sample.pace >= bestPace;
  let bestScore = -Infinity;
  for (let first = 0, last = 0; last < samples.length; last++) {
    if (!isGood(samples[last])) first = last + 1;
    if (first > last || isGood(samples[last + 1])) continue;
    const [low, high] = [samples[first].offset, samples[last].offset];
    const score = high - low - 2 * Math.max(low - previous, previous - high, 0);
    if (score <= bestScore) continue;
    bestScore = score;
    const margin = Math.min(MARGIN, (high - low) / 2);
    gate.low = low + margin;
    gate.high = high - margin;
    gate.groundHeight = samples[clamp(samples.length >> 1, first, last)].height;
  }
}

export class GroundProbe {
  readonly #ray = new Ray();
  readonly #nearby: NearbyTriangles;
  readonly #point = new Vector();
  readonly #gap = new Vector();

  constructor(readonly course: Course) {
    this.#nearby = new NearbyTriangles(course.collision, course.kartLayers);
  }

  across(gate: Gate): Sample[] {
    const perSide = Math.min(Math.ceil(gate.halfWidth / SAMPLE_SPACING), MAX_SAMPLES / 2) || 1;
    return Array.from(
      { length: 2 * perSide + 1 },
      (_, at) => this.#sample(gate, (at / perSide - 1) * gate.halfWidth),
    );
  }

  /** The furthest offset to one side, +1 or -1, that a kart can stray to and come back from. */
  verge(gate: Gate, side: number): number {
    let offset = side < 0 ? gate.low : gate.high;
    let { height } = this.#sample(gate, offset);
    while (side * offset < gate.halfWidth + VERGE.reach) {
      const next = this.#sample(gate, offset + side * SAMPLE_SPACING);
      const rise = next.height - height - side * SAMPLE_SPACING * gate.right.y;
      if (next.pace === 0 || Math.abs(rise) > VERGE.step) break;
      ({ offset, height } = next);
    }
    return offset;
  }

  #sample({ centre, right, up }: Gate, offset: number): Sample {
    const { collision, kartLayers } = this.course;
    const ray = this.#ray;
    const blocked = { offset, pace: 0, boost: false, height: NaN };
    ray.origin.copy(centre).addScaled(right, offset).addScaled(up, PROBE.above);
    ray.direction.copy(up).scale(-1);
    if (!collision.cast(ray, PROBE.above + PROBE.below, kartLayers)) return blocked;
    const { reset, hasGravity, maxSpeed, zipper } = collision.partOf(ray.triangle).surface;
    if (reset || (!hasGravity && ray.normal.y < MIN_LEVELNESS)) return blocked;
    this.#point.copy(ray.origin).addScaled(ray.direction, ray.distance)
      .addScaled(ray.normal, CLEARING.height);
    if (this.#isBlocked()) return blocked;
    const height = ray.origin.y + ray.direction.y * ray.distance;
    return { offset, pace: zipper ? 1 : Math.min(maxSpeed, 1), boost: zipper !== null, height };
  }

  #isBlocked(): boolean {
    const nearby = this.#nearby;
    nearby.gather(this.#point, CLEARING.radius);
    for (let index = 0; index < nearby.count; index++) {
      const at = nearby.triangles[index] * TRIANGLE_SIZE;
      const gap = gapToTriangle(nearby.mesh.corners, at, this.#point, this.#gap);
      if (gap < CLEARING.radius) return true;
    }
    return false;
  }
}

/** Marks the gates that a kart passes in the air, over a gap or after a crest. */
function markFlights(gates: readonly Gate[]): void {
  for (const gate of gates) gate.flown = Number.isNaN(gate.groundHeight);
  for (let at = 2, lastPad = -Infinity; at < gates.length - 1; at++) {
    if (gates[at].boost) lastPad = at;
    const speed = at - lastPad < SPEED.boostedGates ? SPEED.boosted : SPEED.usual;
    const landing = landingAfter(gates, at, speed);
    if (landing - at <= MIN_GATES) continue;
    gates.slice(at + 1, landing).forEach(ignoreLedge);
    gates.slice(Math.max(at - RUN_UP_GATES, 0), landing).forEach(keepToMiddle);
    at = landing - 1;
  }
}

function prepareForGaps(gates: readonly Gate[], course: Course): void {
  const isGap = ({ groundHeight }: Gate): boolean => Number.isNaN(groundHeight);
  gates.forEach((gate, at) => {
    if (!isGap(gate) || isGap(gates.at(at - 1)!)) return;
    if (!gates.slice(at, at + GAP.length).every(isGap)) return;
    const runUp = gates.slice(Math.max(at - GAP.runUp, 0), at);
    const cannon = cannonAt(gates, at, course);
    if (cannon) aimCannon(cannon, runUp.slice(-CANNON_GATES), gates.slice(at, at + GAP.runUp));
    else if (runUp.slice(-GAP.pad).some(({ boost }) => boost)) {
      for (const leading of runUp) leading.beforeGap = true;
    }
  });
}

function cannonAt(gates: readonly Gate[], edge: number, { checks }: Course): CourseCheck | null {
  const noseAt = (at: number): Vector => {
    const { centre, groundHeight } = gates.at(at % gates.length)!;
    return new Vector(centre.x, (groundHeight || centre.y) + NOSE_OVER_GROUND, centre.z);
  };
  for (let at = edge - CANNON_GATES; at < edge + CANNON_GATES; at++) {
    const [from, to] = [noseAt(at), noseAt(at + 1)];
    const cannon = checks.find(({ flight, wall }) => flight && wall?.isCrossed(from, to));
    if (cannon) return cannon;
  }
  return null;
}

/** A kart keeps its place across a cannon and then flies straight on, even where the road bends. */
function aimCannon({ wall, flight }: CourseCheck, entry: Gate[], beyond: Gate[]): void {
  const exit = midpoint(flight!.targetP1, flight!.targetP2);
  const [before, last] = flightPath(wall!, flight!).slice(-2);
  const [x, , z] = subtract(last, before);
  const landing = Vector.from(along(exit, normalize([x, 0, z]), CANNON_LANDING.beyond));
  const { centre, right, halfWidth } = beyond.reduce((nearest, gate) =>
    gate.centre.distanceTo(landing) < nearest.centre.distanceTo(landing) ? gate : nearest
  );
  const astray = landing.addScaled(centre, -1).dot(right);
  // Nobody would build a cannon that misses by a road's width: karts come down sooner there.
  if (Math.abs(astray) < CANNON_LANDING.astray || Math.abs(astray) > 2 * halfWidth) return;
  for (const gate of entry) gate.low = gate.high = clamp(-astray, gate.low, gate.high);
}

/** A rock under a jump is no road to steer for. */
function ignoreLedge(gate: Gate): void {
  const isBeside = gate.low > 0 || gate.high < 0;
  if (!isBeside || gate.centre.y - gate.groundHeight < LEDGE_DEPTH) return;
  gate.low = -gate.halfWidth / 2;
  gate.high = gate.halfWidth / 2;
}

function keepToMiddle(gate: Gate): void {
  const middle = clamp(0, gate.low, gate.high);
  gate.low = lerp(middle, gate.low, FLIGHT_ROOM);
  gate.high = lerp(middle, gate.high, FLIGHT_ROOM);
  gate.flown = true;
}

/** The first gate after `takeOff` at which the kart is on the ground. */
function landingAfter(gates: readonly Gate[], takeOff: number, speed: number): number {
  const before = gates[takeOff - 2];
  let height = gates[takeOff].groundHeight;
  let slope = (height - before.groundHeight) / before.centre.distanceTo(gates[takeOff].centre);
  let at = takeOff + 1;
  for (; at < gates.length && Number.isFinite(slope); at++) {
    const { centre, up, groundHeight } = gates[at];
    const step = centre.distanceTo(gates[at - 1].centre);
    const isFirst = at === takeOff + 1;
    const fall = (isFirst ? PULL.grounded : PULL.flying) * step / (speed * speed);
    height += (slope - fall / 2) * step;
    slope -= fall;
    if (up.y < MIN_FLIGHT_LEVELNESS || height <= groundHeight + (isFirst ? SPRING_TRAVEL : 0)) {
      break;
    }
  }
  return at;
}
