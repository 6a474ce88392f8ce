import { type PoolEntry, type Section, totalWeight } from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import type { PowerupOrNothing, Slot } from "../../formats/powerups.ts";

interface Crossing {
  section: Section;
  /** Laps finished, counting this crossing. */
  lap: number;
  /** Laps until the next section starts, or until the finish in the last one. */
  lapsLeft: number;
  /** The count held just after the previous crossing. */
  previousCount: number;
}

/** The game multiplies in 32-bit floats, so 2.1 items a lap for 30 laps are 62. */
export function itemsFor(factor: number, laps: number): number {
  return Math.trunc(Math.fround(Math.fround(factor) * laps));
}

function perLapPart({ section, lap, previousCount }: Crossing, held: number): number {
  if (!hasRule(section, "perLap")) return 0;
  const perLap = itemsFor(section.itemsPerLap, 1);
  const topsUp = hasRule(section, "topUp") && lap !== section.startLap;
  return topsUp ? Math.min(previousCount - held, perLap) : perLap;
}

/** `roll` runs from 0 to one less than the sum of the weights. */
function entryOfRoll(pool: readonly PoolEntry[], roll: number): PowerupOrNothing {
  let running = 0;
  return pool.find((entry) => (running += entry.weight) > roll)?.type ?? "nothing";
}

/** What a crossing of the line does to a kart's slot. It runs even when no rule is set. */
export function grant(crossing: Crossing, slot: Slot, random: () => number): void {
  const { section, lap, lapsLeft } = crossing;
  const { pool } = section;
  const first = lap === section.startLap;
  const fits = pool.length === 0 || pool.some((entry) => entry.type === slot.type);
  const kept = !fits || (first && hasRule(section, "clear")) ? 0 : slot.count;
  const lump = first && hasRule(section, "lump") ? itemsFor(section.lumpFactor, lapsLeft) : 0;
  let count = kept + perLapPart(crossing, slot.count) + lump;
  if (hasRule(section, "cap")) count = Math.min(count, itemsFor(section.capFactor, lapsLeft));

  const replacesMisfit = !fits && (hasRule(section, "perLap") || hasRule(section, "topUp"));
  if (pool.length > 0 && (hasRule(section, "redraw") || first || count === 0 || replacesMisfit)) {
    slot.type = entryOfRoll(pool, Math.floor(random() * totalWeight(pool)));
  }
  if (count === 0) slot.type = "nothing";
  slot.count = slot.type === "nothing" ? 0 : count;
}
