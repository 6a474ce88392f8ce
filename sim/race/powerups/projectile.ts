import type { Kart } from "../../kart/kart.ts";
import { TICK, toTicks } from "../../tick.ts";
import { Ray } from "../../track/collision.ts";
import { Vector } from "../../vector.ts";
import type { RaceState, Thrown } from "../state.ts";

/** Above the kart's floor. */
const LAUNCH_HEIGHT = 0.4;
const LAUNCH_CLEARANCE = 0.6;
const OWNER_SPARED_TICKS = toTicks(2);
/** In m/s: more than any projectile and kart can approach each other by. */
const FASTEST_CLOSING = 200;
/** Karts are aimed at within this cosine of straight ahead, or of straight behind. */
const AIM_ALIGNMENT = 0.54;

export abstract class Projectile implements Thrown {
  abstract readonly type: Thrown["type"];
  readonly position = new Vector();
  readonly velocity = new Vector();
  /** Ticks since it was thrown. */
  age = 0;
  readonly backwards: boolean;
  /** The unit direction that it was thrown in, before any aiming. */
  protected readonly direction = new Vector();
  protected readonly ray = new Ray();
  /** No kart can reach it for this long. */
  #clearTicks = 0;

  constructor(protected readonly race: RaceState, readonly owner: Kart) {
    const { body, model, inputs } = owner;
    this.backwards = inputs.lookBack;
    this.direction.copy(body.forward).scale(this.backwards ? -1 : 1);
    this.position.copy(body.position).addScaled(body.up, LAUNCH_HEIGHT)
      .addScaled(this.direction, model.length / 2 + LAUNCH_CLEARANCE);
  }

  abstract step(): boolean;

  /** The kart that it touches with a ball of this radius. Ghosts are passed through. */
  protected touchedKart(radius: number): Kart | null {
    if (this.#clearTicks-- > 0) return null;
    const { karts } = this.race;
    let nearest = Infinity;
    for (let index = 0; index < karts.length; index++) {
      const kart = karts[index];
      const gap = kart.body.position.distanceTo(this.position) - radius - kart.radius;
      nearest = Math.min(nearest, gap);
      if (gap > 0 || kart.ghost || kart.outOfControl) continue;
      if (kart !== this.owner || this.age > OWNER_SPARED_TICKS) return kart;
    }
    this.#clearTicks = Math.floor(nearest / (FASTEST_CLOSING * TICK));
    return null;
  }

  /** Whether the track is in its way within so many ticks. `ray` then holds the hit. */
  protected meetsTrack(ticks: number, margin = 0): boolean {
    const { ray, race: { course } } = this;
    ray.origin.copy(this.position);
    ray.direction.copy(this.velocity).normalize();
    const reach = this.velocity.length() * TICK * ticks + margin;
    return course.collision.cast(ray, reach, course.kartLayers);
  }

  /**
   * Sets off at `speed` to meet the nearest kart in its direction within `range`, or straight on.
   * Returns the seconds until they meet, or null if there is no such kart.
   */
  protected aim(speed: number, range: number): number | null {
    const target = this.#nearestAhead(range);
    this.velocity.copy(this.direction).scale(speed);
    if (target === null) return null;
    const { position, velocity } = target.body;
    const offset = new Vector().setDifference(position, this.position);
    const seconds = meetingTime(offset, velocity, speed);
    if (seconds !== null) this.velocity.copy(offset).scale(1 / seconds).addScaled(velocity, 1);
    return seconds;
  }

  #nearestAhead(range: number): Kart | null {
    const offset = new Vector();
    let nearest = null;
    for (const kart of this.race.karts) {
      const gap = offset.setDifference(kart.body.position, this.position).length();
      if (kart === this.owner || kart.ghost || kart.invulnerableTicks > 0) continue;
      if (gap >= range || offset.dot(this.direction) < AIM_ALIGNMENT * gap) continue;
      range = gap;
      nearest = kart;
    }
    return nearest;
  }
}

/** When something that leaves now at `speed` can meet a target that keeps its velocity. */
function meetingTime(offset: Vector, velocity: Vector, speed: number): number | null {
  const surplus = speed * speed - velocity.dot(velocity);
  const receding = offset.dot(velocity);
  const squared = offset.dot(offset);
  // Written so that it also holds for a faster target that is coming closer.
  const seconds = squared / (Math.sqrt(receding * receding + surplus * squared) - receding);
  return seconds > 0 && seconds < Infinity ? seconds : null;
}
