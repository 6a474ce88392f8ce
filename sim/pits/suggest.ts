// Proposes pit rows, and keeps only those that the computer driver has driven through.
import { defaultStopTime, type NewItem } from "../../formats/track/item-edits.ts";
import { FUEL_COMPOUND, ROW } from "../../formats/track/items.ts";
import type { Track } from "../../formats/track/track.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import type { Tuning } from "../../formats/tuning/tuning.ts";
import { clamp } from "../../lib/maths.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import type { OnProgress } from "../on-progress.ts";
import type { RaceItem } from "../race/pickup.ts";
import { type Course, racedCourses } from "../track/course.ts";
import type { LapLine } from "./lap-line.ts";
import { NO_ROUTE, PitPlanner } from "./planner.ts";
import { driveIn, type PitProof, type ProofOptions } from "./proof.ts";
import { CHANGER_GAP, findSpots, rankRows, type Row, type Spot } from "./spots.ts";
import { passesProof } from "./verdict.ts";

/** The mod's own tracks stop for 8 to 20 s. Longer ones here would stretch the row too far. */
const STOP_TIME = { least: 8, most: 12, lapMetresPerSecond: 110 };
const PUMP_MARGIN = 3;
/** Suggestions are at least this far apart, and so is a new try from a spot that failed. */
const APART = { rows: 45, failure: 9 };
/** A budget in `Ground.steps`, which stands in for a clock. It is smaller once there is a row. */
const WORK = { most: 7e6, withRow: 3.2e6, perProof: 1e5 };
const MOST_TRIES = 40;
/** In seconds. */
const LONGEST_HOP = 0.1;

/** A rule that one of a row's items breaks. */
export interface RowFinding {
  at: number;
  message: string;
}

export interface SuggestOptions extends ProofOptions {
  /** The items that the track has already. */
  items: readonly RaceItem[];
  /** 3 by default. */
  most?: number;
  findingsOf?: (row: readonly NewItem[]) => RowFinding[];
  /** From 0 to 1. */
  onProgress?: OnProgress;
}

/** Plain data. */
export interface Suggestion {
  /** Soft, medium, hard and fuel. */
  items: NewItem[];
  /** For each direction of racing and each item. `item` counts on from the track's own items. */
  proofs: PitProof[];
  /** Of the first item, from the start line. */
  lapDistance: number;
  side: "left" | "right" | "both";
  /** From the first item to the last. */
  length: number;
  /** The least distance from an item to the road. */
  roadGap: number;
}

export interface Suggestions {
  /** Best first. */
  rows: Suggestion[];
  /** Why there are none, as a sentence. */
  reason: string | null;
}

const FAILURES = {
  noGround: "The track's main model could not be read, so its ground is unknown.",
  noSpots: "No ground beside the road is both within a kart's reach and clear of the racers: " +
    "walls, drops or out-of-bounds ground begin where the road's quads end.",
  fewSpots: "There is too little reachable ground beside the road for four items far enough apart.",
  checks: "The places that were tried fail the checks. For the last one:",
  unreached: "The computer driver could not get to the places that were tried, and back.",
  lapLost: "The places that were tried lie outside the check lines, so a stop would cost the lap.",
};

interface Rejection {
  spots: Spot[];
  cause: string;
}

export function suggestRows(track: Track, options: SuggestOptions): Suggestions {
  if (track.instances[0]?.kind !== "main") return { rows: [], reason: FAILURES.noGround };
  const courses = racedCourses(track);
  const { lap, positions } = new PitPlanner(courses[0], options.items);
  if (!lap) return { rows: [], reason: NO_ROUTE["no-driveline"] };
  const { most = 3, onProgress } = options;
  const trial = new Trial(courses, lap, options);
  const rows: Suggestion[] = [];
  let spots = findSpots(lap, positions);
  let cause = spots.length === 0 ? FAILURES.noSpots : FAILURES.fewSpots;
  for (let tries = 0; tries < MOST_TRIES && rows.length < most; tries++) {
    const [row] = rankRows(lap, spots, trial.gaps);
    if (!row || trial.work >= (rows.length > 0 ? WORK.withRow : WORK.most)) break;
    onProgress?.((rows.length + tries / MOST_TRIES) / most);
    const outcome = trial.judge(row);
    if ("cause" in outcome) cause = outcome.cause;
    else rows.push(outcome);
    spots = "cause" in outcome
      ? awayFrom(spots, outcome.spots, APART.failure)
      : awayFrom(spots, row.spots, APART.rows);
  }
  return { rows, reason: rows.length > 0 ? null : cause };
}

