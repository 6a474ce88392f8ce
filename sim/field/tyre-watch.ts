import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { pullAtCrawl } from "../kart/engine.ts";
import type { Kart } from "../kart/kart.ts";
import { Tyres } from "../kart/tyres.ts";
import type { LapLine } from "../pits/lap-line.ts";
import type { PitDriver } from "../pits/pit-driver.ts";
import type { RaceState } from "../race/state.ts";

/** Below this speed in m/s and share of life, it is losing a fight with a slope of so many m/s². */
const LABOURING = { speed: 8, tractionPercent: 60, slope: 1, checks: 3 };
/** A hill is at least this many metres long, and its bumps leave this share of the engine's pull. */
const HILL = { metres: 16, pull: 0.75 };
/** If it passes the pits on this lap, its next chance may be nearly this many laps away. */
const LAPS_AHEAD = 2;

/** Worn tyres weaken the engine. It changes them before a hill becomes too much. */
export class TyreWatch {
  #speedBefore = NaN;
  #checksLabouring = 0;
  #lap = -1;
  #tractionAtLine = NaN;

  constructor(readonly pits: PitDriver) {}

  check(kart: Kart, race: RaceState): void {
    if (kart.lap + 1 >= race.finishLap) return;
    if (this.#labours(kart) || this.#willNotClimb(kart, race.finishLap)) this.#callIn(kart, race);
  }

  #labours(kart: Kart): boolean {
    const { speed, inputs, tyres, body, cap } = kart;
    const isHeldBack = kart.attachment.type !== "none" || kart.crashTicks + kart.pushTicks > 0;
    const isLabouring = !isHeldBack &&
      speed < Math.min(this.#speedBefore, LABOURING.speed, cap / 2) &&
      inputs.throttle === 1 && !inputs.brake && body.slopeAcceleration < -LABOURING.slope &&
      tyres.tractionPercent < LABOURING.tractionPercent;
    this.#speedBefore = speed;
    this.#checksLabouring = isLabouring ? this.#checksLabouring + 1 : 0;
    return this.#checksLabouring === LABOURING.checks;
  }

  /** Asked once a lap, by the wear of the last: a kart that stalls on a hill never gets to the pits. */
  #willNotClimb(kart: Kart, finishLap: number): boolean {
    const { lap, tyres: { compound, traction, turning } } = kart;
    if (lap === this.#lap) return false;
    const lost = this.#tractionAtLine - traction;
    this.#lap = lap;
    this.#tractionAtLine = traction;
    if (!(lost > 0) || !this.pits.planner.lap) return false;
    const later = new Tyres(compound);
    later.setLives(traction - lost * Math.min(LAPS_AHEAD, finishLap - lap), turning);
    if (later.tractionPercent > LABOURING.tractionPercent) return false;
    const slope = kart.body.course.track.info.gravity * steepestClimb(this.pits.planner.lap);
    return HILL.pull * pullAtCrawl(kart, later) < slope;
  }

  #callIn({ lap: now, tyres }: Kart, { pickups }: RaceState): void {
    const { pits } = this;
    const isDue = pits.trips.some(({ lap, wanted }) =>
      lap <= now + 2 && wanted.some((item) => pits.planner.items[item].compound !== FUEL_COMPOUND)
    );
    if (isDue || pits.inPits) return;
    const changer = pickups.placed.find(({ kind, compound }) =>
      kind === "tyre-change" && compound === tyres.compound.id
    );
    if (changer) pits.call({ changer: changer.index });
  }
}

/** The rise for each metre driven, leaving out jumps and loops. */
function steepestClimb(lap: LapLine): number {
  return lap.points.reduce((steepest, { index, position, cell }) => {
    const top = lap.at(lap.indexAfter(index, HILL.metres));
    const climb = (top.position.y - position.y) / top.position.distanceTo(position);
    return cell && top.cell && climb > steepest ? climb : steepest;
  }, 0);
}
