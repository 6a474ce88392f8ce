// What moves on the track in one race, and how each kart finds the few objects that it can touch.
import type { Instance } from "../../formats/track/track.ts";
import { TICK } from "../tick.ts";
import { GUESTS, LAYER } from "../track/collision.ts";
import type { Course } from "../track/course.ts";
import { Frame } from "../track/frame.ts";
import { existsIn, type Mover, moversOf } from "../track/movers.ts";
import { Vector } from "../vector.ts";
import type { Body, Surroundings } from "./body.ts";
import { LooseObject } from "./loose-object.ts";
import { knock } from "./walls.ts";

/** Further loose objects stay where they are, and karts pass through them. */
const MOST_LOOSE = 1000;
/** A kart's lists of objects are made again after it has moved this far: less where there are any. */
const TRAVEL = { amongObjects: 10, inTheClear: 30 };
/** In metres: as far as a driver looks for objects in its way. */
const SIGHT = 40;
/** In m/s. Anything faster has jumped, as a curve does where it starts again. */
const FASTEST = 150;
/** A distant object is looked for at least this often, in case it has jumped. */
const LONGEST_CLEAR_TICKS = 15;
/** The wheels reach a little further than the chassis's `reach`, when the kart is turned. */
const REACH_MARGIN = 0.3;
/** In metres beyond its reach: a kart and an object do not close this gap between two looks. */
const NEAR = 4;

const velocity = new Vector();
const scratch = new Frame();

/** A mover's place on the tick that it was last asked about, which all karts share. */
class Placed {
  readonly mover: Mover;
  readonly frame = new Frame();
  #tick = NaN;

  constructor(mover: Mover) {
    this.mover = mover;
  }

  at(tick: number): Frame {
    if (tick !== this.#tick) this.mover.frameAt(tick * TICK, this.frame);
    this.#tick = tick;
    return this.frame;
  }
}

export class MovingObjects {
  readonly movers: readonly Placed[];
  readonly loose: LooseObject[] = [];
  /** Those of `loose` that are not at rest. */
  readonly awake = new Set<LooseObject>();
  /** Counts the times that one has woken. */
  wakings = 0;
  tick = 0;

  constructor(course: Course) {
    this.movers = moversOf(course.track).filter(({ instance }) => existsIn(course, instance)).map((
      mover,
    ) => new Placed(mover));
    const lowestFirst = course.track.instances.filter((one) => one.loose && existsIn(course, one))
      .slice(0, MOST_LOOSE)
      .map((instance) => new LooseObject(course, instance, instance.loose!))
      .sort((a, b) => a.frame.origin.y - b.frame.origin.y);
    for (const object of lowestFirst) {
      object.settle(this.loose);
      this.loose.push(object);
    }
  }

  /** Lets a kart meet them, and no longer the stand-ins of moving ground. */
  surround(body: Body): void {
    if (this.movers.length + this.loose.length === 0) return;
    body.surroundings = new NearbyObjects(this);
    body.nearby.layers |= LAYER.still;
  }

  /** To be called before the karts move. */
  step(tick: number): void {
    this.tick = tick;
    if (this.awake.size === 0) return;
    for (const object of this.awake) {
      object.step();
      if (object.wakefulTicks === 0) this.awake.delete(object);
    }
  }

  wake(object: LooseObject): void {
    object.wake();
    if (this.awake.has(object)) return;
    this.awake.add(object);
    this.wakings++;
    for (const carried of object.load.splice(0)) this.wake(carried);
  }

