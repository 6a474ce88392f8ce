import type { RaceRecord } from "../formats/server/race-record.ts";
import { sumOf } from "../lib/maths.ts";
import { classifier, type Placing } from "./classification.ts";
import { roundTitle, type Season } from "./season.ts";

export interface CountedRace {
  race: RaceRecord;
  /** "R2", for the head of a column. */
  label: string;
  title: string;
}

export interface Score {
  points: number;
  /** Those of a team are its drivers'. */
  placings: Placing[];
  dropped: boolean;
}

export interface Standing {
  /** From 1. Those whom countback cannot part share one. */
  place: number;
  name: string;
  team?: string;
  points: number;
  /** By the stewards. A dropped round does not give these back. */
  deducted: number;
  wins: number;
  /** By index in `Standings.races`, for the races that they were in. */
  scores: Map<number, Score>;
}

export interface Standings {
  races: CountedRace[];
  drivers: Standing[];
  teams: Standing[];
  /** Each kart class scored on its own, where there are several. */
  classes: { name: string; drivers: Standing[] }[];
}

/** The races of the rounds. Without a calendar, every race counts. */
export function countedRaces(season: Season): CountedRace[] {
  if (season.rounds.length === 0) {
    return season.races.map((race, at) => ({
      race,
      label: `R${at + 1}`,
      title: `Race ${at + 1}: ${race.track}`,
    }));
  }
  return season.rounds.flatMap((round, at) => {
    const race = season.races.find(({ id }) => id === round.race);
    return race ? [{ race, label: `R${at + 1}`, title: roundTitle(season, at) }] : [];
  });
}

/** Keeps the `best` scores. Among equals, the later round is dropped. */
function standingOf(name: string, scores: Map<number, Score>, best: number): Standing {
  const all = [...scores.values()];
  if (all.length > best) {
    for (const score of all.toSorted((a, b) => b.points - a.points).slice(best)) {
      score.dropped = true;
    }
  }
  const placings = all.flatMap((score) => score.placings);
  const deducted = sumOf(placings, (placing) => placing.deducted);
  const total = sumOf(all, ({ points, dropped }) => dropped ? 0 : points) - deducted;
  const wins = placings.filter(({ place }) => place === 1).length;
  // Rounded, so that fractions of a point which add up to the same are a tie.
  return { place: 0, name, points: Number(total.toFixed(6)), deducted, wins, scores };
}

/** Ties go to more wins, then to more second places, and so on. */
function ranked(standings: readonly Standing[]): Standing[] {
  const places = new Map(standings.map((standing) => [
    standing,
    [...standing.scores.values()].flatMap(({ placings }) => placings)
      .flatMap(({ place }) => place ?? []).sort((a, b) => a - b),
  ]));
  const compare = (one: Standing, other: Standing): number => {
    if (one.points !== other.points) return other.points - one.points;
    const [own, others] = [places.get(one)!, places.get(other)!];
    const at = own.findIndex((place, index) => place !== others[index]);
    return at < 0 || at >= others.length ? others.length - own.length : own[at] - others[at];
  };
  const order = standings.toSorted((a, b) => compare(a, b) || a.name.localeCompare(b.name));
  for (const [at, standing] of order.entries()) {
    const isTied = at > 0 && compare(order[at - 1], standing) === 0;
    standing.place = isTied ? order[at - 1].place : at + 1;
  }
  return order;
}

function table(
  races: readonly Placing[][],
  nameOf: (placing: Placing) => string | undefined,
  best = Infinity,
): Standing[] {
  const scoresByName = new Map<string, Map<number, Score>>();
  for (const [at, field] of races.entries()) {
    for (const [name, placings] of Map.groupBy(field, nameOf)) {
      if (name === undefined) continue;
      if (!scoresByName.has(name)) scoresByName.set(name, new Map());
      const points = sumOf(placings, (placing) => placing.points);
      scoresByName.get(name)!.set(at, { points, placings, dropped: false });
    }
  }
  return ranked([...scoresByName].map(([name, scores]) => standingOf(name, scores, best)));
}

export function standingsOf(season: Season): Standings {
  const races = countedRaces(season);
  const classify = classifier(season);
  // Counted against the whole calendar, so nothing is dropped while the season is young.
  const best = Math.max(1, (season.rounds.length || races.length) - season.dropped);
  const driversOf = (fields: Placing[][]): Standing[] =>
    table(fields, ({ driver }) => driver, best).map((standing) => ({
      ...standing,
      team: standing.scores.values().next().value!.placings[0].team,
    }));
  const fields = races.map(({ race }) => classify(race));
  const classes = [...new Set(fields.flat().flatMap(({ kartClass }) => kartClass ?? []))].sort();
  return {
    races,
    drivers: driversOf(fields),
    teams: table(fields, ({ team }) => team),
    get classes(): Standings["classes"] {
      return classes.length < 2 ? [] : classes.map((name) => ({
        name,
        drivers: driversOf(races.map(({ race }) => classify(race, name))),
      }));
    },
  };
}
