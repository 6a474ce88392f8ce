import type { Powerup } from "../../formats/powerups.ts";
import type { KartEvent } from "../kart/events.ts";
import type { Kart } from "../kart/kart.ts";
import type { LapRecord } from "../kart/logbook.ts";
import type { PaceCarPhase } from "../policy/pace-car.ts";
import type { Vector } from "../vector.ts";
import type { Pickup } from "./pickup.ts";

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
  | { type: "finish"; kart: Kart }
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
