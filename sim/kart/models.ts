import type { LayerValues } from "../../formats/tuning/tuning.ts";

/** What the simulation needs to know of one of the game's karts. Sizes are in metres. */
export interface KartModel {
  ident: string;
  kartClass: string;
  width: number;
  length: number;
  /** The characteristics in its own kart.xml. */
  layer?: LayerValues;
}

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

/** A class with no stock kart gets Tux's body. */
export function modelOfClass(kartClass: string): KartModel {
  return STOCK_MODELS.find((model) => model.kartClass === kartClass) ?? { ...TUX, kartClass };
}
