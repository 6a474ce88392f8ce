import type { Odds } from "../../formats/odds/odds.ts";
import { POLICY_BUILDS, type PolicyBuild } from "../../formats/policy/layouts.ts";
import {
  type Policy,
  type PoolEntry,
  type Section,
  sectionEnd,
  sectionIndexAt,
  totalWeight,
} from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { emptySlot, type PowerupOrNothing, type Slot } from "../../formats/powerups.ts";
import type { RaceSettings } from "../../formats/race-settings.ts";
import { Boxes } from "./boxes.ts";
import { PaceCar, type PacedKart } from "./pace-car.ts";

const ENDLESS_LAPS = 9999;

interface PolicyOptions {
  policy: Policy;
  odds: Odds;
  settings: Pick<RaceSettings, "laps" | "mode">;
  kartCount: number;
  /** Uniform from 0 up to 1. */
  random: () => number;
  build?: PolicyBuild;
  /** Laps already behind everyone, whose items count as used. The first crossing begins this lap. */
  startLap?: number;
}

/** What follows a kart's own section. It changes only when that kart crosses the line. */
export interface KartRules {
  /** Laps finished: -1 on the grid, 0 from the first crossing. */
  lap: number;
  sectionIndex: number;
  /** Masks from `INPUT`. */
  forbiddenInputs: number;
  wearMultiplier: number;
  fuelMultiplier: number;
  /** Whole seconds in place of every changer's stop time, or null. Computer drivers ignore it. */
  pitTime: number | null;
  /** The latest crossing fills the nitro tank. */
  refillsNitro: boolean;
  previousCount: number;
  readonly pace: PacedKart;
}

/** What follows the leader's section, and holds for everyone. */
interface FieldRules {
  sectionIndex: number;
  noBoxes: boolean;
  noBananas: boolean;
  noNitro: boolean;
  ghosts: boolean;
  blueFlags: boolean;
}

/** The race length that grants are worked out from. */
export function lapsForGrants({ laps, mode }: PolicyOptions["settings"]): number {
  return mode === "lap-trial" || mode === "follow-the-leader" ? ENDLESS_LAPS : laps;
}

/**
 * Runs a policy through one race. Karts are numbered by grid slot from 0, positions count from 1,
 * and `clock` is in seconds. Call `cross` at every crossing and `update` for each kart on each tick.
 */
export class PolicyEngine {
  declare readonly policy: Policy;
  declare readonly build: PolicyBuild;
  declare readonly karts: readonly KartRules[];
  declare readonly field: FieldRules;
  declare readonly boxes: Boxes;
  declare readonly paceCar: PaceCar;
  /** Everyone starts on the first grid slot. */
  declare readonly sharedGridSlot: boolean;
  readonly #options: PolicyOptions;
  /** In follow-the-leader, sections change only grants and multipliers, and there is no pace car. */
  readonly #withLeader: boolean;

