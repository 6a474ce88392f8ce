// What an organizer wants of a race, and how far a race's plans are from it.

/** A compound that is driven for less of the race than this does not count as used. */
export const REAL_SHARE = 0.15;
/** In shares of the race: more than any real gap, for each plan or compound that does not exist. */
const MISSING = 10;

export const MOST_PLANS = 5;
export const MOST_STOPS = 50;

export interface Goal {
  /** So many plans, each on another mix of compounds, are within the gap of the winner. */
  plans: number;
  gap: number;
  unit: "%" | "s";
  /** Those plans together use so many compounds. */
  compounds: number | "all";
  /** The least and most tyre stops that the winner and those plans make. */
  stops: [least: number, most: number] | null;
  /** Each class's best race is within the gap too. */
  classes: boolean;
}

export const DEFAULT_GOAL: Goal = {
  plans: 3,
  gap: 1,
  unit: "%",
  compounds: "all",
  stops: null,
  classes: false,
};

/** The goal's gap as a share of a race that takes `time`. */
export function allowedShare({ gap, unit }: Goal, time: number): number {
  return gap / (unit === "%" ? 100 : time);
}

export interface Standing {
  /** The winner's. */
  time: number;
  /** The narrowest gap that would hold the plans and compounds, as a share. Above 1, none would. */
  gap: number;
  /** The share by which the winner leads every plan with the wanted number of stops. */
  wrongStopsLead: number;
  /** The mixes that count towards the goal, best first. */
  mixes: number[];
}

/** 0 if the goal is met with its gap cut to `tightness` of itself. */
export function shortfallOf(standing: Standing, goal: Goal, tightness = 1): number {
  const { time, gap, wrongStopsLead } = standing;
  return Math.max(0, gap - tightness * allowedShare(goal, time)) + wrongStopsLead;
}

/** A bit for each compound that is really used, by its place in `lapsOn`. */
export function mixOf(lapsOn: readonly number[], laps: number): number {
  return lapsOn.reduce((mix, on, place) => on >= REAL_SHARE * laps ? mix | 1 << place : mix, 0);
}

function bitCount(bits: number): number {
  return bits && 1 + bitCount(bits & bits - 1);
}

/** Takes the plans of one race, in any order. */
export class Judge {
  readonly #bestOfMix: number[];
  #best = Infinity;
  /** Of the plans with the wanted number of stops. */
  #bestWanted = Infinity;
  #bestWantedMix = 0;

  /** `racing` says of each compound whether it is one that the goal can ask for. */
  constructor(readonly goal: Goal, readonly racing: readonly boolean[]) {
    this.#bestOfMix = Array(1 << racing.length).fill(Infinity);
  }

  /** A plan with a token stint on some compound is not a choice of its own, unless it wins. */
  add(time: number, mix: number, hasToken: boolean, stops: number): void {
    const wanted = this.goal.stops;
    if (time < this.#best) this.#best = time;
    if (wanted && (stops < wanted[0] || stops > wanted[1])) return;
    if (time < this.#bestWanted) {
      this.#bestWanted = time;
      this.#bestWantedMix = mix;
    }
    if (!hasToken && time < this.#bestOfMix[mix]) this.#bestOfMix[mix] = time;
  }

  standing(): Standing {
    const { goal, racing } = this;
    const time = this.#best;
    const times = this.#bestOfMix.with(this.#bestWantedMix, this.#bestWanted);
    const ranked = times.map((_, mix) => mix).filter((mix) => times[mix] < Infinity)
      .sort((a, b) => times[a] - times[b]);
    const offered = mixOf(racing.map(Number), 1);
    const compounds = goal.compounds === "all" ? bitCount(offered) : goal.compounds;
    const mixes: number[] = [];
    let used = 0;
    for (const mix of ranked) {
      const addsCompound = bitCount(used) < compounds && (mix & offered & ~used) !== 0;
      if (mixes.length >= goal.plans && !addsCompound) continue;
      mixes.push(mix);
      used |= mix & offered;
    }
    if (mixes.length === 0) return { time, gap: MISSING * MOST_PLANS, wrongStopsLead: 0, mixes };
    const missing = Math.max(0, goal.plans - mixes.length, compounds - bitCount(used));
    return {
      time,
      gap: MISSING * missing + Math.min(times[mixes.at(-1)!] / time - 1, 1),
      wrongStopsLead: this.#bestWanted / time - 1,
      mixes,
    };
  }
}
