import type { Section } from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { requireDriveline } from "../driver/driver.ts";
import { Pace } from "./pace.ts";
import { findPitSites, type PitLayout } from "./pit-sites.ts";
import { driveSampleLaps } from "./sample-laps.ts";
import { statsOf, type StrategySetup } from "./setup.ts";
import { type SiteLosses, timeStops } from "./stop-losses.ts";

/** All that the lap model takes from the full simulation, which is the slow part of planning. */
export interface Measurements extends PitLayout {
  pace: Pace;
  /** For each site, by the `pitTimeOf` of each of the policy's sections. */
  losses: Map<number | null, SiteLosses[]>;
}

export function pitTimeOf(section: Section): number | null {
  return hasRule(section, "pitTime") ? Math.trunc(section.pitTime) : null;
}

export function measurePace(setup: StrategySetup, onProgress?: (fraction: number) => void): Pace {
  requireDriveline(setup.planner.course);
  return new Pace(driveSampleLaps(setup, onProgress));
}

export function measure(setup: StrategySetup, pace = measurePace(setup)): Measurements {
  const layout = findPitSites(setup.planner, statsOf(setup), setup.settings.fuelMode !== "off");
  const pitTimes = [...new Set(setup.policy.sections.map(pitTimeOf))];
  const losses = new Map(
    pitTimes.map((time) => [time, layout.sites.map((site) => timeStops(setup, site, time))]),
  );
  return { ...layout, pace, losses };
}
