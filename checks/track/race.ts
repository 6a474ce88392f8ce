import type { GameSwitches } from "../../formats/game-switches.ts";
import { NORMAL_POLICY, type Policy } from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { DEFAULT_RACE_SETTINGS, type RaceSettings } from "../../formats/race-settings.ts";
import { FUEL_COMPOUND, isPitItem, ITEM_KINDS, type TrackItem } from "../../formats/track/items.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { type KartStats, kartStats } from "../../formats/tuning/kart-stats.ts";
import type { Tuning } from "../../formats/tuning/tuning.ts";

/** The event that a track is checked against. Each part has its default. */
export interface RaceChoices {
  tuning?: Tuning;
  policy?: Policy;
  settings?: RaceSettings;
  /** The idents of the installed karts, where they are known. */
  karts?: readonly string[];
  /** Of the installed mod, where there is one. */
  switches?: GameSwitches;
}

export interface CheckedRace {
  tuning: Tuning;
  stats: KartStats;
  policy: Policy;
  settings: RaceSettings;
  karts?: readonly string[];
  switches?: GameSwitches;
  /** Whether the policy sets the stop time in every section, so that the items' own never count. */
  overridesStops: boolean;
}

export function raceOf(choices: RaceChoices): CheckedRace {
  const { policy = NORMAL_POLICY, settings = DEFAULT_RACE_SETTINGS, karts } = choices;
  const tuning = choices.tuning ?? builtInTuning();
  return {
    tuning,
    stats: kartStats(tuning, { difficulty: settings.difficulty }),
    policy,
    settings,
    karts,
    switches: choices.switches,
    overridesStops: policy.sections.every((section) => hasRule(section, "pitTime")),
  };
}

export function isPump(item: TrackItem): boolean {
  return isPitItem(item) && item.compound === FUEL_COMPOUND;
}

/** As it stands in mid-sentence: "soft changer". */
export function itemName(item: TrackItem, { stats }: CheckedRace): string {
  if (isPump(item)) return "fuel pump";
  if (item.compound > FUEL_COMPOUND) return "kart swap";
  const compound = stats.compounds[item.compound - 1];
  return (compound ? `${compoundLabel(compound)} changer` : ITEM_KINDS[item.kind].label)
    .toLowerCase();
}
