// The habits of the game's own AI, faults included: lap times and wear depend on all of them.
import { clamp, radians, wrapAngle } from "../../lib/maths.ts";
import type { Reflex } from "../kart/controls.ts";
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

export class GamePilot implements Reflex {
  declare readonly kart: Kart;
  /** The corner that it thinks it is in: +1 right, -1 left, or 0. */
  corner = 0;
  /** It picks its aim on every tick, as the game's AI does: its skids hang on a tick or two. */
  keepsToTheTick = true;
  declare readonly itinerary: Itinerary;
  /** Where it last aimed on the road, before any detour for an item. */
  readonly roadAim = new Vector();
  readonly #aim = new Aim();
  readonly #probe = new Vector();
  #aimOffset = NaN;
  #prize: Vector | null = null;
  #target = this.roadAim;
  /** It is heading well away from the road's direction. */
  #isLost = false;
  #cornerEnd: DriveNode;
  /** The furthest quad that it has seen since the last glance, and the one that it was on. */
  #inSight: DriveNode;
  #sightFrom: DriveNode | null = null;

  constructor(kart: Kart, driveline: Driveline) {
    this.kart = kart;
    this.itinerary = new Itinerary(driveline, kart.body.place?.node ?? driveline.start);
    this.#cornerEnd = this.#inSight = this.itinerary.node;
  }

  get isOnStraight(): boolean {
    return this.corner === 0 && Math.abs(this.kart.steer) < STRAIGHT_STEERING;
  }

  /** `aimOffset` is in metres to the right of where it would aim, unless it makes for a `prize`. */
  drive(aimOffset: number, prize: Vector | null): void {
    this.#aimOffset = aimOffset;
    this.#prize = prize;
    this.#sightFrom = null;
    this.kart.reflex = this;
    if (!this.keepsToTheTick) {
      this.itinerary.moveTo(this.kart.body.position);
      this.#look();
    }
    this.react();
  }

  react(): void {
    if (this.keepsToTheTick) this.#look();
    this.#act();
    if (this.keepsToTheTick) this.itinerary.moveTo(this.kart.body.position);
  }

  #look(): void {
    const { node, next } = this.itinerary.legFrom(this.itinerary.node);
    const bend = this.itinerary.bendFrom(next);
    this.#isLost = this.#isOffCourse(node, next);
    this.corner = this.#isLost ? 0 : bend.direction;
    this.#cornerEnd = bend.last;
    const isOffRoad = this.#isOffRoad(node);
    this.#aimFor(isOffRoad ? next : this.#furthestInSight(node));
    this.#target = this.#prize && !isOffRoad ? this.#prize : this.roadAim;
  }

  #act(): void {
    const { controls, speed, steer } = this.kart;
    const atFullLock = this.corner !== 0 && Math.abs(steer) > BRAKE.lock;
    const brakes = speed > BRAKE.minSpeed && (this.#isLost || atFullLock);
    controls.brake = brakes;
    controls.throttle = brakes ? 0 : 1;
    const steering = this.#steeringTo(this.#target);
    controls.skid = this.#wantsSkid(steering);
    this.#steer(clamp(steering, -1, 1));
  }

  #isOffCourse({ middle: from }: DriveNode, { middle: to }: DriveNode): boolean {
    const { velocity } = this.kart.body;
    const x = to.x - from.x, y = to.y - from.y, z = to.z - from.z;
    const squaredSpeed = velocity.dot(velocity);
    const along = x * velocity.x + y * velocity.y + z * velocity.z;
    return squaredSpeed > BRAKE.minSpeed ** 2 &&
      along * Math.abs(along) < OFF_COURSE ** 2 * (x * x + y * y + z * z) * squaredSpeed;
  }

  #isOffRoad(node: DriveNode): boolean {
    const { place } = this.kart.body;
    return place !== null && place.squaredSideways > (node.width / 2 + OFF_ROAD_MARGIN) ** 2;
  }

  /** Between glances it only tries to see further than it did, which spares most of the walk. */
  #furthestInSight(from: DriveNode): DriveNode {
    const { itinerary } = this;
    const first = itinerary.legFrom(from);
    const second = itinerary.legFrom(first.next);
    let leg = from === this.#sightFrom ? itinerary.legFrom(this.#inSight) : second;
    this.#sightFrom = from;
    for (let left = MAX_QUADS_AHEAD; left > 0; left--) {
      this.#inSight = leg.node;
      const turn = leg === second ? wrapAngle(first.turn + leg.turn) : leg.turn;
      if (Math.abs(turn) > BLIND_TURN) return leg.next;
      if (!this.#staysNear(leg.node, leg.next)) break;
      leg = itinerary.legFrom(leg.next);
    }
    return leg.node;
  }

  /**
   * Whether the straight way to `next`, in steps of a kart's length, keeps within a whole road
   * width of the centre line of `node`. The furthest step is always the first or the last.
   */
  #staysNear(node: DriveNode, { middle }: DriveNode): boolean {
    const { position: { x, y, z }, chassis } = this.kart.body;
    const toX = middle.x - x, toY = middle.y - y, toZ = middle.z - z;
    const steps = Math.sqrt(toX * toX + toY * toY + toZ * toZ) / chassis.length;
    const reach = node.width - chassis.width / 2;
    if (steps === 0 || reach < 0) return false;
    const lastStep = Math.max(Math.floor(steps) - 1, 2);
    for (let end = 0; end < 2; end++) {
      const share = (end === 0 ? 2 : lastStep) / steps;
      const probe = this.#probe.set(x + toX * share, y + toY * share, z + toZ * share);
      if (node.squaredDistanceToCentreLine(probe) > reach * reach) return false;
    }
    return true;
  }

  #aimFor({ middle, right, width }: DriveNode): void {
    this.roadAim.copy(middle);
    if (this.#aimOffset === 0) return;
    const offset = clamp(this.#aimOffset, -width / 2, width / 2);
    this.roadAim.addScaled(this.#probe.setVec3(right), offset);
  }

  /** In multiples of full lock on new tyres. */
  #steeringTo(point: Vector): number {
    const { kart } = this;
    const aim = this.#aim.at(kart, point);
    if (Math.abs(aim.right) > Math.abs(aim.ahead)) return Math.sign(aim.right) * PANIC_STEERING;
    return OVERSTEER * aim.curvature / kart.lockCurvature(kart.speed) || 0;
  }

  #wantsSkid(steering: number): boolean {
    const { controls, speed, stats } = this.kart;
    const lock = Math.abs(steering);
    if (lock > SKID.sharpSteering) return controls.skid && lock < SKID.maxSteering;
    if (this.corner === 0 || steering * this.corner < 0 || speed < SKID.minSpeed) return false;
    const seconds = Math.max(controls.skid ? SKID.releaseTime : 0, stats.skid.timeTillBonus[0]);
    return this.#isArcLonger(seconds * speed / SKID.timeFactor);
  }

  /** Of the arc that leaves along its heading and ends at the centre of the corner's last quad. */
  #isArcLonger(metres: number): boolean {
    const aim = this.#aim.at(this.kart, this.#cornerEnd.middle);
    const { right, ahead } = aim;
    // The straight way mostly settles it, and spares the arc tangent.
    if (ahead > 0 && right * right + ahead * ahead > metres * metres) return true;
    if (right === 0) return Math.abs(ahead) > metres;
    return Math.abs(wrapAngle(2 * Math.atan2(right, ahead)) / aim.curvature) > metres;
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
