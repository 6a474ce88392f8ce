// The habits of the game's own AI, faults included: lap times and wear depend on all of them.
import { clamp, radians, wrapAngle } from "../../lib/maths.ts";
import type { Kart } from "../kart/kart.ts";
import type { DriveNode } from "../track/drive-node.ts";
import type { Driveline } from "../track/driveline.ts";
import { Vector } from "../vector.ts";
import { Aim, inputInSkid } from "./aim.ts";
import { Itinerary } from "./itinerary.ts";

/** It heads back for the next quad when it is this far beyond the edge of the road. */
const OFF_ROAD_MARGIN = 0.5;
const MAX_QUADS_AHEAD = 100;
/** It does not look round a turn this sharp, in radians from one quad to the next. */
const BLIND_TURN = 1.5;
/** It asks for this many times the curvature that would take it through the aim point. */
const OVERSTEER = 2;
/** In multiples of full lock: what it asks for when the aim point is more beside it than ahead. */
const PANIC_STEERING = 4;
const OFF_COURSE = Math.cos(radians(40));
const BRAKE = { minSpeed: 5, lock: 0.95 };
const STRAIGHT_STEERING = 0.25;
const SKID = {
  minSpeed: 5,
  /** Wanting over this many times full lock it starts no skid, and holds one up to `maxSteering`. */
  sharpSteering: 1.5,
  maxSteering: 2.5,
  /** It expects a corner to last this many times as long as the arc to its end suggests. */
  timeFactor: 1.5,
  releaseTime: 1,
  /** Lets go when it wants to turn this much the other way, or needs an input past `maxInput`. */
  maxCounterSteering: 0.2,
  maxInput: 1.8,
};

export class GamePilot {
  /** The corner that it thinks it is in: +1 right, -1 left, or 0. */
  corner = 0;
  readonly itinerary: Itinerary;
  /** Where it last aimed on the road, before any detour for an item. */
  readonly roadAim = new Vector();
  readonly #aim = new Aim();
  readonly #probe = new Vector();
  readonly #direction = new Vector();

  constructor(readonly kart: Kart, driveline: Driveline) {
    this.itinerary = new Itinerary(driveline, kart.body.place?.node ?? driveline.start);
  }

  get isOnStraight(): boolean {
    return this.corner === 0 && Math.abs(this.kart.steer) < STRAIGHT_STEERING;
  }

  /** `aimOffset` is in metres to the right of where it would aim, unless it makes for a `prize`. */
  drive(aimOffset: number, prize: Vector | null): void {
    const { controls, speed, steer } = this.kart;
    const { node, next } = this.itinerary.legFrom(this.itinerary.node);
    const isOffCourse = this.#isOffCourse(node, next);
    const bend = this.itinerary.bendFrom(next);
    this.corner = isOffCourse ? 0 : bend.direction;
    const atFullLock = this.corner !== 0 && Math.abs(steer) > BRAKE.lock;
    controls.brake = speed > BRAKE.minSpeed && (isOffCourse || atFullLock);
    controls.throttle = controls.brake ? 0 : 1;

    const isOffRoad = this.#isOffRoad(node);
    const aim = this.#aimFor(isOffRoad ? next : this.#furthestInSight(node), aimOffset);
    const steering = this.#steeringTo(prize && !isOffRoad ? prize : aim);
    controls.skid = this.#wantsSkid(steering, bend.last);
    this.#steer(clamp(steering, -1, 1));
  }

  #isOffCourse(node: DriveNode, next: DriveNode): boolean {
    const { velocity } = this.kart.body;
    const road = this.#direction.setDifference(next.middle, node.middle);
    const speed = velocity.length();
    return speed > BRAKE.minSpeed && road.dot(velocity) < OFF_COURSE * road.length() * speed;
  }

  #isOffRoad(node: DriveNode): boolean {
    const { place } = this.kart.body;
    return place !== null && Math.abs(place.sideways) > node.width / 2 + OFF_ROAD_MARGIN;
  }

  #furthestInSight(from: DriveNode): DriveNode {
    const { itinerary } = this;
    let leg = itinerary.legFrom(from);
    let turn = leg.turn;
    leg = itinerary.legFrom(leg.next);
    for (let left = MAX_QUADS_AHEAD; left > 0; left--) {
      if (Math.abs(wrapAngle(turn + leg.turn)) > BLIND_TURN) return leg.next;
      if (!this.#staysNear(leg.node, leg.next)) break;
      turn = 0;
      leg = itinerary.legFrom(leg.next);
    }
    return leg.node;
  }

  /**
   * Whether the straight way to `next`, in steps of a kart's length, keeps within a whole road
   * width of the centre line of `node`. The furthest step is always the first or the last.
   */
  #staysNear(node: DriveNode, next: DriveNode): boolean {
    const { position, chassis } = this.kart.body;
    const direction = this.#direction.setDifference(next.middle, position);
    const steps = direction.length() / chassis.length;
    const reach = node.width - chassis.width / 2;
    if (steps === 0 || reach < 0) return false;
    const probe = this.#probe.copy(position).addScaled(direction, 2 / steps);
    if (node.squaredDistanceToCentreLine(probe) > reach * reach) return false;
    probe.copy(position).addScaled(direction, Math.max(Math.floor(steps) - 1, 2) / steps);
    return node.squaredDistanceToCentreLine(probe) <= reach * reach;
  }

  #aimFor({ middle, right, width }: DriveNode, aimOffset: number): Vector {
    const offset = clamp(aimOffset, -width / 2, width / 2);
    return this.roadAim.copy(middle).addScaled(this.#direction.setVec3(right), offset);
  }

  /** In multiples of full lock on new tyres. */
  #steeringTo(point: Vector): number {
    const { kart } = this;
    const aim = this.#aim.at(kart, point);
    if (Math.abs(aim.right) > Math.abs(aim.ahead)) return Math.sign(aim.right) * PANIC_STEERING;
    return OVERSTEER * aim.curvature / kart.lockCurvature(kart.speed) || 0;
  }

  #wantsSkid(steering: number, cornerEnd: DriveNode): boolean {
    const { controls, speed, stats } = this.kart;
    const lock = Math.abs(steering);
    if (lock > SKID.sharpSteering) return controls.skid && lock < SKID.maxSteering;
    if (this.corner === 0 || steering * this.corner < 0 || speed < SKID.minSpeed) return false;
    const seconds = SKID.timeFactor * this.#arcTo(cornerEnd) / speed;
    if (controls.skid && seconds < SKID.releaseTime) return false;
    return seconds > stats.skid.timeTillBonus[0];
  }

  /** The length of the arc that leaves along its heading and ends at a quad's centre. */
  #arcTo(node: DriveNode): number {
    const aim = this.#aim.at(this.kart, node.middle);
    if (aim.right === 0) return Math.abs(aim.ahead);
    const angle = wrapAngle(2 * Math.atan2(aim.right, aim.ahead));
    return Math.abs(angle / aim.curvature);
  }

  #steer(steering: number): void {
    const { controls, skid } = this.kart;
    controls.steer = steering;
    if (!controls.skid || skid.state !== "skidding") return;
    if (steering * skid.direction < -SKID.maxCounterSteering) {
      controls.skid = false;
      return;
    }
    const input = inputInSkid(this.kart, steering);
    controls.skid = Math.abs(input) <= SKID.maxInput;
    controls.steer = clamp(input, -1, 1);
  }
}
