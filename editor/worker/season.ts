// The season's jobs: reading results, and planning a round on a track that need not be shown.
import type { Finding } from "../../checks/finding.ts";
import { eventFindings } from "../../event/check-event.ts";
import { type ResolvedEvent, resolveEvent } from "../../event/event.ts";
import type { RaceRecord } from "../../formats/server/race-record.ts";
import { isPitItem } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { readPickedFile } from "../../lib/files.ts";
import { LIMITS } from "../../lib/limits.ts";
import { InputError } from "../../lib/problem.ts";
import { fitField } from "../../season/fit-field.ts";
import { describeRace, mergeRaces, trimmed, withResults } from "../../season/races.ts";
import { readResults } from "../../season/read-results.ts";
import type { Season } from "../../season/season.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { type DriverFactors, ModelBuilder } from "../../sim/strategy/build-model.ts";
import { drivenOutlook } from "../../sim/strategy/driven.ts";
import { measure } from "../../sim/strategy/measurements.ts";
import { type Outcome, outlookOf } from "../../sim/strategy/outlook.ts";
import type { DriverChoice } from "../../sim/strategy/setup.ts";
import { filesOf, type OtherTrackQuestion, type Report } from "./question.ts";

const PLANS_SHOWN = 2;
const OLDER_SHOWN = 50;

/** A server's whole history stays on this thread, since sending it would hold the page up. */
let older: RaceRecord[] = [];

export interface Imported {
  season: Season;
  /** The id of the latest race that the files told of. */
  latest?: string;
  /** How many races the season does not keep. `olderRaces` finds them. */
  older: number;
  /** Why some of the files could not be read. */
  refusals: string[];
}

export async function importResults(
  { season, files }: { season: Season; files: File[] },
  report: Report,
): Promise<Imported> {
  const read: RaceRecord[][] = [];
  const refusals: string[] = [];
  for (const [done, file] of files.entries()) {
    report(done / files.length, `Reading ${file.name}`);
    try {
      const { bytes } = await readPickedFile(file, LIMITS.resultsBytes);
      read.push(await readResults(bytes, file.name));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error.message);
    }
  }
  const whole = withResults(season, read);
  const before = new Set(season.races);
  const latest = whole.races.findLast((race) => !before.has(race))?.id;
  const kept = trimmed(whole, latest ? [latest] : []);
  const left = whole.races.filter((race) => !kept.races.includes(race));
  older = mergeRaces(older, left);
  return { season: kept, latest, older: left.length, refusals };
}

/** The latest of those that have each word in their track, date or drivers' names. */
export function olderRaces({ search }: { search: string }): RaceRecord[] {
  const words = search.toLowerCase().split(/\s+/);
  const matches = (race: RaceRecord): boolean => {
    const text = [describeRace(race), ...race.results.map(({ name }) => name)].join().toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return older.toReversed().values().filter(matches).take(OLDER_SHOWN).toArray();
}

export interface RoundQuestion extends OtherTrackQuestion {
  driver: DriverChoice;
  factors: DriverFactors;
}

export interface RoundPreview {
  pits: number;
  /** Errors and warnings, of the track and of the event's files. */
  findings: Finding[];
  /** The best first. */
  plans: Outcome[];
}

export async function eventFor(question: RoundQuestion): Promise<ResolvedEvent> {
  const track = await loadTrack(await filesOf(question));
  if (!question.spec.settings.reverse || track.info.allowsReverse) {
    return resolveEvent(question.spec, track);
  }
  throw new InputError({ file: track.info.name, message: "It cannot be raced in reverse." });
}

function builderOf(event: ResolvedEvent, { driver, factors }: RoundQuestion): ModelBuilder {
  const setup = { ...event, planner: new PitPlanner(event.course, event.items), driver };
  return new ModelBuilder(setup, measure(setup), factors);
}

/** The plans are driven, unless only a quick `estimate` is wanted. */
export async function previewRound(
  question: RoundQuestion & { estimate?: boolean },
): Promise<RoundPreview> {
  const event = await eventFor(question);
  const builder = builderOf(event, question);
  return {
    pits: event.items.filter(isPitItem).length,
    findings: eventFindings(question.spec, event.track)
      .map(({ rule, severity, file, line, message }) => ({ rule, severity, file, line, message })),
    plans: (question.estimate ? outlookOf(builder) : drivenOutlook(builder)).plans.slice(
      0,
      PLANS_SHOWN,
    ),
  };
}

export async function fitToField(
  question: RoundQuestion & { race: RaceRecord },
): Promise<DriverFactors | null> {
  return fitField(builderOf(await eventFor(question), question), question.race);
}
