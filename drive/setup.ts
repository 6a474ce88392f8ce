import type { DrivingStyle } from "../sim/driver/styles.ts";
import type { FieldChoice } from "../sim/field/field.ts";
import type { Race } from "../sim/race/race.ts";
import type { Plan } from "../sim/strategy/plan.ts";
import type { Pose } from "../sim/track/pose.ts";

export const DRIVE_MODES = {
  test: { label: "Test drive", help: "Alone, for as many laps as you like." },
  race: { label: "Race", help: "The whole event, against computer drivers." },
  free: { label: "Free play", help: "Parts, wings and abilities. These are not the mod's rules." },
} as const;

export type DriveMode = keyof typeof DRIVE_MODES;

/** A race to look at: a dry run, or a replay. */
export interface WatchedRace {
  title: string;
  /** The race before its first tick, with every driver in place. */
  create: () => Race | Promise<Race>;
  /** The moment to show, on the race clock. */
  seconds: number;
  /** The index of the kart to follow. The leader by default. */
  kart?: number;
}

/** What one player drives. */
export interface KartChoice {
  /** The ident of one of the game's karts. Where that is missing, our own kart is drawn. */
  kart: string;
  kartClass: string;
  handicap: number;
  compound: number;
}

/** What a drive has besides the event: who drives what, and from where. */
export interface DriveSetup extends KartChoice {
  mode: DriveMode;
  players: number;
  /** In a race, players included. */
  karts: number;
  /** What is left out varies from one computer driver to the next. */
  opponents: Omit<FieldChoice, "karts">;
  secondPlayer: KartChoice;
  /** Life left, in percent. Null is what the allocation gives, which is usually a new set. */
  traction: number | null;
  turning: number | null;
  /** In litres. Null is a full tank. */
  fuel: number | null;
  /** The lap to start on, from 1. */
  lap: number;
  /** Null is the grid. */
  from: Pose | null;
  /** For a test drive. A race always has one. */
  countdown: boolean;
  /** The computer has the kart from the start. */
  autopilot: boolean;
  style: DrivingStyle;
  /** Stops to call, or for the computer to make. The drive then ends with the event's last lap. */
  plan: Plan | null;
  watch: WatchedRace | null;
}

export const DEFAULT_SETUP: DriveSetup = {
  mode: "test",
  players: 1,
  karts: 8,
  opponents: {},
  kart: "tux",
  kartClass: "medium",
  handicap: 0,
  compound: 3,
  secondPlayer: { kart: "gnu", kartClass: "medium", handicap: 0, compound: 3 },
  traction: null,
  turning: null,
  fuel: null,
  lap: 1,
  from: null,
  countdown: false,
  autopilot: false,
  style: "attacking",
  plan: null,
  watch: null,
};

/** One for each player. A test drive has only one. */
export function kartChoicesOf(setup: DriveSetup): KartChoice[] {
  return setup.mode !== "test" && setup.players > 1 ? [setup, setup.secondPlayer] : [setup];
}

/** Races and plans count on the items that they started with. */
export function canPlaceIn({ mode, plan, watch }: DriveSetup): boolean {
  return mode === "test" && !plan && !watch;
}
