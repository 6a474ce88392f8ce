import { spendOne } from "../../../formats/powerups.ts";
import type { Kart } from "../../kart/kart.ts";
import { TICK, toTicks } from "../../tick.ts";
import { Vector } from "../../vector.ts";
import type { RaceState } from "../state.ts";
import { lands } from "./hits.ts";
import { Projectile } from "./projectile.ts";

/** The game doubles the speed that powerup.xml gives it. */
const SPEED_FACTOR = 2;
const AIM_RANGE = 30;
const RADIUS = 0.4;
const LIFE_TICKS = toTicks(2);
const SNAPS_NEAR_TRACK = 10;

/** Forwards it sticks and its band pulls. Backwards it takes one of the victim's items. */
export class Plunger extends Projectile {
  readonly type = "plunger";
  /** Left of the pull, once it has stuck. */
  pullTicks = 0;
  /** The kart that it is stuck to, if it is not the track. */
  victim: Kart | null = null;
  readonly #band = new Vector();

  constructor(race: RaceState, owner: Kart) {
    super(race, owner);
    this.aim(SPEED_FACTOR * race.figures.plunger.speed, AIM_RANGE);
  }

  step(): boolean {
    return this.pullTicks > 0 ? this.#pull() : this.#fly();
  }

  #fly(): boolean {
    const { race, owner, backwards } = this;
    const struck = this.touchedKart(RADIUS);
    if (struck) {
      if (!lands(race, struck, owner, "plunger")) return false;
      if (backwards) spendOne(struck.slot);
      return !backwards && this.#stick(struck);
    }
    if (this.meetsTrack(1)) return !backwards && this.#stick(null);
    this.position.addScaled(this.velocity, TICK);
    return ++this.age < LIFE_TICKS && (backwards || this.#bandHolds());
  }

  #stick(victim: Kart | null): boolean {
    const { owner } = this;
    const { bandSpeedIncrease, bandDuration, bandFadeOutTime } = owner.stats.plunger;
    this.victim = victim;
    this.pullTicks = toTicks(bandDuration);
    this.velocity.set(0, 0, 0);
    owner.boost(owner.boosts.band, {
      speed: bandSpeedIncrease,
      gain: 0,
      force: 0,
      duration: bandDuration,
      fadeTime: bandFadeOutTime,
    });
    return this.pullTicks > 0;
  }

  #pull(): boolean {
    const { owner, victim } = this;
    if (victim) this.position.copy(victim.body.position);
    if (!this.#bandHolds() || (!victim && this.#band.length() < SNAPS_NEAR_TRACK)) {
      owner.boosts.band.end();
      return false;
    }
    const { bandForce } = owner.stats.plunger;
    this.#band.normalize();
    this.#tug(owner, bandForce);
    if (victim) this.#tug(victim, -bandForce);
    return --this.pullTicks > 0;
  }

  #bandHolds(): boolean {
    const { body, stats, outOfControl } = this.owner;
    this.#band.setDifference(this.position, body.position);
    return !outOfControl && this.#band.length() <= stats.plunger.bandMaxLength;
  }

  /** The wheels take out whatever part of the pull is sideways. */
  #tug({ body, mass }: Kart, force: number): void {
    body.speed += this.#band.dot(body.forward) * force / mass * TICK;
  }
}