  /** For a driver: what will be within `reach` of a point in so many seconds, other than ground. */
  blocks(point: Vector, reach: number, secondsAhead = 0): Instance | null {
    for (const { mover } of this.movers) {
      if (mover.instance.collision!.driveable || !mover.canReach(point, reach)) continue;
      const frame = mover.frameAt(this.tick * TICK + secondsAhead, scratch);
      if (mover.touches(point, reach, frame)) return mover.instance;
    }
    const isNear = (object: LooseObject): boolean =>
      object.frame.origin.distanceTo(point) < object.radius + reach &&
      object.gapTo(point, velocity) < reach;
    return this.loose.find(isNear)?.instance ?? null;
  }
}

class NearbyObjects implements Surroundings {
  readonly #objects: MovingObjects;
  readonly #origin = new Vector(Infinity, 0, 0);
  #travel = 0;
  #wakings = 0;
  #movers: readonly Placed[] = [];
  #loose: readonly LooseObject[] = [];
  /** No mover can reach the kart before this tick. */
  #clearUntil = 0;

  constructor(objects: MovingObjects) {
    this.#objects = objects;
  }

  get areFar(): boolean {
    return this.#travel === TRAVEL.inTheClear;
  }

  areNear(body: Body): boolean {
    const { position, chassis } = body;
    const reach = chassis.reach + NEAR;
    this.#updateLists(body);
    for (const placed of this.#movers) {
      if (placed.mover.gapTo(position, placed.at(this.#objects.tick)) < reach) return true;
    }
    for (const { frame, radius } of this.#loose) {
      if (frame.origin.distanceTo(position) < radius + reach) return true;
    }
    return false;
  }

  meet(body: Body): void {
    const { position, chassis: { reach } } = body;
    this.#updateLists(body);
    if (this.#objects.tick >= this.#clearUntil) this.#meetMovers(body, reach + REACH_MARGIN);
    for (let at = 0; at < this.#loose.length && !body.thrown; at++) {
      const object = this.#loose[at];
      if (object.frame.origin.distanceTo(position) > object.radius + reach) continue;
      if (knock(body, object)) this.#objects.wake(object);
    }
  }

  #updateLists({ position, chassis: { reach } }: Body): void {
    const isKnown = this.#objects.wakings === this.#wakings;
    if (isKnown && position.distanceTo(this.#origin) <= this.#travel) return;
    this.#list(position, reach + SIGHT, TRAVEL.inTheClear);
    if (this.#movers.length + this.#loose.length > 0) {
      this.#list(position, reach, TRAVEL.amongObjects);
    }
  }

  #list(position: Vector, kartReach: number, travel: number): void {
    const reach = travel + kartReach + NEAR;
    const { movers, loose, wakings } = this.#objects;
    this.#origin.copy(position);
    this.#travel = travel;
    this.#wakings = wakings;
    this.#movers = movers.filter(({ mover }) => mover.canReach(position, reach));
    this.#clearUntil = this.#movers.length > 0 ? 0 : Infinity;
    this.#loose = loose.filter(({ frame, radius, wakefulTicks }) =>
      wakefulTicks > 0 || frame.origin.distanceTo(position) < radius + reach
    );
  }

  /** Adds their nearest triangles to the kart's, as guests of the track's mesh. */
  #meetMovers({ position, nearby, thrown }: Body, reach: number): void {
    const { tick } = this.#objects;
    let guests = 0;
    let nearest = Infinity;
    for (const placed of this.#movers) {
      const { mover } = placed;
      const frame = placed.at(tick);
      const gap = mover.gapTo(position, frame) - reach;
      nearest = Math.min(nearest, gap);
      if (gap > 0 || (thrown && !mover.instance.collision!.driveable)) continue;
      mover.frameAt((tick + 1) * TICK, scratch).toWorld(frame.toLocal(velocity.copy(position)));
      velocity.addScaled(position, -1).scale(1 / TICK);
      if (velocity.length() > FASTEST) velocity.set(0, 0, 0);
      mover.search(position, reach, frame, (triangle) => {
        if (guests === GUESTS) return;
        const guest = nearby.mesh.host(guests++, mover.mesh, triangle, frame, velocity);
        nearby.triangles[nearby.count++] = guest;
      });
    }
    this.#clearUntil = tick + Math.min(Math.floor(nearest / (FASTEST * TICK)), LONGEST_CLEAR_TICKS);
  }
}
