import type { Kart } from "../sim/kart/kart.ts";
import { TICK } from "../sim/tick.ts";
import {
  type CycledSlot,
  layerOfPart,
  PART_NAMES,
  type PartName,
  PARTS,
  partsFor,
} from "./parts.ts";

export const MOST_OF_A_STAT = 5;
const SECONDS_TO_DRAIN = 3;
const SECONDS_TO_REFILL = 8;

/** The parts that one kart has collected, and those that it has fitted. */
export class Garage {
  readonly fitted: Record<CycledSlot, PartName | null> = {
    front: null,
    sides: null,
    back: null,
    ability: null,
  };
  /** From 0 to 1. */
  energy = 1;
  /** The ability that is in use on this tick. */
  active: PartName | null = null;

  readonly #counts = new Map<PartName, number>();
  /** An empty bar stops the ability until its key is pressed anew, or it would stutter. */
  #exhausted = false;

  constructor(readonly kart: Kart) {}

  count(name: PartName): number {
    return this.#counts.get(name) ?? 0;
  }

  /** Says whether it was of any use. A new part fills an empty slot by itself. */
  collect(name: PartName): boolean {
    const { slot } = PARTS[name];
    if (this.count(name) >= (slot === "stat" ? MOST_OF_A_STAT : 1)) return false;
    this.#counts.set(name, this.count(name) + 1);
    if (slot !== "stat") this.fitted[slot] ??= name;
    this.#refit();
    return true;
  }

  /** Body parts also cycle through none. */
  cycle(slot: CycledSlot): void {
    const owned = partsFor(slot).filter((name) => this.count(name) > 0);
    const choices = slot === "ability" ? owned : [...owned, null];
    const next = choices.findIndex((name) => name === this.fitted[slot]) + 1;
    this.fitted[slot] = choices[next % choices.length] ?? null;
    this.#refit();
  }

  stepAbility(wanted: boolean): void {
    this.#exhausted = wanted && (this.#exhausted || this.energy === 0);
    const active = wanted && !this.#exhausted ? this.fitted.ability : null;
    this.energy = active
      ? Math.max(0, this.energy - TICK / SECONDS_TO_DRAIN)
      : Math.min(1, this.energy + TICK / SECONDS_TO_REFILL);
    if (active === this.active) return;
    this.active = active;
    this.#refit();
  }

  #timesApplied(name: PartName): number {
    const { slot } = PARTS[name];
    if (slot === "stat") return this.count(name);
    return Number(name === (slot === "ability" ? this.active : this.fitted[slot]));
  }

  #refit(): void {
    this.kart.setExtraLayers(
      PART_NAMES.flatMap((name) =>
        Array(this.#timesApplied(name)).fill(layerOfPart(name, this.kart.stats.compounds.length))
      ),
    );
  }
}
