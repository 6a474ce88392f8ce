// What the parts of a race, and its drivers, can see and tell of it.
import type { PowerupFigures } from "../../formats/odds/odds.ts";
import type { Powerup } from "../../formats/powerups.ts";
import type { Kart, KartEvent } from "../kart/kart.ts";
import type { LapRecord } from "../kart/logbook.ts";
import type { KartModel } from "../kart/models.ts";
import type { PaceCarPhase } from "../policy/pace-car.ts";
import type { Random } from "../random.ts";
import type { Vector } from "../vector.ts";
import type { Eliminations, Fate } from "./eliminations.ts";
import type { Neighbours } from "./neighbours.ts";
import type { Pickup, RaceItem } from "./pickup.ts";
import type { PickupRules, Pickups } from "./pickups.ts";

/** `refused` is for want of a set. With `game-exits` the real game would have quit. */
export type ChangerOutcome = "tyres" | "fuel" | "kart" | "refused" | "nothing" | "game-exits";

export type HitCause = Powerup | "banana" | "bomb" | "scenery";

/** `void` is a hit that blue flags or the pace car cancel. */
export type HitOutcome = "hit" | "shielded" | "void";

/** Listeners hear of an event as it happens, so its time is the race's `clock`. */
export type RaceEvent =
  | KartEvent
  | { type: "countdown"; phase: "ready" | "set" | "go" }
  /** Every crossing of the line, the first included, after the policy's grant. */
  | { type: "line"; kart: Kart }
  | { type: "lap"; kart: Kart; record: LapRecord }
  /** `fate` is null unless the race is follow-the-leader. */
  | { type: "finish"; kart: Kart; fate: Fate | null }
  | { type: "changer"; kart: Kart; pickup: Pickup; outcome: ChangerOutcome }
  /** Anything but a changer. */
  | { type: "pickup"; kart: Kart; pickup: Pickup }
  | { type: "fire"; kart: Kart; powerup: Powerup }
  | { type: "hit"; kart: Kart; by: Kart | null; cause: HitCause; outcome: HitOutcome }
  | { type: "blast"; position: Vector }
  | { type: "bump"; kart: Kart; other: Kart; /** In m/s. */ impact: number }
  /** The leader has entered another section of the policy. */
  | { type: "section"; index: number }
  | { type: "pace-car"; phase: PaceCarPhase };

/** Something that a kart has thrown, as the rest of the race sees it. */
export interface Thrown {
  readonly type: "cake" | "bowling" | "plunger" | "rubber-ball";
  readonly owner: Kart;
  readonly position: Vector;
  readonly velocity: Vector;
  /** Thrown while looking back. */
  readonly backwards: boolean;
  /** One tick. False once it is gone. */
  step(): boolean;
}

export interface RaceState extends PickupRules {
  readonly models: readonly KartModel[];
  readonly figures: PowerupFigures;
  readonly random: Random;
  readonly drivers: readonly (Driver | null)[];
  /** Leader first. */
  readonly order: readonly Kart[];
  readonly neighbours: Neighbours;
  /** As they are now. */
  readonly items: readonly RaceItem[];
  readonly pickups: Pickups;
  readonly projectiles: Thrown[];
  /** The laps after which a kart has finished. Infinite where laps decide nothing. */
  readonly finishLap: number;
  /** Null unless the race is follow-the-leader. */
  readonly eliminations: Eliminations | null;
  /** Returns a function that stops the listening. */
  listen(listener: (event: RaceEvent) => void): () => void;
  report(event: RaceEvent): void;
  reportHit(kart: Kart, by: Kart | null, cause: HitCause, outcome: HitOutcome): void;
}

/** Fills a kart's `controls` once in `GLANCE_TICKS`. It is not asked during the countdown. */
export interface Driver {
  drive(kart: Kart, race: RaceState): void;
  /** Whether its kart passes through a changer or pump, as the game's own drivers do. */
  ignores?(changer: Pickup): boolean;
}
