import { type Curve, curveAt } from "../../../formats/tuning/curve.ts";
import type { Kart } from "../../kart/kart.ts";
import { TICK, toTicks } from "../../tick.ts";
import type { DriveNode } from "../../track/drive-node.ts";
import { Vector } from "../../vector.ts";
import type { RaceState } from "../state.ts";
import { explode, lands, landsDirectly, squash } from "./hits.ts";
import { Projectile } from "./projectile.ts";

/** It leaves the driveline for its target within this distance. */
const HOMING_DISTANCE = 15;
const RADIUS = 0.6;
/** Seconds for which it squashes a kart through a mini shield. */
const MINI_SHIELD_SQUASH = { onWay: 1, asTarget: 3 };
const LIFE_TICKS = toTicks(120);

/** Bounces along the driveline after the best-placed kart, squashing others on its way. */
export class RubberBall extends Projectile {
  readonly type = "rubber-ball";
  target: Kart | null = null;
  /** Where it is without its bounce. */
  readonly #ground = new Vector();
  readonly #goal = new Vector();
  readonly #figures = this.race.figures["rubber-ball"];
  /** Speed over the difficulty's top speed, against the distance to its target. */
  readonly #speedOffset: Curve = [
    [this.#figures["min-offset-distance"], this.#figures["min-speed-offset"]],
    [this.#figures["max-offset-distance"], this.#figures["max-speed-offset"]],
  ];
  #node: DriveNode | null;
  #idleTicks = 0;
  #lastTouched: Kart;

  constructor(race: RaceState, owner: Kart) {
    super(race, owner);
    this.#ground.copy(this.position);
    this.#node = owner.body.place?.node ?? null;
    this.#lastTouched = owner;
  }

  step(): boolean {
    const target = this.target = this.#findTarget();
    this.#advance(target);
    const struck = this.touchedKart(RADIUS);
    if (target && target.body.position.distanceTo(this.position) < RADIUS) {
      if (!target.ghost) this.#strike(target);
      return false;
    }
    if (struck && struck !== target && struck !== this.#lastTouched) this.#pass(struck);
    if (target === null) this.#idleTicks++;
    return ++this.age < LIFE_TICKS && this.#idleTicks <= toTicks(this.#figures["delete-time"]);
  }

  #findTarget(): Kart | null {
    for (const kart of this.race.order) {
      if (!kart.finished) {
        return kart === this.owner ? null : kart;
      }
    }
    return null;
  }

  #advance(target: Kart | null): void {
    const ground = this.#ground;
    const gap = target ? target.body.position.distanceTo(ground) : Infinity;
    const along = target ? this.#distanceAlongTrack(target) : Infinity;
    const homing = target !== null && (this.#node === null || along < 2 * HOMING_DISTANCE) &&
      gap < 2 * HOMING_DISTANCE;
    const speed = this.owner.stats.engine.genericMaxSpeed + curveAt(this.#speedOffset, along);
    if (homing) {
      this.#goal.copy(target.body.position);
      this.#node = target.body.place?.node ?? null;
    } else this.#followDriveline(speed * TICK);
    this.velocity.setDifference(this.#goal, ground).normalize().scale(speed);
    ground.addScaled(this.velocity, TICK);
    const phase = this.age * TICK / this.#figures.interval % 1 || 0;
    const height = homing ? Math.min(1, gap / HOMING_DISTANCE) ** 2 : 1;
    this.position.copy(ground).y += 4 * phase * (1 - phase) * this.#figures["max-height"] * height;
  }

  #followDriveline(stride: number): void {
    if (this.#node === null) return void this.#goal.copy(this.#ground).addScaled(this.direction, 1);
    if (this.#goal.setVec3(this.#node.exit).distanceTo(this.#ground) > stride) return;
    const { successors } = this.#node;
    this.#node = successors.find(({ onMainLoop }) => onMainLoop) ?? successors[0];
    this.#goal.setVec3(this.#node.exit);
  }

  /** From the end of its own quad, and 0 if the target is on that quad. */
  #distanceAlongTrack({ body: { place } }: Kart): number {
    if (place === null || this.#node === null) return 0;
    const { lapLength } = place.driveline;
    const fromEntry = (place.distance - this.#node.distance + HOMING_DISTANCE + lapLength) %
      lapLength;
    return Math.max(0, fromEntry - HOMING_DISTANCE - this.#node.length);
  }

  #strike(target: Kart): void {
    const { race, owner, position } = this;
    const weakShield = hasMiniShield(target);
    race.report({ type: "blast", position });
    if (landsDirectly(race, target, owner, "rubber-ball")) explode(race, target);
    else if (weakShield && !target.attachment.shields) {
      this.#squash(target, MINI_SHIELD_SQUASH.asTarget);
    }
  }

  #pass(kart: Kart): void {
    const { race, owner } = this;
    const weakShield = hasMiniShield(kart);
    this.#lastTouched = kart;
    if (lands(race, kart, owner, "rubber-ball")) {
      this.#squash(kart, this.#figures["squash-duration"]);
    } else if (weakShield && !kart.attachment.shields) {
      this.#squash(kart, MINI_SHIELD_SQUASH.onWay);
    }
  }

  #squash(kart: Kart, seconds: number): void {
    squash(this.race, kart, this.#figures["squash-slowdown"], seconds);
  }
}

function hasMiniShield({ attachment }: Kart): boolean {
  return attachment.type === "gum-shield" && attachment.mini;
}
