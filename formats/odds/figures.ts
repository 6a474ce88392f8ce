// The numbers on powerup.xml's `item` elements that the simulation goes by.
import { clamp } from "../../lib/maths.ts";
import type { Powerup } from "../powerups.ts";
import { attributeText, childrenNamed, type XmlElement } from "../xml/tree.ts";
import { readFloat } from "../xml/values.ts";

/** By item and attribute, as the mod ships them. */
export const BUILT_IN_FIGURES = {
  "bowling": { "speed": 4 },
  "cake": { "speed": 45, "max-distance": 50 },
  "plunger": { "speed": 35 },
  "rubber-ball": {
    "min-speed-offset": 6,
    "max-speed-offset": 35,
    "min-offset-distance": 40,
    "max-offset-distance": 220,
    "interval": 0.77,
    "max-height": 3.85,
    "squash-slowdown": 0.6,
    "squash-duration": 2,
    "delete-time": 5,
  },
  "nitro-hack": {
    "max-targets": 6,
    "negative-multiply": 1,
    "bonus-no-kart": 0.125,
    "stolen-max": 1.25,
    "stolen-add": 0.275,
    "stolen-multiply": 0.34,
  },
} satisfies Partial<Record<Powerup, Record<string, number>>>;

export type PowerupFigures = typeof BUILT_IN_FIGURES;

/** Far beyond any sensible figure, and small enough for the simulation to stay finite. */
const LARGEST = 1000;

/** A figure that is missing, or no number, keeps its shipped value. */
export function readFigures(root: XmlElement): PowerupFigures {
  const read = structuredClone(BUILT_IN_FIGURES);
  const byName = new Map<string | undefined, Record<string, number>>(Object.entries(read));
  for (const item of childrenNamed(root, "item")) {
    const figures = byName.get(attributeText(item, "name")) ?? {};
    for (const name of Object.keys(figures)) {
      figures[name] = clamp(
        readFloat(attributeText(item, name)) ?? figures[name],
        -LARGEST,
        LARGEST,
      );
    }
  }
  return read;
}
