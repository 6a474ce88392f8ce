import { type RaceSettings, setsAllowed, UNLIMITED_SETS } from "../../formats/race-settings.ts";
import { type CompoundInfo, isCheat } from "../../formats/tuning/compounds.ts";
import type { Random } from "../random.ts";

const UNALLOCATED_START_PERCENT = 5;
const PENALTY_PERCENT = 20;

/** The sets of tyres that one kart has left. */
export class Allocation {
  /** By compound id - 1. Negative is unlimited. */
  readonly sets: number[];
  wildcards: number;

  readonly #penalties: boolean;

  constructor(readonly compounds: readonly CompoundInfo[], settings: RaceSettings) {
    this.#penalties = settings.allocationPenalties;
    let place = 0;
    this.sets = compounds.map(({ selectable }) =>
      selectable ? setsAllowed(settings, place++) : UNLIMITED_SETS
    );
    this.wildcards = settings.wildcards;
  }

  left(id: number): number {
    return this.sets[id - 1];
  }

  /** The game's "random" starting tyre: one that has a set left, if any has. */
  pick(random: Random): number {
    const offered = this.compounds.filter((compound) => compound.selectable && !isCheat(compound));
    const stocked = offered.filter(({ id }) => this.left(id) !== 0);
    const choices = stocked.length > 0 ? stocked : offered;
    return choices[random.below(choices.length)]?.id ?? 1;
  }

  /** Counts the starting set, and gives the life in percent that it starts with. */
  start(id: number): number {
    if (this.left(id) > 0) this.sets[id - 1]--;
    else if (this.left(id) === 0) {
      if (this.wildcards === 0) return UNALLOCATED_START_PERCENT;
      this.wildcards--;
    }
    return 100;
  }

  /** Counts a change, and gives the new set's life in percent, or null if the stop is refused. */
  change(from: number, to: number, fresh: boolean): number | null {
    if (fresh && from === to) return 100;
    // The game refunds a fresh set even when it then refuses the stop.
    if (fresh && this.left(from) !== UNLIMITED_SETS) this.sets[from - 1]++;
    if (this.left(to) === 0) {
      // A wildcard is not spent here, so one is enough for the whole race.
      if (this.wildcards > 0) return 100;
      return this.#penalties ? PENALTY_PERCENT : null;
    }
    if (this.left(to) !== UNLIMITED_SETS) this.sets[to - 1]--;
    return 100;
  }
}
