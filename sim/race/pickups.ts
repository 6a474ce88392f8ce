import type { RaceSettings } from "../../formats/race-settings.ts";
import { attachedAt } from "../../formats/track/animation.ts";
import { existsInRaces, FUEL_COMPOUND, isPitItem } from "../../formats/track/items.ts";
import type { Kart } from "../kart/kart.ts";
import type { MovingObjects } from "../motion/moving-objects.ts";
import type { PolicyEngine } from "../policy/engine.ts";
import { toTicks } from "../tick.ts";
import type { Course } from "../track/course.ts";
import { Vector } from "../vector.ts";
import { pickingReach, Pickup, type PickupKind, type RaceItem } from "./pickup.ts";

const SWITCHED: Record<PickupKind, PickupKind> = {
  "tyre-change": "tyre-change",
  "item": "banana",
  "banana": "item",
  "big-nitro": "gum",
  "gum": "big-nitro",
  "small-nitro": "small-gum",
  "small-gum": "small-nitro",
};
const SWITCH_TICKS = toTicks(5);
const GUM_SPARES_OWNER_TICKS = toTicks(1.5);
/** An item placed in mid-race is harmless for this long, so the kart that placed it can leave. */
const NEW_ITEM_TICKS = toTicks(2);
/** The oldest gum goes when there are more, so that an endless race does not grow. */
const MOST_GUMS = 200;
/** A kart's list of nearby pickups is made again after it has moved this far. */
const NEARBY_TRAVEL = 10;
/** Until then it holds all that the kart could touch, and all that its driver could see. */
const REACH = { touch: 6, sight: 30 };
/** In ticks. */
const NEVER = 2 ** 30 - 1;
const NONE: readonly Pickup[] = [];

/** What decides where a race's pickups lie, and when. */
export interface PickupRules {
  readonly course: Course;
  readonly settings: RaceSettings;
  readonly policy: PolicyEngine;
  /** Null in a race that keeps the track still. */
  readonly objects: MovingObjects | null;
  /** In the entrants' order. */
  readonly karts: readonly Kart[];
  /** The next tick to run, counted from "Go". Negative during the countdown. */
  readonly tick: number;
  /** The same in seconds. */
  readonly clock: number;
}

class Nearby {
  readonly origin = new Vector(Infinity, 0, 0);
  readonly inTouch: Pickup[] = [];
  readonly inSight: Pickup[] = [];

  gather(pickups: readonly Pickup[]): void {
    for (let at = 0; at < pickups.length; at++) {
      const { carrier, position } = pickups[at];
      const gap = carrier ? 0 : position.distanceTo(this.origin) - NEARBY_TRAVEL;
      if (gap < REACH.sight) this.inSight.push(pickups[at]);
      if (gap < REACH.touch) this.inTouch.push(pickups[at]);
    }
  }
}

/** Everything that lies on the track, and when it is there. */
export class Pickups {
  /** The track's own, in the order in which the game tests them. */
  placed: Pickup[] = [];
  /** Gum that karts have left. */
  readonly dropped: Pickup[] = [];
  /** Those that are waiting to come back. */
  readonly away: Pickup[] = [];
  /** Left of a switch. */
  switchTicks = 0;
  #carried: Pickup[] = [];
  readonly #race: PickupRules;
  readonly #withPowerups: boolean;
  readonly #nearby: readonly Nearby[];

  constructor(race: PickupRules, items: readonly RaceItem[], withPowerups: boolean) {
    this.#race = race;
    this.#withPowerups = withPowerups;
    this.#nearby = race.karts.map(() => new Nearby());
    this.placed = this.#place(items);
    this.#findCarried();
    this.applyBans();
  }

  /** Items that were there before keep their state. */
  replace(items: readonly RaceItem[]): void {
    const identity = ({ original, carrier, position, compound, stopTime }: Pickup): string =>
      [original, ...carrier?.home ?? position.toVec3(), compound, stopTime].join();
    const before = Map.groupBy(this.placed, identity);
    this.placed = this.#place(items).map((pickup) => {
      const kept = before.get(identity(pickup))?.pop();
      if (kept) return Object.assign(kept, { index: pickup.index });
      return Object.assign(pickup, { armedAt: this.#race.tick + NEW_ITEM_TICKS });
    });
    this.#findCarried();
    this.#applySwitch();
    this.#forgetNearby();
  }

  /** All that a kart could touch on this tick, present or not. */
  near(kart: Kart): readonly Pickup[] {
    return kart.clearOfPickups.holds(kart.body.position) ? NONE : this.#measureRoom(kart);
  }

