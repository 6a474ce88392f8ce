import { pointsAlong } from "../../formats/track/animation.ts";
import type { CannonFlight } from "../../formats/track/track.ts";
import { clamp } from "../../lib/maths.ts";
import {
  add,
  along,
  distance,
  dot,
  midpoint,
  mix,
  scale,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import { TICK } from "../tick.ts";
import type { CheckWall } from "../track/check-wall.ts";
import { Vector } from "../vector.ts";
import type { Animation, Body } from "./body.ts";
import { RIDE_HEIGHT } from "./chassis.ts";

/** Stands in for a speed in the scene that would never arrive. */
const MIN_SPEED = 1;
/** The share of the way to the flight's direction that the kart turns in a tick. */
const TURN_RATE = 0.12;
/** Ground within this above the flight's end has buried it, and the kart leaves from on top. */
const BURIED_DEPTH = 2;

const direction = new Vector();
const level = Vector.from(UP);

/** The points along a cannon's curve. Without a curve, the straight way to its target. */
export function flightPath(wall: CheckWall, flight: CannonFlight): Vec3[] {
  const { curve, targetP1, targetP2 } = flight;
  if (curve.length < 2) return [midpoint(wall.p1, wall.p2), midpoint(targetP1, targetP2)];
  return pointsAlong(curve);
}

/** A flight along a cannon's curve, which keeps the kart's place across the road and over the curve. */
export class CannonShot implements Animation {
  readonly kind = "cannon";
  readonly #points: Vector[];
  /** Along the curve to each point. */
  readonly #distances = [0];
  readonly #speed: number;
  #flown = 0;
  #next = 1;

  constructor(body: Body, wall: CheckWall, flight: CannonFlight) {
    const path = flightPath(wall, flight);
    for (let at = 1; at < path.length; at++) {
      this.#distances.push(this.#distances[at - 1] + distance(path[at - 1], path[at]));
    }
    const total = this.#distances[path.length - 1] || 1;
    const startOffset = subtract(body.position.toVec3(), path[0]);
    const endOffset = landingOffset(body, wall, flight, path);
    this.#points = path.map((point, at) =>
      Vector.from(add(point, mix(startOffset, endOffset, this.#distances[at] / total)))
    );
    this.#speed = Math.max(flight.speed, MIN_SPEED);
    body.grounded = body.driven = false;
  }

  advance(body: Body): boolean {
    const distances = this.#distances;
    const last = distances.length - 1;
    this.#flown += this.#speed * TICK;
    while (this.#next < last && distances[this.#next] < this.#flown) this.#next++;
    const from = this.#points[this.#next - 1];
    const to = this.#points[this.#next];
    const covered = this.#flown - distances[this.#next - 1];
    const share = clamp(covered / (distances[this.#next] - distances[this.#next - 1]), 0, 1);
    body.position.copy(from).mix(to, share);
    body.forward.mix(direction.setDifference(to, from).normalize(), TURN_RATE).normalize();
    body.up.mix(level, TURN_RATE).flatten(body.forward);
    body.squareUp();
    const flying = this.#flown < distances[last];
    body.speed = flying ? this.#speed : body.chassis.topSpeed;
    body.velocity.copy(body.forward).scale(body.speed);
    body.progress.follow(body);
    return flying;
  }
}

/** From the end of the curve to where this kart leaves it. */
function landingOffset(body: Body, wall: CheckWall, flight: CannonFlight, path: Vec3[]): Vec3 {
  const end = path[path.length - 1];
  const across = subtract(flight.targetP2, flight.targetP1);
  const leftToRight = (line: Vec3, way: Vec3): number => Math.sign(dot(line, [way[2], 0, -way[0]]));
  const sameWayRound = leftToRight(subtract(wall.p2, wall.p1), subtract(path[1], path[0])) *
    leftToRight(across, subtract(end, path[path.length - 2]));
  const fromMiddle = clamp(wall.shareAt(body.position), 0, 1) - 0.5;
  const overCurve = body.position.y - path[0][1];
  const point = along(along(end, across, fromMiddle * sameWayRound), UP, overCurve);
  const ground = body.course.castRay(along(point, UP, BURIED_DEPTH), scale(UP, -1), {
    reach: BURIED_DEPTH + RIDE_HEIGHT,
  });
  return subtract(ground ? along(ground.position, UP, RIDE_HEIGHT) : point, end);
}
