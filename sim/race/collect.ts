import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import type { Kart } from "../kart/kart.ts";
import { TUX } from "../kart/models.ts";
import { addToSlot } from "../policy/boxes.ts";
import { toTicks } from "../tick.ts";
import type { Pickup } from "./pickup.ts";
import { hitBanana } from "./powerups/attachments.ts";
import { hitGum } from "./powerups/hits.ts";
import type { ChangerOutcome, RaceState } from "./state.ts";

const GHOST_PAUSE_TICKS = toTicks(0.2);

const MISSING_COMPOUND = -1;

/** Gives a kart whatever it touches on this tick. */
export function collectPickups(race: RaceState, kart: Kart): void {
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

function canTake(race: RaceState, kart: Kart, pickup: Pickup): boolean {
  if (!pickup.present || kart.pickupTicks > 0) return false;
  if (kart.finished || kart.outOfControl || kart.rules.pace.controlled) return false;
  if (race.tick < pickup.armedAt && (pickup.owner ?? kart) === kart) return false;
  if (pickup.isGum) return kart.grounded && !kart.ghost;
  if (pickup.kind !== "tyre-change") return true;
  return acceptsChanger(kart) && !race.drivers[kart.index]?.ignores?.(pickup);
}

function collect(race: RaceState, kart: Kart, pickup: Pickup): void {
  const { nitro, stats } = kart;
  if (pickup.kind === "item") openBox(race, kart, pickup);
  else if (pickup.kind === "banana") hitBanana(race, kart);
  else if (pickup.kind === "small-nitro") nitro.add(stats.nitro.smallContainer, stats);
  else if (pickup.kind === "big-nitro") nitro.add(stats.nitro.bigContainer, stats);
  else hitGum(race, kart, pickup);
  race.report({ type: "pickup", kart, pickup });
}

function openBox({ policy: { boxes }, settings, clock }: RaceState, kart: Kart, box: Pickup): void {
  if (!settings.globalPowerups) return boxes.open(kart.index, kart.position, clock, kart.slot);
  addToSlot(kart.slot, box.contents, kart.stats.item.bonusBoxCap);
  boxes.fillShown(clock, box.contents);
}

/** Otherwise the changer is ignored, and stays. */
function acceptsChanger({ takesChangers, generation, pit, rules }: Kart): boolean {
  return takesChangers && (pit.phase === "racing" || generation.hitsRestartStop) &&
    (!rules.pace.limited || generation.policy.stopsUnderPaceCar);
}

function takeChanger(race: RaceState, kart: Kart, pickup: Pickup): void {
  const worn = kart.tyres.lives;
  const outcome = serve(race, kart, pickup.compound);
  if (outcome === "tyres" || outcome === "fuel" || outcome === "kart") {
    const seconds = kart.rules.pitTime ?? pickup.stopTime;
    if (outcome === "fuel") kart.pit.openPump(seconds);
    else kart.pit.limit(Math.trunc(Math.fround(seconds * kart.stats.tyres.pitTimeMultiplier)));
    if (kart.pit.ticks > 0) race.policy.paceCar.replaceLimiter(kart.index);
    kart.log.addStop(outcome, race.clock, worn);
  }
  race.report({ type: "changer", kart, pickup, outcome });
}

function serve(race: RaceState, kart: Kart, compound: number): ChangerOutcome {
  if (compound === MISSING_COMPOUND) return "game-exits";
  if (compound < 1) return "nothing";
  if (compound < FUEL_COMPOUND) return changeTyres(kart, compound);
  if (compound === FUEL_COMPOUND) return "fuel";
  return swapKart(race, kart, kart.stats.tyres.changeKartMap[compound - FUEL_COMPOUND - 1]);
}

function changeTyres({ tyres, stats, allocation }: Kart, id: number): ChangerOutcome {
  const compound = compoundWithId(stats.compounds, id);
  const percent = allocation.change(tyres.compound.id, compound.id, tyres.fresh);
  if (percent === null) return "refused";
  if (!compound.fittable) return "game-exits";
  tyres.fit(compound, percent);
  return "tyres";
}

/** The game makes a new kart, with a full tank and the multipliers of the grid. */
function swapKart(race: RaceState, kart: Kart, ident: string | undefined): ChangerOutcome {
  if (ident === undefined) return "nothing";
  // It is the old kart's tankful, even if the new tank is larger.
  kart.tank.setLitres(kart.tank.capacity);
  kart.setModel(race.models.find((model) => model.ident === ident) ?? TUX);
  kart.tyres.sampler.reset();
  kart.load.wearMultiplier = 1;
  kart.load.fuelMultiplier = 0;
  if (kart.generation.swapStopsKart) {
    kart.body.stop();
    kart.speed = kart.acceleration = 0;
  }
  return "kart";
}
