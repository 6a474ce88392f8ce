import type { Odds } from "../../formats/odds/odds.ts";
import { POLICY_BUILDS, type PolicyBuild } from "../../formats/policy/builds.ts";
import {
  type Policy,
  type Section,
  sectionEnd,
  sectionIndexAt,
} from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { emptySlot, type Slot } from "../../formats/powerups.ts";
import type { RaceSettings } from "../../formats/race-settings.ts";
import { Boxes } from "./boxes.ts";
import { grant } from "./grant.ts";
import { PaceCar, type PacedKart } from "./pace-car.ts";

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

const ENDLESS_LAPS = 9999;

/** The race length that grants are worked out from. */
export function lapsForGrants({ laps, mode }: PolicyOptions["settings"]): number {
  return mode === "lap-trial" || mode === "follow-the-leader" ? ENDLESS_LAPS : laps;
}

/**
 * Runs a policy through one race. Karts are numbered by grid slot from 0, positions count from 1,
 * and `clock` is in seconds. Call `cross` at every crossing and `update` for each kart on each tick.
 */
export class PolicyEngine {
  readonly policy: Policy;
  readonly build: PolicyBuild;
  readonly karts: readonly KartRules[];
  readonly field: FieldRules;
  readonly boxes: Boxes;
  readonly paceCar: PaceCar;
  /** Everyone starts on the first grid slot. */
  readonly sharedGridSlot: boolean;
  readonly #options: PolicyOptions;

  constructor(options: PolicyOptions) {
    const { policy, odds, kartCount, random, build = POLICY_BUILDS.current, startLap = 0 } =
      options;
    const opening = startLap > 0 ? sectionIndexAt(policy, startLap - 1) : 0;
    const section = policy.sections[opening];
    this.#options = options;
    this.policy = policy;
    this.build = build;
    this.sharedGridSlot = hasRule(section, "ghosts");
    this.paceCar = new PaceCar(kartCount, startLap === 0 && hasRule(section, "paceCar"), build);
    this.karts = this.paceCar.karts.map((pace) => this.#onGrid(pace, startLap));
    this.field = this.#fieldRules(opening);
    // Until the leader first crosses, the game has no section to take blue flags from.
    this.field.blueFlags &&= startLap > 0;
    this.boxes = new Boxes(odds, kartCount, random);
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
      noBoxes: hasRule(section, "noBoxes") || this.#options.settings.mode === "time-trial",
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
    return {
      lap,
      sectionIndex,
      forbiddenInputs: section.forbiddenInputs,
      wearMultiplier: section.wearMultiplier,
      fuelMultiplier: section.fuelMultiplier,
      pitTime: hasRule(section, "pitTime") ? Math.trunc(section.pitTime) : null,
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
