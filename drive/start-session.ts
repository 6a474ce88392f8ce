import { createDriver } from "../sim/driver/driver.ts";
import { Autopilot } from "../sim/field/autopilot.ts";
import {
  computerEntrants,
  type ComputerKart,
  type EventOptions,
  Racer,
} from "../sim/field/field.ts";
import type { Kart } from "../sim/kart/kart.ts";
import type { KartModel } from "../sim/kart/models.ts";
import { PitDriver } from "../sim/pits/pit-driver.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import type { Entrant } from "../sim/race/options.ts";
import { createRace } from "../sim/race/race.ts";
import type { Driver } from "../sim/race/state.ts";
import { planDriver } from "../sim/strategy/plan-driver.ts";
import type { Course } from "../sim/track/course.ts";
import { type BestLap, Seat } from "./seat.ts";
import { DriveSession } from "./session.ts";
import { type DriveSetup, kartChoicesOf, type WatchedRace } from "./setup.ts";

/** The karts of one drive. */
interface Lineup {
  players: readonly KartModel[];
  opponents: readonly ComputerKart[];
}

/** By collision mesh, which stays the same for as long as a track's scenery does. */
const bestLaps = new WeakMap<Course["collision"], [forward: BestLap, reverse: BestLap]>();

function watchesPlan({ plan, autopilot }: DriveSetup): boolean {
  return plan !== null && autopilot;
}

/** Free play, second players and watched plans time their laps apart, and are forgotten. */
function bestLapFor({ collision, reverse }: Course, setup: DriveSetup, player: number): BestLap {
  if (setup.mode === "free" || player > 0 || watchesPlan(setup)) return { trace: null };
  if (!bestLaps.has(collision)) bestLaps.set(collision, [{ trace: null }, { trace: null }]);
  return bestLaps.get(collision)![Number(reverse)];
}

function playerEntrants(setup: DriveSetup, models: readonly KartModel[]): Entrant[] {
  return kartChoicesOf(setup).map(({ handicap, compound }, player, { length }) => ({
    name: length > 1 ? `Player ${player + 1}` : "You",
    model: models[player],
    handicap,
    compound: setup.plan?.startCompound ?? compound,
    ...setup.mode === "test" && {
      tractionPercent: setup.traction ?? undefined,
      turningPercent: setup.turning ?? undefined,
      fuel: setup.fuel ?? undefined,
      pose: setup.from ?? undefined,
    },
  }));
}

function computerDriver(
  { mode, style, plan }: DriveSetup,
  planner: PitPlanner,
  kart: Kart,
): Driver {
  const driver = createDriver({ style, seed: kart.index + 1 });
  if (!plan && mode === "race") return new Racer(new PitDriver(driver, planner));
  if (!plan) return new Autopilot(driver);
  const stops = plan.stops.filter(({ lap }) =>
    lap > kart.lap && !kart.log.stops.some((made) => made.lap === lap)
  );
  return planDriver({ ...plan, stops }, driver, planner, kart.stats);
}

/** Players start from the back, as in the game. Throws an `InputError` for a tuning it cannot use. */
export function startSession(setup: DriveSetup, event: EventOptions, lineup: Lineup): DriveSession {
  const { course, items = [] } = event;
  const planner = course.driveline && new PitPlanner(course, items);
  const opponents = planner ? computerEntrants(lineup.opponents, event, planner) : [];
  const toTheFinish = setup.mode === "race" || setup.plan !== null;
  const race = createRace({
    // A plan was predicted without powerups or moving objects, so that is how it is shown.
    powerups: !watchesPlan(setup),
    movingObjects: !watchesPlan(setup),
    ...event,
    entrants: [...opponents, ...playerEntrants(setup, lineup.players)],
    countdown: toTheFinish || setup.countdown,
    endless: !toTheFinish,
    startLap: setup.mode === "test" ? setup.lap - 1 : 0,
  });
  const seats = race.karts.slice(opponents.length)
    .map((kart, player) => new Seat(race, kart, bestLapFor(course, setup, player)));
  return new DriveSession(
    race,
    setup,
    seats,
    planner && ((kart) => computerDriver(setup, planner, kart)),
  );
}

export async function watchSession(setup: DriveSetup, watch: WatchedRace): Promise<DriveSession> {
  const race = await watch.create();
  const seat = new Seat(race, race.karts[watch.kart ?? 0], { trace: null });
  return new DriveSession(race, setup, [seat], null);
}
