import { clamp } from "../../formats/maths.ts";
import { fullLevel, type LapModel, paceBetween, TYPICAL_FUEL } from "./lap-model.ts";

/** Levels that a plan leaves in the tank, so that their rounding never runs it dry. */
const RESERVE_LEVELS = 1;

/** A leg, driven on tyres that were fitted at the start of `firstLeg`, from a `level` of fuel. */
export class LegTimer {
  readonly levels: number;
  readonly #times: Float64Array;

  constructor(readonly model: LapModel) {
    this.levels = fullLevel(model) + 1;
    this.#times = new Float64Array(this.levels);
  }

  /** In seconds, for every level at once. Not a copy. */
  times(tyre: number, firstLeg: number, leg: number): Float64Array {
    for (let level = 0; level < this.levels; level++) {
      this.#times[level] = this.time(tyre, firstLeg, leg, level);
    }
    return this.#times;
  }

  time(tyre: number, firstLeg: number, leg: number, level: number): number {
    const { legs, tyres, fuel } = this.model;
    const { elapsed } = tyres[tyre];
    const factor = this.wearFactor(tyre, firstLeg, leg, level);
    const from = factor * (legs[leg].wearFrom - legs[firstLeg].wearOfNewSet);
    const to = factor * (legs[leg].wearTo - legs[firstLeg].wearOfNewSet);
    const load = this.#load(leg, level);
    // A parabola through the paces at empty, half and full.
    const pace = 2 * (load - 0.5) * (load - 1) * paceBetween(elapsed[0], from, to) +
      4 * load * (1 - load) * paceBetween(elapsed[1], from, to) +
      2 * load * (load - 0.5) * paceBetween(elapsed[2], from, to);
    const dry = this.dryShare(tyre, firstLeg, leg, level);
    return (legs[leg].to - legs[leg].from) * ((1 - dry) * pace + dry * fuel.dryLapTime);
  }

  /** How much faster than in their tables the tyres have worn, for the fuel that they carried. */
  wearFactor(tyre: number, firstLeg: number, leg: number, level: number): number {
    const { legs, tyres } = this.model;
    const { wearPerTank } = tyres[tyre];
    if (wearPerTank === 0) return 1;
    const load = this.#load(leg, level);
    const burnt = (legs[leg].burntFrom + legs[leg].burntTo) / 2 - legs[firstLeg].burntFrom;
    // What one tank cannot account for came before a refuelling, and is taken as typical.
    const known = Math.min(burnt, 1 - load);
    const share = burnt > 0 ? known / burnt : 1;
    return Math.max(0, 1 + wearPerTank * share * (load + known / 2 - TYPICAL_FUEL));
  }

  dryShare(tyre: number, firstLeg: number, leg: number, level: number): number {
    if (this.levels === 1) return 0;
    const { legs, tyres, fuel } = this.model;
    const { burn, burntFrom, burntTo } = legs[leg];
    if (fuel.hasPump) {
      return burn === 0 ? Number(level === 0) : clamp(1 - (level - RESERVE_LEVELS) / burn, 0, 1);
    }
    // A dry lap takes four times as long, so here whole levels would be too coarse.
    const atFitting = legs[firstLeg].burntFrom;
    const emptyAt = atFitting + (1 - atFitting) / tyres[tyre].thirst;
    if (burntFrom >= emptyAt) return 1;
    return burntTo <= emptyAt ? 0 : (burntTo - emptyAt) / (burntTo - burntFrom);
  }

  /** The share of a full tank in the middle of the leg. */
  #load(leg: number, level: number): number {
    return Math.max(0, level - this.model.legs[leg].burn / 2) / Math.max(1, this.levels - 1);
  }
}
