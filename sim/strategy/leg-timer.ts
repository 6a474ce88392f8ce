import { clamp } from "../../lib/maths.ts";
import { fullLevel, type LapModel, ROWS_PER_LAP, TYPICAL_FUEL } from "./lap-model.ts";

/** Levels that a plan leaves in the tank, so that their rounding never runs it dry. */
const RESERVE_LEVELS = 1;
/** In rows. Without wear, a pace is still read over this much of its table. */
const LEAST_SPAN = 1e-5;

/** A leg, driven on tyres that were fitted at the start of `firstLeg`, from a `level` of fuel. */
export class LegTimer {
  readonly levels: number;
  readonly #times: Float64Array;
  /** For each tyre and row: the terms of a parabola in the load, through its three tables. */
  readonly #elapsed: Float64Array[];

  constructor(readonly model: LapModel) {
    this.levels = fullLevel(model) + 1;
    this.#times = new Float64Array(this.levels);
    this.#elapsed = model.tyres.map(({ elapsed: [empty, half, full] }) =>
      Float64Array.from(empty.flatMap((base, row) => {
        const bend = 2 * (base - 2 * half[row] + full[row]);
        return [base, full[row] - base - bend, bend];
      }))
    );
  }

  /** In seconds, by level. Not a copy, and only filled from `lowest` to `highest`. */
  times(
    tyre: number,
    firstLeg: number,
    leg: number,
    lowest = 0,
    highest: number = this.levels - 1,
  ): Float64Array {
    const { legs, tyres, fuel } = this.model;
    const { from, to, wearFrom, wearTo, burn } = legs[leg];
    const { wearPerTank } = tyres[tyre];
    const elapsed = this.#elapsed[tyre];
    const times = this.#times;
    const firstRow = ROWS_PER_LAP * (wearFrom - legs[firstLeg].wearOfNewSet);
    const rows = ROWS_PER_LAP * (wearTo - wearFrom);
    const burnt = this.#burntSince(firstLeg, leg);
    let dry = 1;
    for (let level = lowest; level <= highest; level++) {
      if (dry > 0) dry = this.dryShare(tyre, firstLeg, leg, level);
      const load = loadOf(level, burn, this.levels);
      const factor = wearFactorOf(wearPerTank, load, burnt);
      const start = factor * firstRow;
      const span = Math.max(factor * rows, LEAST_SPAN);
      const seconds = elapsedAt(elapsed, start + span, load) - elapsedAt(elapsed, start, load);
      const pace = ROWS_PER_LAP * seconds / span;
      times[level] = (to - from) * ((1 - dry) * pace + dry * fuel.dryLapTime);
    }
    return times;
  }

  /** How much faster than in their tables the tyres have worn, for the fuel that they carried. */
  wearFactor(tyre: number, firstLeg: number, leg: number, level: number): number {
    const { legs, tyres } = this.model;
    const load = loadOf(level, legs[leg].burn, this.levels);
    return wearFactorOf(tyres[tyre].wearPerTank, load, this.#burntSince(firstLeg, leg));
  }

  /** It never grows with the level. */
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

  /** In tanks, up to the middle of `leg`. */
  #burntSince(firstLeg: number, leg: number): number {
    const { legs } = this.model;
    return (legs[leg].burntFrom + legs[leg].burntTo) / 2 - legs[firstLeg].burntFrom;
  }
}

/** The share of a full tank in the middle of a leg. */
function loadOf(level: number, burn: number, levels: number): number {
  return level > burn / 2 ? (level - burn / 2) / (levels - 1) : 0;
}

function wearFactorOf(wearPerTank: number, load: number, burnt: number): number {
  if (wearPerTank === 0) return 1;
  // What one tank cannot account for came before a refuelling, and is taken as typical.
  const fitsTank = burnt <= 1 - load;
  const known = fitsTank ? burnt : 1 - load;
  const share = fitsTank ? 1 : known / burnt;
  return Math.max(0, 1 + wearPerTank * share * (load + known / 2 - TYPICAL_FUEL));
}

/** Past the table's end the tyre is as worn as it gets, and keeps its last pace. */
function elapsedAt(terms: Float64Array, position: number, load: number): number {
  const at = Math.min(3 * (position | 0), terms.length - 6);
  const before = terms[at] + load * (terms[at + 1] + load * terms[at + 2]);
  const after = terms[at + 3] + load * (terms[at + 4] + load * terms[at + 5]);
  return before + (after - before) * (position - at / 3);
}
