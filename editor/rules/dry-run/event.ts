import type { Odds } from "../../../formats/odds/odds.ts";
import type { Policy } from "../../../formats/policy/policy.ts";
import type { RaceSettings } from "../../../formats/race-settings.ts";
import type { Track } from "../../../formats/track/track.ts";
import { readTuning } from "../../../formats/tuning/tuning.ts";
import type { NamedText } from "../../../lib/text.ts";
import type { EventOptions } from "../../../sim/field/field.ts";
import type { RaceItem } from "../../../sim/race/pickup.ts";
import { buildCourse } from "../../../sim/track/course.ts";

/** All that decides a dry run besides its field, as data that can go to a worker. */
export interface DryRunEvent {
  track: Track;
  items: readonly RaceItem[];
  tuning: NamedText;
  policy: Policy;
  odds: Odds;
  settings: RaceSettings;
}

/** The worker and the page both build their race from this, which makes it the same race. */
export function raceOptionsOf(
  { track, tuning, ...event }: DryRunEvent,
  seed: number,
): EventOptions {
  const course = buildCourse(track, {
    reverse: event.settings.reverse && track.info.allowsReverse,
  });
  return { ...event, course, tuning: readTuning(tuning.text, tuning.file), seed };
}
