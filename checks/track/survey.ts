// One track of many, as a server's host wants to know it: has it pits, and is anything wrong?
import { existsInRaces, isPitItem } from "../../formats/track/items.ts";
import { readTrackItems } from "../../formats/track/overlay.ts";
import type { Track } from "../../formats/track/track.ts";
import { InputError } from "../../lib/problem.ts";
import { checkTrack, type TrackCheck } from "./check-track.ts";
import { trackFinding, type TrackReport } from "./source.ts";

export interface TrackSurvey extends TrackReport {
  ident: string;
  name: string;
  isRace: boolean;
  /** Changers and pumps, in the scene and the overlay together. */
  pits: number;
}

export type SurveyOptions = Omit<TrackCheck, "track" | "scene">;

/** A track that cannot be opened is a finding too, so that it does not stop the others. */
export async function surveyTrack(
  ident: string,
  load: () => Promise<Track>,
  options: SurveyOptions,
): Promise<TrackSurvey> {
  try {
    const track = await load();
    const pits = readTrackItems(track, options.overlay).filter(existsInRaces).filter(isPitItem);
    const { name, isRaceTrack: isRace } = track.info;
    return {
      ident: track.ident,
      name,
      isRace,
      pits: pits.length,
      ...checkTrack({ track, ...options }),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { file, line = 1, message } = error.problem;
    return {
      ident,
      name: ident,
      isRace: true,
      pits: 0,
      findings: [trackFinding("track-file-broken", message, { file, line })],
      leftOut: ["A track that could not be opened was not checked any further."],
    };
  }
}
