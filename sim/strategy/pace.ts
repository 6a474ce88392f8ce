// Predicts a lap's time, wear and fuel for any state of tyres and tank, from a few simulated laps.
// A state is reduced to its `Condition`: what is left of top speed, force and steering, and the
// fuel's weight. A smooth surface is fitted through the laps, and a stint is read off it.
// The constants were chosen by trial, against the errors that bench/strategy-accuracy.ts prints.
import type { FuelMode } from "../../formats/race-settings.ts";
import type { Compound, KartStats } from "../../formats/tuning/kart-stats.ts";
import { clamp, median, sumOf } from "../../lib/maths.ts";
import { Tank } from "../kart/tank.ts";
import { Tyres } from "../kart/tyres.ts";
import { ROWS_PER_LAP, TYPICAL_FUEL, type TyreModel } from "./lap-model.ts";
import { type Point, ResponseSurface } from "./response-surface.ts";
import { type Condition, conditionOf, type SampleLap, type SampleLaps } from "./sample-laps.ts";

/** One unit on each axis of the surface. Laps further apart than this say little of each other. */
const BEND_SCALE = { speed: 0.35, force: 0.6, steering: 0.6, load: 1.5 };
/** Keeps the logarithm of a worn-out tyre's share finite. */
const LEAST_SHARE = 0.05;
/**
 * How much of a lap's time is chance, as a share of it. Each `clean` value is tried and the one that
 * fits best is kept. Laps with a wall hit or a rescue are trusted less.
 */
const NOISE = { clean: [0.003, 0.007, 0.015, 0.03], perWallHit: 0.01, perRescue: 0.08 };
/** The life, in percent, at which the effects of fuel are measured. */
const PRIME_LIFE = 92;
/** Shares of the tank at which those effects are measured. */
const USUAL_LOADS = [1 / 6, 1 / 2, 5 / 6];
/** Shares of the tank for the three tables of a stint. A dry tank would mean 5 m/s. */
const LOADS = [0.005, 0.5, 1];
/** No stint is followed for longer, in laps of ordinary wear. */
const LONGEST_STINT = 1000;

export type StintTables = Pick<TyreModel, "elapsed" | "traction" | "turning">;

export interface FuelEffects extends Pick<TyreModel, "wearPerTank"> {
  litresPerLap: number;
}

function pointOf({ speed, force, steering, load }: Condition): Point {
  const scaled = (share: number, scale: number): number =>
    Math.log(Math.max(share, LEAST_SHARE)) / scale;
  return [
    scaled(speed, BEND_SCALE.speed),
    scaled(force, BEND_SCALE.force),
    scaled(steering, BEND_SCALE.steering),
    load / BEND_SCALE.load,
  ];
}

/** The surface whose noise level best predicts each lap from the others. */
function surfaceThrough(laps: readonly SampleLap[]): ResponseSurface {
  const times = laps.map(({ time }) => time);
  const surfaces = NOISE.clean.map((clean) =>
    new ResponseSurface(laps.map(({ condition, wallHits, rescues }) => ({
      point: pointOf(condition),
      noise: clean + NOISE.perWallHit * wallHits + NOISE.perRescue * rescues,
    })))
  );
  const surprises = surfaces.map((surface) => surface.surprise(times));
  return surfaces[surprises.indexOf(Math.min(...surprises))];
}

/** Stays valid when a compound's curves or lives are edited, since only the condition matters. */
export class Pace {
  readonly litresPerLap: number;
  /** Metres driven in a lap. */
  readonly distance: number;
  readonly startLoss: number;
  /** What the run from the grid to the line burns. */
  readonly startLitres: number;
  /** What accelerating from a crawl takes from the tyres, in laps of ordinary wear. */
  readonly launchWear: number;
  /** The share by which a lap's time is typically missed, from leaving each sample out in turn. */
  readonly lapError: number;
  readonly #laps: SampleLap[];
  readonly #surface: ResponseSurface;
  readonly #timeAt: (likeness: readonly number[]) => number;
  readonly #litresAt: (likeness: readonly number[]) => number;

