// The track's checks search the ground round every pit, which is too slow for the page's thread.
import { expose } from "comlink";
import { sortFindings } from "../../checks/finding.ts";
import { checkSceneAlone, withOtherEntries } from "../../checks/track/check-texts.ts";
import { checkTrack, type TrackCheck } from "../../checks/track/check-track.ts";
import type { TrackReport } from "../../checks/track/source.ts";
import type { Track } from "../../formats/track/track.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import type { NamedText } from "../../lib/text.ts";

/** Sending a fix works it out, which can take a pass over the file. No list shows more. */
const FIXES_SENT = 200;

export interface CheckInput extends Omit<TrackCheck, "track" | "tuning"> {
  scene: NamedText;
  tuning?: NamedText;
  /** The scene came without its track. */
  sceneAlone: boolean;
  /** The user opened the overlay, and so wants to hear of all its entries. */
  wholeOverlay: boolean;
}

let track: Track;

const checker = {
  setTrack(next: Track): void {
    track = next;
  },

  check({ tuning, sceneAlone, wholeOverlay, ...input }: CheckInput): TrackReport {
    const { scene, overlay } = input;
    const check = { ...input, track, tuning: tuning && readTuning(tuning.text, tuning.file) };
    const own = sceneAlone ? checkSceneAlone(scene, check) : checkTrack(check);
    const report = overlay && wholeOverlay
      ? withOtherEntries(own, overlay, overlay.ident ?? track.ident, check)
      : own;
    report.findings = sortFindings(report.findings);
    for (const finding of report.findings.slice(FIXES_SENT)) delete finding.fix;
    return report;
  },
};

export type Checker = typeof checker;

expose(checker);
