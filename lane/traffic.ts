// Where the game's computer karts run wide. They steer by the quad under them, so one that strays
// onto a lane stays there, and in the mod it takes a changer.
import type { Tuning } from "../formats/tuning/tuning.ts";
import { dot, subtract } from "../lib/vec3.ts";
import { createDriver } from "../sim/driver/driver.ts";
import { createRace } from "../sim/race/race.ts";
import { racedCourses } from "../sim/track/course.ts";
import { type Road, type Side, toSide } from "./road.ts";

/** Seconds. */
const SAMPLE_EVERY = 0.06;
/** It drives for as long as two laps take at this many metres a second, up to a limit. */
const PACE = 20;
const LONGEST_DRIVE = 200;

/** By station, the furthest that a kart gets from the middle of the road to each side. */
export function trafficOn(road: Road, tuning: Tuning): Record<Side, number[]> {
  const furthest = { [-1]: road.stations.map(() => 0), 1: road.stations.map(() => 0) };
  const seconds = Math.min(2 * road.driveline.mainLoopLength / PACE, LONGEST_DRIVE);
  for (const course of racedCourses(road.course.track)) {
    const entrants = [{ driver: createDriver({ style: "game" }) }];
    const race = createRace({
      course,
      movingObjects: false,
      tuning,
      items: [],
      entrants,
      countdown: false,
      endless: true,
    });
    const [{ body }] = race.karts;
    while (race.clock < seconds) {
      race.runUntil(race.clock + SAMPLE_EVERY);
      const position = body.position.toVec3();
      const { index, centre, forward } = road.nearest(position);
      const offset = dot(subtract(position, centre), toSide(forward, 1));
      const side = furthest[offset < 0 ? -1 : 1];
      if (body.place?.node.onMainLoop) side[index] = Math.max(side[index], Math.abs(offset));
    }
  }
  return furthest;
}
