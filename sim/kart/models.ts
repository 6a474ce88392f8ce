import type { Curve } from "../../formats/tuning/curve.ts";
import { type KartStats, kartStats } from "../../formats/tuning/kart-stats.ts";
import type { Difficulty, LayerValues, Tuning } from "../../formats/tuning/tuning.ts";
import { clamp } from "../../lib/maths.ts";
import { TICK } from "../tick.ts";

export const TUX: KartModel = { ident: "tux", kartClass: "medium", width: 0.821, length: 1.437 };
export const KIKI: KartModel = { ident: "kiki", kartClass: "light", width: 0.866, length: 1.227 };
export const PIDGIN: KartModel = {
  ident: "pidgin",
  kartClass: "heavy",
  width: 0.781,
  length: 1.243,
};

/** One kart of each stock class, which are also the ones that kart changers hand out by default. */
export const STOCK_MODELS: readonly KartModel[] = [KIKI, TUX, PIDGIN];

/** What the simulation needs to know of one of the game's karts. Sizes are in metres. */
export interface KartModel {
  ident: string;
  kartClass: string;
  width: number;
  length: number;
  /** The characteristics in its own kart.xml. */
  layer?: LayerValues;
}

/** A class with no stock kart gets Tux's body. */
export function modelOfClass(kartClass: string): KartModel {
  return STOCK_MODELS.find((model) => model.kartClass === kartClass) ?? { ...TUX, kartClass };
}

/** How one kart starts. */
export interface KartSetup {
  /** The model's ident by default. */
  name?: string;
  /** Tux by default. `modelOfClass` gives one for any class. */
  model?: KartModel;
  /** From 0, the default, to 48. */
  handicap?: number;
  /** 3 by default, which is medium. 0 picks one at random, as in the game's menu. */
  compound?: number;
  /** Life left, in percent. New by default. */
  tractionPercent?: number;
  turningPercent?: number;
  /** In litres. A full tank by default. */
  fuel?: number;
}

/** A kart's combined values, and what is worked out from them once. */
interface Build {
  stats: KartStats;
  /** The turn curve with each radius replaced by sin(1/radius), which is what the game blends. */
  lockCurve: Curve;
  /** The share of its speed that the chassis keeps over one tick on the ground. */
  damping: number;
}

/** Combines the tuning for a race's karts. Equal karts share one build, which suits the CPU's cache. */
export class Garage {
  readonly #builds = new Map<string, Build>();

  constructor(readonly tuning: Tuning, readonly difficulty: Difficulty) {}

  build({ kartClass, layer }: KartModel, handicap: number, layers: readonly LayerValues[]): Build {
    const extraLayers = layer ? [layer, ...layers] : layers;
    if (extraLayers.length > 0) return this.#combine(kartClass, handicap, extraLayers);
    const key = `${handicap} ${kartClass}`;
    if (!this.#builds.has(key)) this.#builds.set(key, this.#combine(kartClass, handicap, []));
    return this.#builds.get(key)!;
  }

  #combine(kartClass: string, handicap: number, extraLayers: readonly LayerValues[]): Build {
    const { tuning, difficulty } = this;
    const stats = kartStats(tuning, { difficulty, kartClass, handicap, extraLayers });
    return {
      stats,
      lockCurve: stats.turn.radius.map(([speed, radius]) => [speed, Math.sin(1 / radius) || 0]),
      damping: (1 - clamp(stats.stability.chassisLinearDamping, 0, 1)) ** TICK,
    };
  }
}
