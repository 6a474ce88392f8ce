// One race as the stewards leave it: places, gaps and points, and its course lap by lap.
import type { DriverResult, RaceRecord } from "../formats/server/race-record.ts";
import { pointsFor } from "../formats/server/scoring.ts";
import { sumOf } from "../lib/maths.ts";
import { formatDecimal, formatGap, formatTime } from "../lib/numbers.ts";
import { counted } from "../lib/words.ts";
import type { Driver, Penalty, Season } from "./season.ts";

export interface Placing {
  result: DriverResult;
  /** The name that they have in the standings. */
  driver: string;
  team?: string;
  kartClass?: string;
  /** From 1. Null for one who left or was disqualified. */
  place: number | null;
  /** With time penalties. */
  time: number;
  disqualified: boolean;
  fastestLap: boolean;
  /** For the place and the fastest lap. */
  points: number;
  /** Points that the stewards take away. */
  deducted: number;
  penalties: Penalty[];
}

export type Classify = (race: RaceRecord, kartClass?: string) => Placing[];

/** Each driver by every name that they have raced under. */
export function driversByName({ drivers }: Pick<Season, "drivers">): Map<string, Driver> {
  return new Map(
    drivers.flatMap((driver) => [driver.name, ...driver.aliases].map((name) => [name, driver])),
  );
}

function amountOf(penalties: readonly Penalty[], kind: Penalty["kind"]): number {
  return sumOf(penalties.filter((penalty) => penalty.kind === kind), ({ amount }) => amount);
}

function unplaced(result: DriverResult, driver: Driver | undefined, penalties: Penalty[]): Placing {
  return {
    result,
    driver: driver?.name ?? result.name,
    team: driver?.team,
    kartClass: driver?.kartClass ?? result.kartClass,
    place: null,
    time: result.time + amountOf(penalties, "time"),
    disqualified: penalties.some(({ kind }) => kind === "disqualification"),
    fastestLap: false,
    points: 0,
    deducted: amountOf(penalties, "points"),
    penalties,
  };
}

/** Time penalties come first. Then drivers lose places, starting with the one furthest back. */
function inStewardsOrder(finishers: readonly Placing[]): Placing[] {
  const byTime = finishers.some(({ penalties }) => amountOf(penalties, "time") > 0);
  const order = byTime ? finishers.toSorted((a, b) => a.time - b.time) : [...finishers];
  for (let at = order.length - 1; at >= 0; at--) {
    const lost = amountOf(order[at].penalties, "places");
    if (lost > 0) order.splice(at + lost, 0, ...order.splice(at, 1));
  }
  return order;
}

/** Build it once for a season. With a `kartClass`, that class races and scores on its own. */
export function classifier(season: Season): Classify {
  const drivers = driversByName(season);
  const penaltiesByRace = Map.groupBy(season.penalties, ({ race }) => race);
  return (race, kartClass) => {
    const given = penaltiesByRace.get(race.id) ?? [];
    const field = race.results.map((result) =>
      unplaced(result, drivers.get(result.name), given.filter((one) => one.driver === result.name))
    ).filter((placing) => kartClass === undefined || placing.kartClass === kartClass);
    const left = field.filter((one) => !one.disqualified && one.result.outcome === "left");
    const order = inStewardsOrder(
      field.filter((one) => !one.disqualified && one.result.outcome !== "left"),
    );
    const points = pointsFor(season.scoring, order.map(({ time }) => time), field.length);
    const lapOf = (placing?: Placing): number => placing?.result.bestLap ?? Infinity;
    const quickest = order.reduce<Placing | undefined>(
      (best, one) => lapOf(one) < lapOf(best) ? one : best,
      undefined,
    );
    for (const [at, placing] of order.entries()) {
      placing.place = at + 1;
      placing.fastestLap = placing === quickest;
      placing.points = points[at] + (placing.fastestLap ? season.scoring.fastestLap : 0);
    }
    return [...order, ...left, ...field.filter(({ disqualified }) => disqualified)];
  };
}

/** "1", "DNF" or "DSQ" */
export function placeText({ place, disqualified }: Placing): string {
  return disqualified ? "DSQ" : String(place ?? "DNF");
}

/** The winner's time, or the gap to it. */
export function timeText(placing: Placing, winner: Placing): string {
  const { outcome } = placing.result;
  if (outcome === "left") return "did not finish";
  if (outcome === "untimed") return "not timed";
  const isGap = placing.place !== null && placing !== winner;
  const text = isGap ? formatGap(placing.time - winner.time, 3) : formatTime(placing.time);
  return outcome === "estimated" ? `${text} (est.)` : text;
}

export function describePenalty({ kind, amount, reason }: Penalty): string {
  const what = {
    time: `+${formatDecimal(amount)} s`,
    places: `${counted(amount, "place")} lost`,
    points: `${counted(amount, "point")} lost`,
    disqualification: "Disqualified",
  }[kind];
  return reason === "" ? what : `${what}: ${reason}`;
}

export interface LapHistory {
  name: string;
  times: number[];
  /** At the end of each lap that they completed. */
  places: number[];
  /** Seconds behind whoever ended that lap first. */
  gaps: number[];
}

/** In the order of the results. Empty if no source had lap times. */
export function lapHistories({ results }: RaceRecord): LapHistory[] {
  const timed = results.filter(({ lapTimes }) => lapTimes.length > 0).map(({ name, lapTimes }) => {
    let total = 0;
    return { name, times: lapTimes, crossings: lapTimes.map((time) => total += time) };
  });
  return timed.map(({ name, times, crossings }) => {
    const ahead = crossings.map((own, lap) =>
      timed.map((other) => other.crossings[lap]).filter((time) => time < own)
    );
    return {
      name,
      times,
      places: ahead.map(({ length }) => length + 1),
      gaps: ahead.map((others, lap) => crossings[lap] - Math.min(crossings[lap], ...others)),
    };
  });
}
