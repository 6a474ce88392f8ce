// Everything that a worker can be asked. A job takes plain data, and reports its progress.
import { type Finding, sortFindings, withoutFix } from "../../checks/finding.ts";
import { checkSceneAlone, withOtherEntries } from "../../checks/track/check-texts.ts";
import { checkTrack } from "../../checks/track/check-track.ts";
import type { TrackReport } from "../../checks/track/source.ts";
import { suggestPits } from "../../checks/track/suggest-pits.ts";
import { surveyTrack, type TrackSurvey } from "../../checks/track/survey.ts";
import { eventFindings } from "../../event/check-event.ts";
import { policyIn, resolveEvent, tuningIn } from "../../event/event.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import type { QuadGraph, Track } from "../../formats/track/track.ts";
import { type RaceBriefing, raceBriefing } from "../../season/briefing.ts";
import { type DryRun, dryRun } from "../../sim/field/dry-run.ts";
import { type ComputerKart, type FieldChoice, mixedField } from "../../sim/field/field.ts";
import { plannedField } from "../../sim/field/planned-field.ts";
import { type PitProof, provePits, usualPitTime } from "../../sim/pits/proof.ts";
import type { Suggestion, Suggestions } from "../../sim/pits/suggest.ts";
import * as balance from "./balance.ts";
import * as lane from "./lane.ts";
import { type EventQuestion, filesOf, type OtherTrackQuestion, type Report } from "./question.ts";
import * as season from "./season.ts";
import * as strategy from "./strategy.ts";

/** Sending a fix works it out, which can take a pass over the file. No list shows more. */
const FIXES_SENT = 200;

export interface CheckQuestion extends EventQuestion {
  /** The scene came without its track. */
  sceneAlone: boolean;
  /** The user opened the overlay, and so wants to hear of all its entries. */
  wholeOverlay: boolean;
}

function check({ spec, track, sceneAlone, wholeOverlay }: CheckQuestion): TrackReport {
  const event = { ...resolveEvent(spec, track), track };
  const { scene, overlay } = event;
  const own = sceneAlone ? checkSceneAlone(scene, event) : checkTrack(event);
  const report = overlay && wholeOverlay
    ? withOtherEntries(own, overlay, overlay.ident!, event)
    : own;
  report.findings = sortFindings(report.findings);
  for (const finding of report.findings.slice(FIXES_SENT)) delete finding.fix;
  return report;
}

function review({ spec, track }: EventQuestion): Finding[] {
  return eventFindings(spec, track).slice(0, FIXES_SENT).map(withoutFix);
}

function prove({ spec, track }: EventQuestion, report: Report): PitProof[] {
  const { items, tuning, policy, settings: { difficulty, laps }, course } = resolveEvent(
    spec,
    track,
  );
  return provePits(
    course.track,
    items,
    { tuning, difficulty, pitTime: usualPitTime(policy, laps) },
    report,
  );
}

function suggest({ spec, track }: EventQuestion, onProgress: Report): Suggestions {
  return suggestPits(resolveEvent(spec, track), { onProgress });
}

export interface FieldQuestion extends EventQuestion {
  choice: FieldChoice;
  seed: number;
}

function field({ spec, track, choice, seed }: FieldQuestion, report: Report): ComputerKart[] {
  return plannedField(mixedField(choice, seed), { ...resolveEvent(spec, track), seed }, report);
}

function race({ spec, track, choice, seed }: FieldQuestion, report: Report): DryRun {
  const event = { ...resolveEvent(spec, track), seed };
  const field = plannedField(mixedField(choice, seed), event, (share) => report(share));
  return dryRun({ ...event, field }, (share) => report(share, "Racing"));
}

export type Verdict = Pick<TrackSurvey, "pits" | "leftOut"> & { findings: Finding[] };

async function survey(question: OtherTrackQuestion): Promise<Verdict> {
  const { ident = "", overlay, tuning, policy, settings } = question.spec;
  const load = async (): Promise<Track> => loadTrack(await filesOf(question));
  const { pits, leftOut, findings } = await surveyTrack(ident, load, {
    overlay: overlay && { ...overlay, ident },
    tuning: tuningIn(tuning),
    policy: policyIn(policy),
    settings,
  });
  const serious = findings.filter(({ severity }) => severity !== "note")
    .map(withoutFix);
  return { pits, leftOut, findings: serious };
}

/** The best row with the road to draw it on, or why there is none. */
export type Proposal = { row: Suggestion; road: QuadGraph } | { reason: string };

async function propose(question: OtherTrackQuestion): Promise<Proposal> {
  const track = await loadTrack(await filesOf(question));
  const { rows: [row], reason } = suggestPits(resolveEvent(question.spec, track), { most: 1 });
  return row ? { row, road: track.quadGraph! } : { reason: reason! };
}

async function brief(question: OtherTrackQuestion & { title: string }): Promise<RaceBriefing> {
  const track = await loadTrack(await filesOf(question));
  return raceBriefing(resolveEvent(question.spec, track), question.title);
}

const JOBS = {
  brief,
  check,
  review,
  prove,
  suggest,
  field,
  race,
  survey,
  propose,
  ...balance,
  ...lane,
  ...strategy,
  ...season,
};

export type Jobs = typeof JOBS;

let lastTrack: Track | undefined;

/** A `track` of null stands for the one that was sent last. */
export function runJob(name: keyof Jobs, input: { track?: Track | null }, report: Report): unknown {
  if ("track" in input) input = { ...input, track: lastTrack = input.track ?? lastTrack };
  return JOBS[name](input as never, report);
}
