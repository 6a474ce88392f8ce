// What a kart's lap in a field depends on, as far as the clocks at the line can tell.
import { releaseTime } from "../policy/pace-car.ts";
import type { Lineup, PaceCarLap } from "./contestants.ts";
import type { Entry } from "./field-race.ts";

/** Seconds apart at the line within which karts are in each other's way, on the road and in the pits. */
const CLOSE = { road: 1.5, pits: 5 };
const MOST_NEIGHBOURS = 3;

/** Each term's likely effect on a lap before any race is seen, as a share of the lap's time. */
const LIKELY_EFFECTS = {
  always: 0.2,
  pace: 0.05,
  place: 0.05,
  leads: 0.05,
  traffic: 0.02,
  wear: 0.1,
  firstLap: 0.1,
  gridSlot: 0.1,
  stop: 0.05,
  queue: 0.05,
  afterStop: 0.05,
  paceCar: 0.2,
  held: 0.1,
  stopBehindPaceCar: 0.2,
};
/** The same for what a compound gains or loses among other karts. */
const OF_COMPOUND = 0.005;
/** Against 400 full fields, the other terms left up to 0.5% of a plan's time unexplained. */
const OF_PLAN = 0.003;

interface PlannedLap {
  time: number;
  /** Its place among the compounds in use. */
  compound: number;
  /** The share of the tyres' life that is gone as it begins. */
  wear: number;
  stop: boolean;
}

/** Describes one lap of a field at a time. The arrays that it returns are used again. */
export class LapTerms {
  /** In seconds, for each term. */
  readonly likelyEffects: number[];
  readonly laps: number;
  readonly lapTime: number;
  readonly #planned: PlannedLap[][];
  readonly #compounds: number;
  readonly #terms: number[];
  #grid: readonly Entry[] = [];
  #clocks: readonly number[] = [];
  #lap = 0;
  #paceCar: PaceCarLap | undefined;
  #held: number[] | undefined;

  constructor(readonly lineup: Lineup) {
    const plans = lineup.contestants.map(({ alone }) => alone);
    const compounds = [
      ...new Set(plans.flatMap(({ stints }) => stints.map((one) => one.compound))),
    ];
    this.laps = plans[0].laps.length;
    this.lapTime = plans[0].time / this.laps;
    this.#compounds = compounds.length;
    this.#planned = plans.map(({ laps, stops }) =>
      laps.map(({ time, compound }, lap) => ({
        time,
        compound: compounds.indexOf(compound),
        wear: lap > 0 ? 1 - (laps[lap - 1].traction + laps[lap - 1].turning) / 200 : 0,
        stop: stops.some((stop) => stop.lap === lap + 1),
      }))
    );
    this.likelyEffects = [
      ...Object.values(LIKELY_EFFECTS),
      ...compounds.map(() => OF_COMPOUND),
      ...plans.map(() => OF_PLAN),
    ].map((share) => share * this.lapTime);
    this.#terms = this.likelyEffects.map(() => 0);
  }

  /** `clocks` say when each kart begins `lap`, which counts from 0. Laps come in order. */
  begin(grid: readonly Entry[], clocks: readonly number[], lap: number): void {
    this.#paceCar = this.lineup.paceCars.find((one) => one.lap === lap + 1);
    this.#held = this.#paceCar && this.#holds(this.#paceCar, clocks);
    [this.#grid, this.#clocks, this.#lap] = [grid, clocks, lap];
  }

  /** The seconds that the lap takes alone, and those lost behind the pace car. */
  baseTime(kart: number): number {
    return this.#plannedLap(kart).time + (this.#held?.[kart] ?? 0) * (1 - this.lineup.crawl);
  }

  /** In the order of `likelyEffects`. */
  termsOf(kart: number): readonly number[] {
    const [clocks, lap, terms] = [this.#clocks, this.#lap, this.#terms];
    const { plan, pace } = this.#grid[kart];
    const { stop, compound, wear } = this.#plannedLap(kart);
    let [ahead, traffic, queue] = [0, 0, 0];
    for (let other = 0; other < clocks.length; other++) {
      const lead = clocks[kart] - clocks[other];
      const isAhead = lead > 0 || (lead === 0 && other < kart);
      if (isAhead) ahead++;
      if (other !== kart && Math.abs(lead) < CLOSE.road) traffic++;
      if (stop && isAhead && lead < CLOSE.pits && this.#plannedLap(other).stop) queue++;
    }
    const place = ahead / clocks.length - 0.5;
    const [first, paceCar] = [Number(lap === 0), Number(this.#paceCar !== undefined)];
    let at = 0;
    terms[at++] = 1;
    terms[at++] = pace;
    terms[at++] = (1 - first) * place;
    terms[at++] = (1 - first) * Number(ahead === 0);
    terms[at++] = (1 - first) * Math.min(traffic, MOST_NEIGHBOURS);
    terms[at++] = wear;
    terms[at++] = first;
    terms[at++] = first * place;
    terms[at++] = Number(stop);
    terms[at++] = queue;
    terms[at++] = Number(lap > 0 && this.#planned[plan][lap - 1].stop);
    terms[at++] = paceCar;
    terms[at++] = (this.#held?.[kart] ?? 0) / this.lapTime;
    terms[at++] = paceCar * Number(stop);
    terms.fill(0, at);
    terms[at + compound] = terms[at + this.#compounds + plan] = 1;
    return terms;
  }

  #plannedLap(kart: number): PlannedLap {
    return this.#planned[this.#grid[kart].plan][this.#lap];
  }

  /** Seconds at the limiter: from the line until all have crossed it, and then until its turn. */
  #holds({ gap, unlapping }: PaceCarLap, clocks: readonly number[]): number[] {
    const leader = Math.min(...clocks);
    // A lapped kart is caught at an earlier crossing of its own.
    const crossings = clocks.map((clock, kart) => {
      const behind = this.#clocks[kart] - leader;
      return unlapping || behind < 0 || clock === Infinity ? clock : leader + behind % this.lapTime;
    });
    const gathered = Math.max(...crossings.filter(Number.isFinite));
    return clocks.map((own, kart) => {
      const position = 1 + clocks.filter((clock) => clock < own).length;
      return releaseTime(gathered, gap, position) - crossings[kart];
    });
  }
}
