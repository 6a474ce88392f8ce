// An event as it goes to the real game, and what comes back.
import type { TrackFinding } from "../checks/track/source.ts";
import type { EventSpec } from "./event.ts";

export interface PlayRequest {
  /** An edited scene goes with the track's other files. */
  spec: Omit<EventSpec, "scene">;
  /** The computer drives, without a screen. */
  headless: boolean;
  /** On screen. A test has one. */
  karts?: number;
  kartClass?: string;
  seed?: number;
}

export interface PlayReport {
  /** Without a screen: the laps counted. On screen: the game ended in good order. */
  finished: boolean;
  cancelled: boolean;
  build: "stock" | "mod";
  /** Of the computer's laps, in seconds. */
  lapTimes: number[];
  findings: TrackFinding[];
  /** What this build could not take, as sentences. */
  leftOut: string[];
}

/** What the local server tells the page while the game runs. */
export type PlayNews = { leftOut: string[] } | { report: PlayReport } | { error: string };

/** Seconds on the clock. */
export const PLAY_TIME_LIMITS = { headless: 120, onScreen: 4 * 3600 };
