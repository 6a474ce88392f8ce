// Looks for the smallest changes that meet a goal in a sketched race. It turns one dial at a time
// to its best value until none helps, and does that from many starts, since the best plans come
// and go in jumps.
import { MAX_SETS, UNLIMITED_SETS } from "../../formats/race-settings.ts";
import { LIMITS } from "../../lib/limits.ts";
import { sumOf } from "../../lib/maths.ts";
import { Random } from "../random.ts";
import type { Change, Lever } from "./changes.ts";
import { allowedShare, shortfallOf } from "./goal.ts";
import type { Sketch, Sketcher } from "./sketch.ts";

const FACTORS = [
  ...[0.1, 0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95],
  ...[1.05, 1.1, 1.15, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 2, 2.2, 2.4, 2.6, 2.8, 3, 3.5, 4, 5],
];
const SECONDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28]
  .concat(32, 36, 40, 45, 50, 55, 60, 70);
const LAP_FACTORS = FACTORS.filter((factor) => factor >= 0.5 && factor <= 1.5);
/** Each change counts this much besides its size, so that two are not made where one will do. */
const PER_CHANGE = 0.2;
/** People notice a change of length more than any other. */
const LAPS_WEIGHT = 3;
/** What it is worth to be a whole gap inside the goal, where the models' errors cannot undo it. */
const MARGIN_WEIGHT = 0.5;
/** Missing the goal by 1% of the race is as bad as making something five times as large. */
const SHORTFALL_WEIGHT = 400;
const MOST_STARTS = 120;
/** About half a second. */
const USUAL_WORK = 1.2e7;
/** Changes that differ only in amount succeed or fail together, so only so many are put forward. */
const MOST_ALIKE = 3;
const MOST_CANDIDATES = 150;

/** The changes that one value can take. */
type Dial = Change[];

export interface Candidate {
  changes: Change[];
  /** 0 if it meets the goal in the sketch. */
  shortfall: number;
  /** Lower is better. */
  score: number;
}

interface Attempt extends Candidate {
  /** A place on each dial, or -1 where it is left alone. */
  positions: number[];
  /** The part of the score that is about the plans, and not the size of the changes. */
  distance: number;
}

function dialsOf(sketch: Sketch, lever: Lever): Dial[] {
  const { tyres, counts, laps, hasPitTime } = sketch;
  const dial = (from: number, values: readonly number[], compound?: number): Dial =>
    [...new Set(values)].filter((to) => to !== from).map((to) => ({ lever, compound, from, to }));
  const changed = tyres.filter(({ stopTime }) => stopTime !== null);
  switch (lever) {
    case "allocation":
      return tyres.map(({ compound, sets }) =>
        dial(sets, [...counts.filter((count) => count <= MAX_SETS), UNLIMITED_SETS], compound)
      );
    case "wear":
      return [dial(1, FACTORS)];
    case "pit-time":
      return changed.slice(0, 1).map(({ stopTime }) => dial(stopTime!, SECONDS));
    case "stop-times":
      return hasPitTime ? [] : changed.map((tyre) => dial(tyre.stopTime!, SECONDS, tyre.compound));
    case "life":
      return tyres.filter(({ isRacing }) => isRacing).map((one) => dial(1, FACTORS, one.compound));
    case "laps":
      return [dial(laps, LAP_FACTORS.map((by) => Math.min(Math.round(by * laps), LIMITS.laps)))];
    case "handicap":
      return [];
  }
}

/** Doubling anything counts as much as halving it. Fewer sets count more than many. */
function sizeOf({ lever, from, to }: Change): number {
  const scarcity = (sets: number): number => sets < 0 ? 0 : 1 / (1 + sets);
  if (lever === "allocation") return Math.abs(scarcity(to) - scarcity(from));
  const ratio = to / Math.max(from, 1);
  return (Math.max(ratio, 1 / ratio) - 1) * (lever === "laps" ? LAPS_WEIGHT : 1);
}

export function costOf(changes: readonly Change[]): number {
  return sumOf(changes, (change) => PER_CHANGE + sizeOf(change));
}

/** One wildcard lifts every limit, so new limits take the wildcards away. */
function withLimitsInForce({ wildcards }: Sketch, changes: Change[]): Change[] {
  return wildcards > 0 && changes.some(({ lever }) => lever === "allocation")
    ? [...changes, { lever: "allocation", from: wildcards, to: 0 }]
    : changes;
}

function varied(ranked: readonly Candidate[]): Candidate[] {
  const kindOf = ({ changes }: Candidate): string =>
    changes.map(({ lever, compound, to }) => [lever, compound, lever === "allocation" && to])
      .join();
  return [...Map.groupBy(ranked, kindOf).values()].flatMap((alike) => alike.slice(0, MOST_ALIKE))
    .sort(byMerit);
}

function byMerit(a: Candidate, b: Candidate): number {
  return Math.sign(a.shortfall) - Math.sign(b.shortfall) || a.score - b.score;
}

interface SearchOptions {
  /** Changes that are decided already, and are in no candidate. */
  given?: readonly Change[];
  /** A share of the usual work. */
  effort?: number;
}

/** Best first. With several races, the same changes are made to all of them. */
export function searchChanges(
  races: readonly Sketcher[],
  levers: readonly Lever[],
  { given = [], effort = 1 }: SearchOptions = {},
): Candidate[] {
  const [{ sketch, goal }] = races;
  const dials = levers.flatMap((lever) => dialsOf(sketch, lever)).filter(({ length }) => length);
  const tried = new Map<string, Attempt>();

  function attempt(positions: readonly number[]): Attempt {
    const key = positions.join();
    if (tried.has(key)) return tried.get(key)!;
    const moved = dials.map((dial, at) => dial.at(positions[at])!)
      .filter((_, at) => positions[at] >= 0);
    const changes = withLimitsInForce(sketch, moved);
    const standings = races.map((race) => race.standing([...given, ...changes]));
    const shortfall = sumOf(standings, (standing) => shortfallOf(standing, goal));
    const used = sumOf(standings, ({ gap, time }) => Math.min(gap / allowedShare(goal, time), 1));
    const distance = SHORTFALL_WEIGHT * shortfall + MARGIN_WEIGHT * used;
    const score = costOf(changes) + distance;
    tried.set(key, { positions: [...positions], changes, shortfall, distance, score });
    return tried.get(key)!;
  }

  const workDone = (): number => sumOf(races, ({ work }) => work);
  const limit = workDone() + effort * USUAL_WORK * races.length;

  function descend(positions: number[]): void {
    let best = attempt(positions);
    for (let dial = 0, settled = 0; settled++ < dials.length; dial = (dial + 1) % dials.length) {
      for (let position = -1; position < dials[dial].length && workDone() < limit; position++) {
        const next = attempt(positions.with(dial, position));
        if (next.score < best.score) [best, positions[dial], settled] = [next, position, 1];
      }
    }
  }

  const random = new Random(1);
  descend(dials.map(() => -1));
  for (let start = 1; start < MOST_STARTS && workDone() < limit; start++) {
    descend(dials.map(({ length }) => random.below(2) ? random.below(length) : -1));
  }
  const hasIdleChange = ({ positions, distance }: Attempt): boolean =>
    positions.some((at, dial) => at >= 0 && attempt(positions.with(dial, -1)).distance <= distance);
  const ranked = [...tried.values()].sort(byMerit).values();
  return varied(ranked.filter((one) => !hasIdleChange(one)).take(MOST_CANDIDATES).toArray());
}
