// Loads one track at a time, away from the page's thread, and keeps none.
import { expose } from "comlink";
import type { Finding } from "../../checks/finding.ts";
import { suggestPits } from "../../checks/track/suggest-pits.ts";
import { type SurveyOptions, surveyTrack, type TrackSurvey } from "../../checks/track/survey.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import type { QuadGraph } from "../../formats/track/track.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import type { NamedText } from "../../lib/text.ts";
import type { Suggestion } from "../../sim/pits/suggest.ts";
import { openTrackFiles } from "../track-files.ts";
import type { TrackRef } from "../track-ref.ts";

export type HostsQuestion = Omit<SurveyOptions, "tuning"> & { tuning?: NamedText };

export type Verdict = Pick<TrackSurvey, "pits" | "leftOut"> & { findings: Finding[] };

/** The best row with the road to draw it on, or why there is none. */
export type Proposal = { row: Suggestion; road: QuadGraph } | { reason: string };

function withTuning({ tuning, ...question }: HostsQuestion): SurveyOptions {
  return { ...question, tuning: tuning && readTuning(tuning.text, tuning.file) };
}

const surveyor = {
  async survey(ref: TrackRef, ident: string, question: HostsQuestion): Promise<Verdict> {
    const survey = await surveyTrack(ident, () => openTrackFiles(ref), withTuning(question));
    const findings = survey.findings.filter(({ severity }) => severity !== "note")
      .map(({ rule, severity, file, line, message }) => ({ rule, severity, file, line, message }));
    return { pits: survey.pits, leftOut: survey.leftOut, findings };
  },

  async propose(ref: TrackRef, question: HostsQuestion): Promise<Proposal> {
    const track = await loadTrack(await openTrackFiles(ref), question);
    const { rows: [row], reason } = suggestPits({ track, ...withTuning(question) }, { most: 1 });
    return row ? { row, road: track.quadGraph! } : { reason: reason! };
  },
};

export type Surveyor = typeof surveyor;

expose(surveyor);
