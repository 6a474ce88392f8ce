// The game's points systems, and the text of its `grand-prix-scoring` setting.
import { readTypedNumber } from "../../lib/numbers.ts";

export const SCORING_SYSTEMS = {
  "fixed": { label: "By place", numbers: [10, 8, 6, 5, 4, 3, 2, 1] },
  "inc": { label: "Steps from last place", numbers: [0, 1, 1, 1, 2, 2, 3, 3] },
  "standard": { label: "The game's grand prix", numbers: [] },
  "linear-gap": { label: "By seconds behind", numbers: [25_000, 2000, 1000, 0] },
  "exp-gap": { label: "By share behind", numbers: [25_000, 10, 1000, 0] },
} as const;

export type ScoringSystem = keyof typeof SCORING_SYSTEMS;

export interface Scoring {
  system: ScoringSystem;
  /**
   * Points by place, or steps. By gap: the winner's points, a step, and the points lost for each
   * step, all in thousandths, then 1 for a smooth loss.
   */
  numbers: number[];
  fastestLap: number;
}

export const DEFAULT_SCORING: Scoring = {
  system: "fixed",
  numbers: [...SCORING_SYSTEMS.fixed.numbers],
  fastestLap: 0,
};

/** Those of the mod's stk_config.xml. A field of N karts uses the first N. */
// deno-fmt-ignore
const STANDARD_STEPS = [
  0, 1, 1, 2, 2, 1, 3, 1, 3, 4, 1, 2, 5, 1, 3, 6, 4, 2, 7, 1, 8, 1, 2, 1, 9, 4, 1, 10, 2, 12,
];
const THOUSANDTHS = 1000;

/** Takes a list such as `10,8,6`, or the game's text. Undefined if it is neither. */
export function readScoring(text: string): Scoring | undefined {
  const [first, ...rest] = text.toLowerCase().split(/[\s,;]+/).filter((word) => word !== "");
  const named = first === "default" ? "standard" : first;
  const system = Object.hasOwn(SCORING_SYSTEMS, named) ? named as ScoringSystem : undefined;
  const read = (system ? rest : [first ?? "", ...rest]).map(readTypedNumber);
  if (!read.every((number) => number !== undefined)) return undefined;
  if (!system) return { system: "fixed", numbers: read, fastestLap: 0 };
  // The first number is for pole position, which the game never awards.
  const [, fastestLap = 0, ...numbers] = read;
  if (system.endsWith("gap") && (numbers.length < 4 || numbers[1] <= 0)) return undefined;
  return { system, numbers, fastestLap };
}

function bySteps(steps: readonly number[], field: number): number[] {
  let total = 0;
  return Array.from({ length: field }, (_, at) => steps[at] ?? 0).sort((a, b) => a - b)
    .map((step) => total += step).reverse();
}

/** The points for each of `times`, which are in finishing order. `field` counts leavers too. */
export function pointsFor(scoring: Scoring, times: readonly number[], field: number): number[] {
  const { system, numbers } = scoring;
  if (system === "fixed") return times.map((_, place) => numbers[place] ?? 0);
  if (system === "inc" || system === "standard") {
    return bySteps(system === "inc" ? numbers : STANDARD_STEPS, field).slice(0, times.length);
  }
  const [most = 0, step = 0, loss = 0] = numbers.map((number) => number / THOUSANDTHS);
  let time = 0;
  return times.map((own) => {
    // A driver who was moved down the order scores no more than the one ahead.
    time = Math.max(time, own);
    const gap = system === "linear-gap" ? time - times[0] : Math.log2(time / times[0]);
    const steps = gap > 0 && step > 0 ? gap / step : 0;
    return Math.round(Math.max(0, most - loss * (numbers[3] ? steps : Math.floor(steps)))) || 0;
  });
}
