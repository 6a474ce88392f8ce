import { createDriver, type DriverOptions, requireDriveline } from "../driver/driver.ts";
import type { LapRecord } from "../kart/logbook.ts";
import type { KartSetup } from "../kart/models.ts";
import type { Course } from "../track/course.ts";
import type { RaceOptions } from "./options.ts";
import { createRace, type Race } from "./race.ts";

/** A lap is given up when it averages less than this, in m/s, after some time to spare. */
const GIVE_UP = { speed: 1.5, spareSeconds: 60, mostSeconds: 7200 };

export interface SoloRun extends Omit<RaceOptions, "entrants">, DriverOptions {
  kart?: KartSetup;
}

/**
 * The laps of one computer driver alone, which makes no stops. There are fewer than the settings
 * ask for if it could not finish one.
 */
export function driveLaps(run: SoloRun): LapRecord[] {
  const entrant = { ...run.kart, driver: createDriver(run), takesChangers: false };
  return driveAlone(createRace({ ...run, entrants: [entrant] }));
}

/** The seconds after which a lap is given up. */
export function patienceFor(course: Course): number {
  const { lapLength } = requireDriveline(course);
  return Math.min(GIVE_UP.spareSeconds + lapLength / GIVE_UP.speed, GIVE_UP.mostSeconds);
}

/** Runs a race of one kart to its finish, or to a lap that is given up. */
export function driveAlone(race: Race): LapRecord[] {
  const { log } = race.karts[0];
  const patience = patienceFor(race.course);
  while (!race.over && race.clock < log.lapStart + patience) race.runUntil(log.lapStart + patience);
  return log.laps;
}
