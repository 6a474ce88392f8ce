import type { Odds } from "../../formats/odds/odds.ts";
import type { Policy } from "../../formats/policy/policy.ts";
import { emptySlot, type Slot } from "../../formats/powerups.ts";
import { DEFAULT_RACE_SETTINGS, type RaceSettings } from "../../formats/race-settings.ts";
import { LIMITS } from "../../lib/limits.ts";
import { clamp } from "../../lib/maths.ts";
import { Random } from "../random.ts";
import { addToSlot } from "./boxes.ts";
import { PolicyEngine } from "./engine.ts";

/** How many items the kart fires on each lap, at most. */
export const SPENDING = {
  all: { label: "Fires everything", fires: Infinity },
  one: { label: "Fires one a lap", fires: 1 },
  none: { label: "Saves everything", fires: 0 },
} as const;

export type Spending = keyof typeof SPENDING;

interface LapTableOptions {
  policy: Policy;
  odds: Odds;
  settings: Pick<RaceSettings, "laps" | "mode">;
  spending: Spending;
  /** 0 for the leader itself. */
  lapsDown?: number;
  /** Takes one gift box on each lap, after firing. */
  takesBoxes?: boolean;
  seed?: number;
}

export interface LapRow {
  /** As players count, from 1. */
  lap: number;
  section: number;
  leaderSection: number;
  /** What the kart brings to the line that begins this lap, and what it leaves with. */
  brought: Slot;
  held: Slot;
  fired: number;
  box: Slot | null;
}

/** Late enough for any powerup to come out of a box. */
const MID_RACE_SECONDS = 60;

/** One kart's race under a policy, lap by lap. */
export function lapTable(options: LapTableOptions): LapRow[] {
  const { settings, spending, lapsDown = 0, takesBoxes = false, seed = 1 } = options;
  const random = new Random(seed);
  const kart = lapsDown > 0 ? 1 : 0;
  const engine = new PolicyEngine({ ...options, kartCount: kart + 1, random: () => random.next() });
  const slot = emptySlot();
  return Array.from({ length: settings.laps }, (_, lap): LapRow => {
    while (kart > 0 && engine.karts[0].lap < Math.min(lap + lapsDown, settings.laps)) {
      engine.cross(0, 1, MID_RACE_SECONDS, emptySlot());
    }
    const brought = { ...slot };
    engine.cross(kart, kart + 1, MID_RACE_SECONDS, slot);
    const held = { ...slot };
    const fired = fire(slot, SPENDING[spending].fires);
    const box = takesBoxes && !engine.field.noBoxes ? emptySlot() : null;
    if (box) engine.boxes.open(kart, kart + 1, MID_RACE_SECONDS, box);
    if (box) addToSlot(slot, box, Infinity);
    const [section, leaderSection] = [engine.karts[kart].sectionIndex, engine.field.sectionIndex];
    return { lap: lap + 1, section, leaderSection, brought, held, fired, box };
  });
}

/** A negative count fires once, which empties the slot. */
function fire(slot: Slot, most: number): number {
  const fired = Math.min(slot.count < 0 ? 1 : slot.count, most);
  slot.count -= fired;
  if (fired > 0 && slot.count <= 0) Object.assign(slot, emptySlot());
  return fired;
}

/** For a policy without its race: the usual length, or enough to reach the last section. */
export function likelyLaps({ sections }: Policy): number {
  const lastLap = sections.reduce((last, { startLap }) => Math.max(last, startLap + 1), 0);
  return clamp(lastLap, DEFAULT_RACE_SETTINGS.laps, LIMITS.laps);
}
