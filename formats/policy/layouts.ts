import { NUMBER_NAMES, type NumberName } from "./vocabulary.ts";

export type Layout = "A" | "B" | "C" | "D" | "E" | "K";

export interface LayoutShape {
  /** Who wrote it, to finish "a policy from …". */
  origin: string;
  hasInputs: boolean;
  numbers: readonly NumberName[];
}

function shape(origin: string, numbers: number, hasInputs = false): LayoutShape {
  return { origin, hasInputs, numbers: NUMBER_NAMES.slice(0, numbers) };
}

export const CURRENT_LAYOUT = "E";

/** Each layout added fields to the one before. The game itself reads only the current one. */
export const LAYOUTS: Readonly<Record<Layout, LayoutShape>> = {
  E: shape("today's game", 7, true),
  D: shape("October 2025 to January 2026", 7),
  C: shape("August and September 2025", 6),
  B: shape("late July 2025", 5),
  A: shape("mid July 2025", 4),
  K: shape("the port to SuperTuxKart 1.x servers", 4),
};

const NORMAL = "1 0 0 0 0 0 0 0 1 1 0 0";
const TIME_TRIAL = "1 0 10000001 0 1 0 0 0 1 1 0 1 zipper 1";

/** Words that stand for a whole string. */
export const KEYWORDS: ReadonlyMap<string, string> = new Map([
  ["", NORMAL],
  ["normal", NORMAL],
  ["tt", TIME_TRIAL],
  ["timetrial", TIME_TRIAL],
  ["time-trial", TIME_TRIAL],
]);

/** Where builds of the game differ in how they treat a policy. */
export interface PolicyBuild {
  /** A string with fewer tokens is silently replaced by `normal`. */
  minTokens: number;
  /** Bits are written at exactly this width, or unpadded when it is null. */
  bitDigits: number | null;
  nitroRefill: boolean;
  /** Karts waiting for their release are ghosts on full throttle, and keep their grid order. */
  paceCarTakesControl: boolean;
  /** A kart under the pace car's limiter can take a changer, whose limiter then replaces it. */
  stopsUnderPaceCar: boolean;
}

export const POLICY_BUILDS = {
  current: {
    minTokens: 12,
    bitDigits: null,
    nitroRefill: true,
    paceCarTakesControl: true,
    stopsUnderPaceCar: false,
  },
  january2026: {
    minTokens: 11,
    bitDigits: 17,
    nitroRefill: false,
    paceCarTakesControl: false,
    stopsUnderPaceCar: true,
  },
} as const satisfies Record<string, PolicyBuild>;
