// Pit items that a player cannot get past, away from, or to without taking another.
import { distance, type Vec3 } from "../../lib/vec3.ts";
import { GENERATION_RULES } from "../../sim/kart/generation-rules.ts";
import { TUX } from "../../sim/kart/models.ts";
import { PICKUP_SPECS } from "../../sim/race/pickup.ts";
import type { Course } from "../../sim/track/course.ts";
import { locate } from "../../sim/track/place.ts";
import type { Dropped } from "./landing.ts";
import { getsPast, type Obstacles, reachesRoad, remembered } from "./pit-lane.ts";
import { type CheckedRace, isPump } from "./race.ts";
import { metres, type TrackFinding } from "./source.ts";

const { reach: REACH, returnSeconds: RETURN_SECONDS } = PICKUP_SPECS["tyre-change"];
/** In metres: how near Tux takes an item that he passes, and how far he drives while touching it. */
const TOUCH = { beside: TUX.width / 2 + REACH, along: TUX.length + 2 * REACH };
/** Only pit items this near are taken to be in each other's way. */
const NEAR = 60;

export function* trapFindings(
  pits: readonly Dropped[],
  course: Course,
  race: CheckedRace,
): Generator<TrackFinding> {
  const held = pits.find((pit) => crawlFrom(pit, race) < TOUCH.along);
  if (held) yield holdFinding(held, race);
  if (!course.driveline || !course.track.groundIsComplete) return;
  const barring = new Set<Dropped>();
  for (const pit of pits) {
    const { placed, name, landing: { position } } = pit;
    const near = pits.filter(({ landing }) => distance(landing.position, position) < NEAR);
    if (barring.has(pit)) continue;
    if (barsRoad(course, position, near)) {
      for (const other of near) barring.add(other);
      const message = `There is no way past this ${name} without touching a pit item, ` +
        "so every racer has to stop on every lap.";
      yield placed.finding("pits-bar-road", message, { position });
    } else if (isBoxedIn(course, position, near.filter((other) => other !== pit))) {
      const message = `Every way to this ${name}, or back from it, leads over another pit item.`;
      yield placed.finding("pit-boxed-in", message, { position });
    }
  }
}

/** How far a kart gets from an item before it could take it again. */
function crawlFrom({ placed: { item } }: Dropped, { stats }: CheckedRace): number {
  const seconds = isPump(item)
    ? Math.max(item.stopTime, RETURN_SECONDS)
    : Math.trunc(item.stopTime * stats.tyres.pitTimeMultiplier);
  if (seconds < RETURN_SECONDS || stats.pitSpeedLimit < 0) return Infinity;
  const { hitsRestartStop } = GENERATION_RULES[stats.simulatedAs];
  return stats.pitSpeedLimit * (hitsRestartStop ? RETURN_SECONDS : seconds);
}

function holdFinding(pit: Dropped, race: CheckedRace): TrackFinding {
  const crawl = crawlFrom(pit, race);
  const message = `At this tuning's pit speed a kart gets ${metres(crawl)} before it can take ` +
    `this ${pit.name} again, and needs ${metres(TOUCH.along)} to be clear of it. ` +
    (crawl > 0 ? "It has to stop more than once." : "It never gets away.");
  return pit.placed.finding("pit-holds-kart", message, { position: pit.landing.position });
}

/** Whether a way is open, but not with these items to keep clear of. */
function isShutBy(
  course: Course,
  question: string,
  pits: readonly Dropped[],
  isOpen: (obstacles?: Obstacles) => boolean,
): boolean {
  const positions = pits.map(({ landing }) => landing.position);
  const isShut = (): boolean => !isOpen({ positions, reach: TOUCH.beside }) && isOpen();
  return pits.length > 0 && remembered(course, `${question} ${positions}`, isShut);
}

function barsRoad(course: Course, position: Vec3, near: readonly Dropped[]): boolean {
  const { onRoad, node } = locate(course.driveline!, position);
  const isOpen = (obstacles?: Obstacles): boolean => getsPast(course, position, obstacles);
  return onRoad && node.onMainLoop && isShutBy(course, `past ${position}`, near, isOpen);
}

function isBoxedIn(course: Course, position: Vec3, others: readonly Dropped[]): boolean {
  const isOpen = (obstacles?: Obstacles): boolean =>
    reachesRoad(course, course.driveline!, position, obstacles);
  // Items that overlap have a finding of their own.
  const apart = others.filter(({ landing }) =>
    distance(landing.position, position) > 2 * TOUCH.beside
  );
  return isShutBy(course, `to ${position}`, apart, isOpen);
}