function awayFrom(spots: readonly Spot[], others: readonly Spot[], gap: number): Spot[] {
  return spots.filter(({ cell }) => others.every((other) => other.cell.distanceTo(cell) > gap));
}

/** A tyre stop that suits a lap, and how far on a pump must be for that stop to have ended. */
export function usualStop(
  lapLength: number,
  tuning: Tuning,
): { stopTime: number; pumpGap: number } {
  const { least, most, lapMetresPerSecond } = STOP_TIME;
  const { pitSpeedLimit, tyres } = kartStats(tuning);
  const stopTime = clamp(Math.round(lapLength / lapMetresPerSecond), least, most);
  const crawl = pitSpeedLimit * stopTime * tyres.pitTimeMultiplier;
  return { stopTime, pumpGap: Math.max(CHANGER_GAP, crawl + PUMP_MARGIN) };
}

/** Puts rows through the checks and the proof, in each direction that the track is raced in. */
class Trial {
  work = 0;
  readonly gaps: number[];
  readonly #stopTime: number;

  constructor(
    readonly courses: readonly Course[],
    readonly lap: LapLine,
    readonly options: SuggestOptions,
  ) {
    const { stopTime, pumpGap } = usualStop(lap.length, options.tuning);
    this.#stopTime = stopTime;
    this.gaps = [CHANGER_GAP, CHANGER_GAP, pumpGap];
  }

  judge({ spots }: Row): Suggestion | Rejection {
    const items = spots.map(({ position }, at) => this.#itemAt(position, at));
    const findings = this.options.findingsOf?.(items) ?? [];
    if (findings.length > 0) {
      return {
        spots: findings.map(({ at }) => spots[at]),
        cause: `${FAILURES.checks} ${findings[0].message}`,
      };
    }
    const proofs: PitProof[] = [];
    for (const course of this.courses) {
      const planner = new PitPlanner(course, [...this.options.items, ...items]);
      for (const [at, spot] of spots.entries()) {
        const { ground } = planner.lap!;
        const stepsBefore = ground.steps;
        const proof = driveIn(planner, this.options.items.length + at, this.options, {});
        this.work += WORK.perProof + ground.steps - stepsBefore;
        // The mod's karts missed or fell from rows that ours took after a flight or along a ledge.
        const isChancy = proof.flightSeconds > LONGEST_HOP || proof.nearLedge;
        if (!passesProof(proof, planner.items) || isChancy) {
          return {
            spots: [spot],
            cause: proof.reached && !proof.lapKept ? FAILURES.lapLost : FAILURES.unreached,
          };
        }
        proofs.push(proof);
      }
    }
    return { items, proofs, ...this.#describe(spots) };
  }

  #itemAt([x, y, z]: Vec3, at: number): NewItem {
    const { id, compound } = ROW[at];
    const stopTime = compound === FUEL_COMPOUND ? defaultStopTime(compound) : this.#stopTime;
    return {
      kind: "tyre-change",
      id,
      compound,
      stopTime,
      position: [x, Math.round(y * 100) / 100, z],
    };
  }

  #describe(spots: readonly Spot[]): Omit<Suggestion, "items" | "proofs"> {
    const [first] = spots;
    const oneSided = spots.every(({ side }) => side === first.side);
    return {
      lapDistance: this.lap.at(first.index).lapDistance,
      side: !oneSided ? "both" : first.side < 0 ? "left" : "right",
      length: first.cell.distanceTo(spots.at(-1)!.cell),
      roadGap: Math.min(...spots.map(({ roadGap }) => roadGap)),
    };
  }
}
