import type { Section } from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { isPitItem } from "../../formats/track/items.ts";
import { requireDriveline } from "../driver/driver.ts";
import { EMPTY_TANK_SPEED } from "../kart/tank.ts";
import type { OnProgress } from "../on-progress.ts";
import { Pace } from "./pace.ts";
import { findPitSites, hasPump, type PitLayout } from "./pit-sites.ts";
import { driveDryLap, driveSampleLaps, type Round, ROUNDS } from "./sample-laps.ts";
import { statsOf, type StrategySetup } from "./setup.ts";
import { type SiteLosses, timeStops } from "./stop-losses.ts";

const STEADY_LAP_ERROR = 0.006;

/** All that the lap model takes from the full simulation, which is the slow part of planning. */
export interface Measurements extends PitLayout {
  pace: Pace;
  /** Seconds for a lap with an empty tank. */
  dryLapTime: number;
  /** For each site, by the `pitTimeOf` of each of the policy's sections. */
  losses: Map<number | null, SiteLosses[]>;
}

export function pitTimeOf(section: Section): number | null {
  return hasRule(section, "pitTime") ? Math.trunc(section.pitTime) : null;
}

/** Otherwise no good plan wears a set far, and few samples are spent on that. */
export function forcesLongStints({ planner, settings }: StrategySetup): boolean {
  return !planner.items.some(isPitItem) || settings.allocation.some((sets) => sets >= 0);
}

export function measurePace(setup: StrategySetup, onProgress?: OnProgress): Pace {
  requireDriveline(setup.planner.course);
  const samples = driveSampleLaps(setup, ROUNDS.first, onProgress);
  const paceWith = (round: Round): Pace => {
    samples.flying.push(...driveSampleLaps(setup, round).flying);
    return new Pace(samples);
  };
  let pace = forcesLongStints(setup) ? paceWith(ROUNDS.longStints) : new Pace(samples);
  // Whether a driver skids at a corner turns on small things, so such laps need more samples.
  for (const round of ROUNDS.finer) if (pace.lapError > STEADY_LAP_ERROR) pace = paceWith(round);
  return pace;
}

export function measure(setup: StrategySetup, pace = measurePace(setup)): Measurements {
  const layout = findPitSites(setup.planner, statsOf(setup), setup.settings.fuelMode !== "off");
  const pitTimes = [...new Set(setup.policy.sections.map(pitTimeOf))];
  const losses = new Map(
    pitTimes.map((time) => [time, layout.sites.map((site) => timeStops(setup, site, time))]),
  );
  // A dry lap is slow to simulate, and only without a pump can a good plan hold one.
  const mayRunDry = setup.settings.fuelMode !== "off" && !hasPump(layout.sites);
  const dryLapTime = (mayRunDry ? driveDryLap(setup) : null) ?? pace.distance / EMPTY_TANK_SPEED;
  return { ...layout, pace, dryLapTime, losses };
}