  constructor(options: PolicyOptions) {
    const { policy, odds, kartCount, random, build = POLICY_BUILDS.current, startLap = 0 } =
      options;
    const withLeader = this.#withLeader = options.settings.mode === "follow-the-leader";
    const opening = startLap > 0 && !withLeader ? sectionIndexAt(policy, startLap - 1) : 0;
    const section = policy.sections[opening];
    this.#options = options;
    this.policy = policy;
    this.build = build;
    this.sharedGridSlot = hasRule(section, "ghosts");
    const rollingStart = startLap === 0 && !withLeader && hasRule(section, "paceCar");
    this.paceCar = new PaceCar(kartCount, rollingStart, build);
    this.karts = this.paceCar.karts.map((pace) => this.#onGrid(pace, startLap));
    this.field = this.#fieldRules(opening);
    // Until the leader first crosses, the game has no section to take blue flags from.
    this.field.blueFlags &&= startLap > 0 && !withLeader;
    this.boxes = new Boxes(odds, kartCount, random, withLeader);
    this.boxes.rebuild(section);
  }

  get leaderSection(): Section {
    return this.policy.sections[this.field.sectionIndex];
  }

  /** Once per new lap, the finish included, with positions already updated. Changes `slot`. */
  cross(kart: number, position: number, clock: number, slot: Slot): void {
    const rules = this.karts[kart];
    this.boxes.rebuild(this.leaderSection);
    this.#beginNextLap(rules, slot);
    if (this.#withLeader) return;
    if (position === 1) Object.assign(this.field, this.#fieldRules(rules.sectionIndex));
    this.paceCar.cross(kart, position, rules.lap, clock, this.leaderSection);
  }

  /** Brings `karts[kart].pace` up to date. */
  update(kart: number, position: number, clock: number): void {
    const opening = this.field.sectionIndex === 0;
    this.paceCar.update(kart, position, clock, this.leaderSection.paceCarGap, opening);
  }

  /** Whether a direct hit by a cake, bowling ball, rubber ball or swatter has any effect. */
  hitCounts(attacker: number, victim: number): boolean {
    const target = this.karts[victim];
    if (target.pace.waiting) return false;
    return !this.field.blueFlags || this.karts[attacker].lap === target.lap;
  }

  #fieldRules(sectionIndex: number): FieldRules {
    const section = this.policy.sections[sectionIndex];
    return {
      sectionIndex,
      noBoxes: hasRule(section, "noBoxes"),
      noBananas: hasRule(section, "noBananas"),
      noNitro: hasRule(section, "noNitro"),
      ghosts: hasRule(section, "ghosts"),
      blueFlags: hasRule(section, "blueFlags"),
    };
  }

  #onGrid(pace: PacedKart, startLap: number): KartRules {
    const rules: KartRules = {
      ...this.#ownRules(-1),
      wearMultiplier: 1,
      fuelMultiplier: 0,
      refillsNitro: false,
      previousCount: 0,
      pace,
    };
    while (rules.lap < startLap - 1) this.#beginNextLap(rules, emptySlot());
    return rules;
  }

  #ownRules(lap: number): Omit<KartRules, "previousCount" | "pace"> {
    const sectionIndex = sectionIndexAt(this.policy, lap);
    const section = this.policy.sections[sectionIndex];
    const binding = this.#withLeader ? this.policy.sections[0] : section;
    return {
      lap,
      sectionIndex,
      forbiddenInputs: binding.forbiddenInputs,
      wearMultiplier: section.wearMultiplier,
      fuelMultiplier: section.fuelMultiplier,
      pitTime: hasRule(binding, "pitTime") ? Math.trunc(binding.pitTime) : null,
      refillsNitro: this.build.nitroRefill && hasRule(section, "nitroRefill"),
    };
  }

  #beginNextLap(rules: KartRules, slot: Slot): void {
    const { settings, random } = this.#options;
    const { lap, sectionIndex, previousCount } = Object.assign(
      rules,
      this.#ownRules(rules.lap + 1),
    );
    const lapsLeft = sectionEnd(this.policy, sectionIndex, lapsForGrants(settings)) - lap;
    const section = this.policy.sections[sectionIndex];
    grant({ section, lap, lapsLeft, previousCount }, slot, random);
    rules.previousCount = slot.count;
  }
}

interface Crossing {
  section: Section;
  /** Laps finished, counting this crossing. */
  lap: number;
  /** Laps until the next section starts, or until the finish in the last one. */
  lapsLeft: number;
  /** The count held just after the previous crossing. */
  previousCount: number;
}

/** The game multiplies in 32-bit floats, so 2.1 items a lap for 30 laps are 62. */
export function itemsFor(factor: number, laps: number): number {
  return Math.trunc(Math.fround(Math.fround(factor) * laps));
}

function perLapPart({ section, lap, previousCount }: Crossing, held: number): number {
  if (!hasRule(section, "perLap")) return 0;
  const perLap = itemsFor(section.itemsPerLap, 1);
  const topsUp = hasRule(section, "topUp") && lap !== section.startLap;
  return topsUp ? Math.min(previousCount - held, perLap) : perLap;
}

/** `roll` runs from 0 to one less than the sum of the weights. */
function entryOfRoll(pool: readonly PoolEntry[], roll: number): PowerupOrNothing {
  let running = 0;
  return pool.find((entry) => (running += entry.weight) > roll)?.type ?? "nothing";
}

/** What a crossing of the line does to a kart's slot. It runs even when no rule is set. */
export function grant(crossing: Crossing, slot: Slot, random: () => number): void {
  const { section, lap, lapsLeft } = crossing;
  const { pool } = section;
  const first = lap === section.startLap;
  const fits = pool.length === 0 || pool.some((entry) => entry.type === slot.type);
  const kept = !fits || (first && hasRule(section, "clear")) ? 0 : slot.count;
  const lump = first && hasRule(section, "lump") ? itemsFor(section.lumpFactor, lapsLeft) : 0;
  let count = kept + perLapPart(crossing, slot.count) + lump;
  if (hasRule(section, "cap")) count = Math.min(count, itemsFor(section.capFactor, lapsLeft));

  const replacesMisfit = !fits && (hasRule(section, "perLap") || hasRule(section, "topUp"));
  if (pool.length > 0 && (hasRule(section, "redraw") || first || count === 0 || replacesMisfit)) {
    slot.type = entryOfRoll(pool, Math.floor(random() * totalWeight(pool)));
  }
  if (count === 0) slot.type = "nothing";
  slot.count = slot.type === "nothing" ? 0 : count;
}
