import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import type { Kart } from "../kart/kart.ts";
import { TUX } from "../kart/models.ts";
import type { ChangerOutcome } from "./events.ts";
import type { Pickup } from "./pickup.ts";
import type { Race } from "./race.ts";

const MISSING_COMPOUND = -1;

/** Otherwise the changer is ignored, and stays. */
export function acceptsChanger({ takesChangers, generation, pit, rules }: Kart): boolean {
  return takesChangers && (pit.phase === "racing" || generation.hitsRestartStop) &&
    (!rules.pace.limited || generation.policy.stopsUnderPaceCar);
}

export function takeChanger(race: Race, kart: Kart, pickup: Pickup): void {
  const outcome = serve(race, kart, pickup.compound);
  if (outcome === "tyres" || outcome === "fuel" || outcome === "kart") {
    const seconds = kart.rules.pitTime ?? pickup.stopTime;
    if (outcome === "fuel") kart.pit.openPump(seconds);
    else kart.pit.limit(Math.trunc(Math.fround(seconds * kart.stats.tyres.pitTimeMultiplier)));
    if (kart.pit.ticks > 0) race.policy.paceCar.replaceLimiter(kart.index);
    kart.log.addStop(outcome, race.clock);
  }
  race.report({ type: "changer", kart, pickup, outcome });
}

function serve(race: Race, kart: Kart, compound: number): ChangerOutcome {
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
function swapKart(race: Race, kart: Kart, ident: string | undefined): ChangerOutcome {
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
