import type { KartSetup } from "../kart/kart.ts";
import type { LapRecord } from "../kart/logbook.ts";
import type { RaceOptions } from "../race/options.ts";
import { createRace } from "../race/race.ts";
import { createDriver, type DriverOptions, requireDriveline } from "./driver.ts";

/** A lap is given up when it averages less than this, in m/s, after some time to spare. */
const GIVE_UP = { speed: 1.5, spareSeconds: 60 };

export interface SoloRun extends Omit<RaceOptions, "entrants">, DriverOptions {
  kart?: KartSetup;
}

/**
 * The laps of one computer driver alone, which makes no stops. There are fewer than the settings
 * ask for if it could not finish one.
 */
export function driveLaps(run: SoloRun): LapRecord[] {
  const { lapLength } = requireDriveline(run.course);
  const entrant = { ...run.kart, driver: createDriver(run), takesChangers: false };
  const race = createRace({ ...run, entrants: [entrant] });
  const { log } = race.karts[0];
  const patience = GIVE_UP.spareSeconds + lapLength / GIVE_UP.speed;
  while (!race.over && race.clock < log.lapStart + patience) race.runUntil(log.lapStart + patience);
  return log.laps;
}
