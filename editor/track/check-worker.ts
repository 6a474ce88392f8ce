// The track's checks search the ground round every pit, which is too slow for the page's thread.
import { expose } from "comlink";
import { checkTrack, type TrackCheck } from "../../checks/track/check-track.ts";
import type { TrackReport } from "../../checks/track/source.ts";
import type { NamedText } from "../../formats/text.ts";
import type { Track } from "../../formats/track/track.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";

/** Sending a fix works it out, which can take a pass over the file. No list shows more. */
const FIXES_SENT = 200;

export type CheckInput = Omit<TrackCheck, "track" | "tuning"> & { tuning?: NamedText };

let track: Track;

const checker = {
  setTrack(next: Track): void {
    track = next;
  },

  check({ tuning, ...input }: CheckInput): TrackReport {
    const report = checkTrack({
      ...input,
      track,
      tuning: tuning && readTuning(tuning.text, tuning.file),
    });
    for (const finding of report.findings.slice(FIXES_SENT)) delete finding.fix;
    return report;
  },
};

export type Checker = typeof checker;

expose(checker);
