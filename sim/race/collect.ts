import type { Kart } from "../kart/kart.ts";
import { addToSlot } from "../policy/boxes.ts";
import { toTicks } from "../tick.ts";
import { acceptsChanger, takeChanger } from "./changers.ts";
import type { Pickup } from "./pickup.ts";
import { hitBanana } from "./powerups/attachments.ts";
import { hitGum } from "./powerups/gum.ts";
import type { Race } from "./race.ts";

const GHOST_PAUSE_TICKS = toTicks(0.2);

/** Gives a kart whatever it touches on this tick. */
export function collectPickups(race: Race, kart: Kart): void {
  if (kart.pickupTicks > 0) kart.pickupTicks--;
  const nearby = race.pickups.near(kart);
  for (let at = 0; at < nearby.length; at++) {
    const pickup = nearby[at];
    if (!pickup.touches(kart) || !canTake(race, kart, pickup)) continue;
    // A ghost leaves what it collects for the others.
    if (kart.ghost) kart.pickupTicks = GHOST_PAUSE_TICKS;
    else race.pickups.take(pickup);
    if (pickup.kind === "tyre-change") takeChanger(race, kart, pickup);
    else collect(race, kart, pickup);
  }
}

function canTake(race: Race, kart: Kart, pickup: Pickup): boolean {
  if (!pickup.present || kart.pickupTicks > 0) return false;
  if (kart.finished || kart.outOfControl || kart.rules.pace.controlled) return false;
  if (race.tick < pickup.armedAt && (pickup.owner ?? kart) === kart) return false;
  if (pickup.isGum) return kart.grounded && !kart.ghost;
  return pickup.kind !== "tyre-change" || acceptsChanger(kart);
}

function collect(race: Race, kart: Kart, pickup: Pickup): void {
  const { nitro, stats } = kart;
  if (pickup.kind === "item") openBox(race, kart, pickup);
  else if (pickup.kind === "banana") hitBanana(race, kart);
  else if (pickup.kind === "small-nitro") nitro.add(stats.nitro.smallContainer, stats);
  else if (pickup.kind === "big-nitro") nitro.add(stats.nitro.bigContainer, stats);
  else hitGum(race, kart, pickup);
  race.report({ type: "pickup", kart, pickup });
}

function openBox({ policy: { boxes }, settings, clock }: Race, kart: Kart, box: Pickup): void {
  if (!settings.globalPowerups) return boxes.open(kart.index, kart.position, clock, kart.slot);
  addToSlot(kart.slot, box.contents, kart.stats.item.bonusBoxCap);
  boxes.fillShown(clock, box.contents);
}
