import type { Curve } from "../../formats/tuning/curve.ts";
import { type KartStats, kartStats } from "../../formats/tuning/kart-stats.ts";
import type { Difficulty, LayerValues, Tuning } from "../../formats/tuning/tuning.ts";
import { clamp } from "../../lib/maths.ts";
import { TICK } from "../tick.ts";
import type { KartModel } from "./models.ts";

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
