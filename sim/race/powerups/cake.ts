import type { Kart } from "../../kart/kart.ts";
import { TICK, toTicks } from "../../tick.ts";
import type { RaceState } from "../state.ts";
import { explode, lands, landsDirectly } from "./hits.ts";
import { Projectile } from "./projectile.ts";

const MINI_SPEED_SHARE = 0.9;
const RADIUS = 0.5;
const GRAVITY = 9.8;
/** With nobody to aim at, it is lobbed to come down after this long. */
const UNAIMED_SECONDS = 1;
const LIFE_TICKS = toTicks(5);
const WEAK_EXPLOSION = 0.5;

/** Flies in an arc and explodes on whatever it meets. A mini-wish's has no blast. */
export class Cake extends Projectile {
  readonly type = "cake";

  constructor(race: RaceState, owner: Kart, readonly mini: boolean) {
    super(race, owner);
    const { cake } = race.figures;
    const carried = this.backwards ? -owner.speed : owner.speed;
    const speed = Math.max(1, cake.speed + carried) * (mini ? MINI_SPEED_SHARE : 1);
    const flightTime = this.aim(speed, cake["max-distance"]) ?? UNAIMED_SECONDS;
    this.velocity.y += GRAVITY * flightTime / 2;
  }

  step(): boolean {
    const struck = this.touchedKart(RADIUS);
    if (struck === null && !this.meetsTrack(1)) {
      this.position.addScaled(this.velocity, TICK);
      this.velocity.y -= GRAVITY * TICK;
      return ++this.age < LIFE_TICKS;
    }
    this.#burst(struck);
    return false;
  }

  #burst(struck: Kart | null): void {
    const { race, owner, position, mini } = this;
    race.report({ type: "blast", position });
    if (struck && landsDirectly(race, struck, owner, "cake")) {
      explode(race, struck, mini ? WEAK_EXPLOSION : 1);
    }
    if (mini) return;
    for (const kart of race.karts) {
      const inBlast = kart.body.position.distanceTo(position) < kart.stats.explosion.radius;
      if (kart === struck || kart === owner || !inBlast) continue;
      if (lands(race, kart, owner, "cake")) explode(race, kart, WEAK_EXPLOSION);
    }
  }
}
