// A whole event with computer drivers only, recorded for a lap chart.
import type { Powerup } from "../../formats/powerups.ts";
import { SETTINGS_FILE } from "../../formats/race-settings.ts";
import { InputError } from "../../lib/problem.ts";
import { requireDriveline } from "../driver/driver.ts";
import type { Kart } from "../kart/kart.ts";
import type { OnProgress } from "../on-progress.ts";
import { LONGEST_SLOWDOWN_SECONDS, type PaceCarPhase } from "../policy/pace-car.ts";
import { type Fate, FEWEST_TO_FOLLOW } from "../race/eliminations.ts";
import { createRace, type Race } from "../race/race.ts";
import type { KartResult } from "../race/results.ts";
import type { HitCause, HitOutcome, RaceEvent } from "../race/state.ts";
import { computerEntrants, type ComputerKart, type EventOptions } from "./field.ts";

/** A kart is given up on when a lap of its averages less than this, in m/s, beyond any limiter. */
const SLOWEST_PACE = 1.5;

interface DryRunOptions extends EventOptions {
  field: readonly ComputerKart[];
}

/** `lap` is as players count, and `progress` is the same moment in laps driven, such as 2.4. */
interface Moment {
  time: number;
  lap: number;
  progress: number;
}

/** Karts are named by their `index`. Sections and phases are placed by the leader's lap. */
export type Incident =
  & Moment
  & (
    | { type: "fire"; kart: number; powerup: Powerup }
    | { type: "hit"; kart: number; by: number | null; cause: HitCause; outcome: HitOutcome }
    | { type: "rescue" | "refused"; kart: number }
    | { type: "finish"; kart: number; fate: Fate }
    | { type: "section"; index: number }
    | { type: "pace-car"; phase: PaceCarPhase }
  );

export interface DryRunResult extends KartResult {
  /** For each of its laps, the seconds behind the first kart to finish that lap. */
  gaps: number[];
}

export interface DryRun {
  /** With the same options, this gives the same race again. */
  field: readonly ComputerKart[];
  /** The length of the race. In follow-the-leader, the most that any kart began. */
  laps: number;
  /** Winner first, after any leader. A kart that was given up on has no time. */
  results: DryRunResult[];
  /** In order of time. Stops are in each result. */
  incidents: Incident[];
  /** On the race clock. */
  duration: number;
}

/** The race of a dry run, before its countdown. `runUntil` takes it to any moment. */
export function createDryRace(options: DryRunOptions): Race {
  return createRace({ ...options, entrants: computerEntrants(options.field, options) });
}

/**
 * `onProgress` is given the share of the race that is done. Throws an `InputError` without a
 * driveline, or with too few karts for the mode.
 */
export function dryRun(options: DryRunOptions, onProgress?: OnProgress): DryRun {
  const { lapLength } = requireDriveline(options.course);
  const race = createDryRace({ ...options, endless: false });
  const { karts, eliminations, settings } = race;
  if (settings.mode === "follow-the-leader" && !eliminations) {
    const message = `Follow the leader needs at least ${FEWEST_TO_FOLLOW} karts.`;
    throw new InputError({ file: SETTINGS_FILE, message });
  }
  const incidents: Incident[] = [];
  const patience = LONGEST_SLOWDOWN_SECONDS + lapLength / SLOWEST_PACE;
  const [milestone, each] = eliminations ? ["finish", 1] : ["lap", settings.laps];
  let reached = 0;
  let deadline = patience;
  race.listen((event) => {
    const incident = incidentOf(event, race, lapLength);
    if (incident) incidents.push(incident);
    if (event.type !== milestone) return;
    deadline = race.clock + patience;
    onProgress?.(++reached / (karts.length * each));
  });
  while (!race.over && race.clock < deadline) race.runUntil(deadline);
  return {
    field: options.field,
    laps: eliminations ? 1 + Math.max(...karts.map(({ log }) => log.laps.length)) : settings.laps,
    results: withGaps(race.results()),
    incidents,
    duration: race.clock,
  };
}

function incidentOf(event: RaceEvent, race: Race, lapLength: number): Incident | null {
  const at = ({ lap, body }: Kart): Moment => ({
    time: race.clock,
    lap: lap + 1,
    progress: Math.max(0, body.raceDistance / lapLength),
  });
  if (event.type === "section" || event.type === "pace-car") {
    return { ...event, ...at(race.order[0]) };
  }
  if (event.type === "finish" && event.fate) {
    return { ...event, fate: event.fate, kart: event.kart.index, ...at(event.kart) };
  }
  if (!("kart" in event) || event.kart.finished) return null;
  const kart = event.kart.index;
  switch (event.type) {
    case "fire":
    case "rescue":
      return { ...event, kart, ...at(event.kart) };
    case "hit":
      return { ...event, kart, by: event.by?.index ?? null, ...at(event.kart) };
    case "changer":
      return event.outcome === "refused" ? { type: "refused", kart, ...at(event.kart) } : null;
    default:
      return null;
  }
}

function withGaps(results: readonly KartResult[]): DryRunResult[] {
  const firstToEnd = (lap: number): number =>
    Math.min(...results.map(({ laps }) => laps[lap]?.endTime ?? Infinity));
  return results.map((result) => ({
    ...result,
    gaps: result.laps.map(({ endTime }, lap) => endTime - firstToEnd(lap)),
  }));
}
