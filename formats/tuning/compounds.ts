// The compound list and its colours. Small on purpose: pages that load no simulation import it.
import { LIMITS } from "../../lib/limits.ts";
import { readList } from "../xml/values.ts";
import { applyArray, applyNumber } from "./expression.ts";
import { isOlder } from "./generations.ts";
import { applyString, combine, layersFor, type LayerValues, type Tuning } from "./tuning.ts";

export interface CompoundInfo {
  /** From 1. */
  id: number;
  /** As in the file: `SOFT`. */
  name: string;
  /** `S`. */
  shortName: string;
  /** The file's colour value, 0 to 100 round the wheel, or negative for a hidden compound. */
  hue: number;
  /** Offered in the game's menus and counted in an allocation. */
  selectable: boolean;
}

export const BUILT_IN_SLOTS = {
  count: 10,
  names: "COMPOUND1 SOFT MEDIUM HARD COMPOUND5 COMPOUND6 COMPOUND7 COMPOUND8 COMPOUND9 CHEAT",
  shortNames: "C1 S M H C5 C6 C7 C8 C9 CHEAT",
  hues: "-1 1 12 63 -1 -1 -1 -1 -1 29",
} as const;

/** The builds of 2025 had their names fixed. */
const SLOTS_OF_2025 = {
  names: "SOFT+ SOFT MEDIUM HARD HARD+ KARTSOFT KARTHARD COMP8 FLAT CHEAT",
  shortNames: "S+ S M H H+ KS KH C8 F CHEAT",
} as const;

export const HIDDEN_HUE = -1;
const HIDDEN_AT = -0.5;
const DEGREES_PER_HUE = 3.6;

/** Every slot, hidden ones too, so that compound `id` is at `id - 1`. Built-in without a tuning. */
export function listCompounds(tuning?: Tuning): CompoundInfo[] {
  const layers = tuning ? layersFor(tuning) : [];
  const fixed = tuning && isOlder(tuning.generation, "2026-01") ? SLOTS_OF_2025 : BUILT_IN_SLOTS;
  const names = readList(combine(layers, "tyres.names-long", applyString) ?? fixed.names);
  const shortNames = readList(
    combine(layers, "tyres.names-short", applyString) ?? fixed.shortNames,
  );
  const hues = combine(layers, "tyres.default-color", applyArray) ??
    readList(BUILT_IN_SLOTS.hues).map(Number);
  return Array.from({ length: countCompounds(layers) }, (_, index) => {
    const hue = hues[index] ?? HIDDEN_HUE;
    return {
      id: index + 1,
      name: names[index] || `?${index + 1}`,
      shortName: shortNames[index] || `?${index + 1}`,
      hue,
      selectable: hue > HIDDEN_AT,
    };
  });
}

function countCompounds(layers: readonly LayerValues[]): number {
  const count = combine(layers, "tyres.compound-number", applyNumber) ?? 0;
  return count >= 1 ? Math.min(Math.trunc(count), LIMITS.compounds) : BUILT_IN_SLOTS.count;
}

/** The compound that an id from 1 up fits: ids past the last slot wrap round. */
export function compoundWithId<C>(compounds: readonly C[], id: number): C {
  return compounds[(id - 1) % compounds.length];
}

/** A testing compound, which the game leaves out of random picks. */
export function isCheat({ name }: Pick<CompoundInfo, "name">): boolean {
  return name.startsWith("CHEAT");
}

/** `Soft` for `SOFT`. Names with their own small letters stay as they are. */
export function compoundLabel({ name }: Pick<CompoundInfo, "name">): string {
  return name === name.toUpperCase() ? name.slice(0, 1) + name.slice(1).toLowerCase() : name;
}

/** The game's colour for it, in a form that CSS and three.js both read. Hidden ones are grey. */
export function compoundColour({ hue }: Pick<CompoundInfo, "hue">): string {
  return hue > HIDDEN_AT
    ? `hsl(${Math.round(Math.max(0, hue) * DEGREES_PER_HUE)}, 80%, 50%)`
    : "hsl(0, 0%, 55%)";
}
