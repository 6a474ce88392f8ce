import type { RaceSettings } from "../race-settings.ts";
import { NEUTRAL_SECTION, type Policy, type Section } from "./policy.ts";
import { INPUT, RULE } from "./vocabulary.ts";

export interface Preset {
  label: string;
  policy: Policy;
  /** Race settings without which it makes no sense. */
  settings?: Partial<RaceSettings>;
}

function policyOf(...sections: Partial<Section>[]): Policy {
  return { sections: sections.map((section) => ({ ...NEUTRAL_SECTION, ...section })) };
}

const ZIPPER_STOCK: Partial<Section> = { lumpFactor: 1, pool: [{ type: "zipper", weight: 1 }] };
const ALONE = RULE.ghosts | RULE.noBoxes;

export const PRESETS: readonly Preset[] = [
  { label: "Normal", policy: policyOf({}) },
  { label: "Time trial", policy: policyOf({ ...ZIPPER_STOCK, rules: RULE.lump | RULE.noBoxes }) },
  {
    label: "Ghost qualifying",
    policy: policyOf(
      { rules: ALONE, wearMultiplier: 0 },
      { ...ZIPPER_STOCK, startLap: 1, rules: ALONE | RULE.lump },
    ),
    settings: { laps: 4 },
  },
  { label: "Rolling start", policy: policyOf({ rules: RULE.paceCar, paceCarGap: 1 }) },
  {
    label: "Endurance with restart",
    policy: policyOf(
      { rules: RULE.paceCar | RULE.blueFlags, paceCarGap: 1 },
      { startLap: 15, rules: RULE.paceCar | RULE.blueFlags, paceCarGap: 1 },
    ),
    settings: { laps: 30, fuelMode: "on" },
  },
  {
    label: "No-drift challenge",
    policy: policyOf({ rules: RULE.noBoxes, forbiddenInputs: INPUT.skid }),
  },
];
