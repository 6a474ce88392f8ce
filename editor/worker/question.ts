import type { EventSpec } from "../../event/event.ts";
import type { Track } from "../../formats/track/track.ts";

/** `fraction` runs from 0 to 1, anew in each stage. */
export type Report = (fraction: number, stage?: string) => void;

/** What every job about the shown track is given. */
export interface EventQuestion {
  spec: EventSpec;
  /** As it was loaded. */
  track: Track;
  trackKey: string;
}
