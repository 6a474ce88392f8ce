import type { Kart } from "../../kart/kart.ts";
import { TICK, toTicks } from "../../tick.ts";
import type { RaceState } from "../state.ts";
import { explode, landsDirectly } from "./hits.ts";
import { Projectile } from "./projectile.ts";

const MIN_SPEED = 16;
const FORWARD_FACTOR = 2;
const RADIUS = 0.45;
const LIFE_TICKS = toTicks(20);
/** It looks at the track once in so many ticks, which is often enough for a ball. */
const LOOK_TICKS = 4;
const FALL_ACCELERATION = 40;
const GROUND_REACH = 30;
/** Ground that is less level than this is a wall. */
const MIN_LEVELNESS = 0.7;
const CLINGS_WITHIN = 2 * RADIUS;

/** Rolls straight on, rebounds from walls, and explodes only the kart that it touches. */
export class BowlingBall extends Projectile {
  readonly type = "bowling";
  readonly #speed: number;

  constructor(race: RaceState, owner: Kart) {
    super(race, owner);
    this.#speed = this.backwards
      ? MIN_SPEED
      : FORWARD_FACTOR * Math.max(owner.speed + race.figures.bowling.speed, MIN_SPEED);
    this.velocity.copy(this.direction).scale(this.#speed);
  }

  step(): boolean {
    const { race, owner, position } = this;
    const struck = this.touchedKart(RADIUS);
    if (struck) {
      race.report({ type: "blast", position });
      if (landsDirectly(race, struck, owner, "bowling")) explode(race, struck);
      return false;
    }
    if (this.age % LOOK_TICKS === 0) {
      if (!this.#followGround()) return false;
      this.#rebound();
    }
    position.addScaled(this.velocity, TICK);
    return ++this.age < LIFE_TICKS;
  }

  /** False once it has left the track for good. */
  #followGround(): boolean {
    const { ray, position, velocity, race: { course } } = this;
    ray.origin.copy(position);
    ray.direction.set(0, -1, 0);
    if (!course.collision.cast(ray, GROUND_REACH, course.kartLayers)) return false;
    if (ray.distance > CLINGS_WITHIN) {
      velocity.y -= FALL_ACCELERATION * LOOK_TICKS * TICK;
      return true;
    }
    position.y += RADIUS - ray.distance;
    velocity.flatten(ray.normal).normalize().scale(this.#speed);
    return !course.collision.partOf(ray.triangle).surface.reset;
  }

  #rebound(): void {
    if (!this.meetsTrack(LOOK_TICKS, RADIUS)) return;
    const { velocity, ray: { normal } } = this;
    if (normal.y > MIN_LEVELNESS) velocity.flatten(normal);
    else velocity.addScaled(normal, -2 * velocity.dot(normal));
  }
}