  constructor({ first, flying }: SampleLaps) {
    this.#laps = flying;
    const times = flying.map(({ time }) => time);
    this.#surface = surfaceThrough(flying);
    this.#timeAt = this.#surface.fit(times);
    this.#litresAt = this.#surface.fit(flying.map(({ litres }) => litres));
    this.lapError = median(this.#surface.misses(times).map(Math.abs));
    this.litresPerLap = median(flying.map(({ litres }) => litres));
    this.distance = median(flying.map(({ distance }) => distance));
    const atStart = this.#likeness(first.condition);
    this.startLoss = first.time - this.#timeAt(atStart);
    this.startLitres = first.litres - this.#litresAt(atStart);
    const worn = ({ wear }: SampleLap): number => sumOf(wear, ({ traction }) => traction);
    this.launchWear = clamp(worn(first) / this.#surface.fit(flying.map(worn))(atStart) - 1, 0, 1);
  }

  /** The fuel that a lap on this compound burns, and how much a full tank adds to its wear. */
  fuelEffects(compound: Compound, stats: KartStats, fuelMode: FuelMode): FuelEffects {
    const tyres = new Tyres(compound);
    tyres.fit(compound, PRIME_LIFE);
    const tank = new Tank(stats.fuel, fuelMode);
    const [low, middle, high] = USUAL_LOADS.map((share) => {
      tank.setLitres(share * tank.capacity);
      return this.#likeness(conditionOf(tyres, tank, stats));
    });
    const wearAt = this.#surface.fit(this.#laps.map(({ wear }) => {
      const { traction = 0, turning = 0 } = wear[compound.id - 1] ?? {};
      return traction + turning;
    }));
    return {
      litresPerLap: sumOf([low, middle, high], this.#litresAt) / USUAL_LOADS.length,
      wearPerTank: (wearAt(high) - wearAt(low)) / wearAt(middle) /
        (USUAL_LOADS[2] - USUAL_LOADS[0]),
    };
  }

  /** Follows a new set until it is worn out, or for `laps` of ordinary wear. */
  stint(compound: Compound, stats: KartStats, fuelMode: FuelMode, laps: number): StintTables {
    const wearOf = (life: "traction" | "turning"): (likeness: readonly number[]) => number =>
      this.#surface.fit(this.#laps.map(({ wear }) => wear[compound.id - 1]?.[life] ?? 0));
    const [tractionWear, turningWear] = [wearOf("traction"), wearOf("turning")];
    const crashes = median(this.#laps.map(({ wallHits }) => wallHits));
    const tyres = new Tyres(compound);
    const tank = new Tank(stats.fuel, fuelMode);
    const likenessWith = (share: number): number[] => {
      tank.setLitres(share * tank.capacity);
      return this.#likeness(conditionOf(tyres, tank, stats));
    };
    const wearHalfRow = (likeness: readonly number[]): void => {
      const share = 0.5 / ROWS_PER_LAP;
      tyres.lose(share * tractionWear(likeness), share * turningWear(likeness));
      tyres.crash(share * crashes);
    };
    const tables: StintTables = { elapsed: [[0], [0], [0]], traction: [100], turning: [100] };
    for (let row = 0; row <= Math.min(laps, LONGEST_STINT) * ROWS_PER_LAP; row++) {
      const wornOut = tyres.traction <= 0 && tyres.turning <= 0;
      const typical = likenessWith(TYPICAL_FUEL);
      wearHalfRow(typical);
      let lapTime = 0;
      for (const [load, elapsed] of tables.elapsed.entries()) {
        if (load === 0 || fuelMode === "on") lapTime = this.#timeAt(likenessWith(LOADS[load]));
        elapsed.push(elapsed[row] + lapTime / ROWS_PER_LAP);
      }
      wearHalfRow(typical);
      tables.traction.push(Math.max(0, tyres.tractionPercent) || 0);
      tables.turning.push(Math.max(0, tyres.turningPercent) || 0);
      if (wornOut) break;
    }
    return tables;
  }

  /** How similar a condition is to each sample lap's, which is what a fitted surface takes. */
  #likeness(condition: Condition): number[] {
    return this.#surface.likeness(pointOf(condition));
  }
}