  #measureRoom(kart: Kart): readonly Pickup[] {
    const { position, chassis } = kart.body;
    const nearby = this.#around(kart);
    const reach = pickingReach(chassis);
    let least = NEARBY_TRAVEL + REACH.touch - reach - position.distanceTo(nearby.origin);
    for (const pickup of nearby.inTouch) {
      const gap = pickup.carrier ? 0 : pickup.position.distanceTo(position) - reach;
      if (gap < least) least = gap;
    }
    kart.clearOfPickups.set(position, least);
    return least > 0 ? NONE : nearby.inTouch;
  }

  /** All that a computer driver could steer for or round, present or not. */
  inSight(kart: Kart): readonly Pickup[] {
    return this.#around(kart).inSight;
  }

  take(pickup: Pickup): void {
    if (pickup.owner === null) return this.#sendAway(pickup);
    pickup.returnTicks = NEVER;
    this.dropped.splice(this.dropped.indexOf(pickup), 1);
  }

  dropGum(owner: Kart, kind: "gum" | "small-gum", position: Vector): void {
    const gum = new Pickup(kind, position);
    gum.owner = owner;
    gum.armedAt = this.#race.tick + GUM_SPARES_OWNER_TICKS;
    if (this.switchTicks > 0) gum.become(SWITCHED[kind]);
    if (this.dropped.push(gum) > MOST_GUMS) this.take(this.dropped[0]);
    for (const nearby of this.#nearby) nearby.gather([gum]);
    for (const kart of this.#race.karts) kart.clearOfPickups.forget();
  }

  /** A second switch ends the first. */
  toggleSwitch(): void {
    this.switchTicks = this.switchTicks > 0 ? 0 : SWITCH_TICKS;
    this.#applySwitch();
  }

  /** To be called when the leader's section changes. */
  applyBans(): void {
    for (const pickup of this.placed) {
      const banned = this.#isBanned(pickup);
      if (pickup.banned && !banned) this.#sendAway(pickup);
      pickup.banned = banned;
    }
  }

  step(): void {
    if (this.switchTicks > 0 && --this.switchTicks === 0) this.#applySwitch();
    if (this.#carried.length > 0) this.#carry();
    const { away } = this;
    for (let at = away.length - 1; at >= 0; at--) {
      if (--away[at].returnTicks > 0) continue;
      away[at] = away[away.length - 1];
      away.pop();
    }
  }

  #findCarried(): void {
    this.#carried = this.placed.filter(({ carrier }) => carrier);
    this.#carry();
  }

  #carry(): void {
    for (const { carrier, position } of this.#carried) {
      position.setVec3(attachedAt(carrier!.animation, carrier!.home, this.#race.clock));
    }
  }

  #around({ index, body: { position } }: Kart): Nearby {
    const nearby = this.#nearby[index];
    if (position.distanceTo(nearby.origin) < NEARBY_TRAVEL) return nearby;
    nearby.origin.copy(position);
    nearby.inTouch.length = nearby.inSight.length = 0;
    nearby.gather(this.placed);
    nearby.gather(this.dropped);
    return nearby;
  }

  #place(items: readonly RaceItem[]): Pickup[] {
    const { course, settings, policy, objects, clock } = this.#race;
    return items.flatMap((item, index) => {
      const { kind, ctf = false, compound = -1, stopTime = 0 } = item;
      if (!existsInRaces({ kind, ctf }) || !(this.#withPowerups || isPitItem(item))) return [];
      if (kind === "item" && settings.mode === "time-trial") return [];
      const home = course.dropItem(item).position;
      const pickup = new Pickup(kind as PickupKind, Vector.from(home));
      const animation = objects && item.attached && course.track.animations.get(item.attached);
      if (animation) pickup.carrier = { animation, home };
      // A banana has contents too, for when a switch makes a box of it.
      if (settings.globalPowerups && (kind === "item" || kind === "banana")) {
        policy.boxes.fillShown(clock, pickup.contents);
      }
      return [Object.assign(pickup, { index, compound, stopTime })];
    });
  }

  #isBanned({ kind, original, compound }: Pickup): boolean {
    const { policy: { field }, settings } = this.#race;
    if (kind === "tyre-change") return compound === FUEL_COMPOUND && settings.fuelMode === "off";
    if (original === "big-nitro" || original === "small-nitro") return field.noNitro;
    return kind === "item" ? field.noBoxes : field.noBananas;
  }

  #applySwitch(): void {
    for (const pickup of this.placed.concat(this.dropped)) {
      pickup.become(this.switchTicks > 0 ? SWITCHED[pickup.original] : pickup.original);
    }
    this.applyBans();
  }

  #sendAway(pickup: Pickup): void {
    if (pickup.returnTicks === 0) this.away.push(pickup);
    pickup.returnTicks = toTicks(pickup.spec.returnSeconds);
  }

  #forgetNearby(): void {
    for (const { origin } of this.#nearby) origin.x = Infinity;
    for (const kart of this.#race.karts) kart.clearOfPickups.forget();
  }
}
