import type { CompoundInfo } from "../../formats/tuning/compounds.ts";
import { InputError } from "../../lib/problem.ts";
/** A pump fills the tank in steps of a quarter. */
export const QUARTERS = 4;

const PERCENT_PER_QUARTER = 100 / QUARTERS;
const FILLER = /^(?:lap|laps|start|on|then|and|fuel)$/i;

export interface Stop {
  /** The lap during which it is made, from 1. */
  lap: number;
  /** Left out for a stop that only takes fuel. */
  compound?: number;
  /** From 1 to 4, or left out for a stop that only changes tyres. */
  refuelQuarters?: number;
  /** In laps from the start line. Known once the plan has been predicted. */
  at?: number;
}

export interface Plan {
  startCompound: number;
  /** In the order that they are made. */
  stops: Stop[];
}

type Named = Pick<CompoundInfo, "id" | "name" | "shortName">;

export function fuelText(quarters: number): string {
  return `${quarters * PERCENT_PER_QUARTER}%`;
}

/** As people type it: the starting tyre, then each stop's lap, tyre and fuel. `S, 8 M, 20 H 75%` */
export function writePlan({ startCompound, stops }: Plan, compounds: readonly Named[]): string {
  const letter = (id?: number): string | 0 | undefined =>
    id && (compounds.find((tyre) => tyre.id === id)?.shortName ?? "?");
  const written = stops.map(({ lap, compound, refuelQuarters }) =>
    [lap, letter(compound), refuelQuarters && fuelText(refuelQuarters)].filter(Boolean).join(" ")
  );
  return [letter(startCompound), ...written].join(", ");
}

export function readPlan(text: string, compounds: readonly Named[]): Plan {
  const refuse = (message: string): InputError => new InputError({ file: "plan", message });
  const compoundNamed = (word: string): number | undefined =>
    compounds.find(({ name, shortName }) =>
      [name, shortName].some((known) => known.toLowerCase() === word.toLowerCase())
    )?.id;
  const words = (text.match(/\d+(?:\.\d+)?(?: ?%)?|[^\s\d,;:+][^\s,;:]*/g) ?? [])
    .filter((word) => compoundNamed(word) || !FILLER.test(word));
  const startCompound = compoundNamed(words.shift() ?? "");
  const choices = compounds.map(({ shortName }) => shortName).join(", ");
  if (!startCompound) throw refuse(`Begin with the starting tyre: ${choices}.`);
  const stops: Stop[] = [];
  for (const word of words) {
    const number = Number.parseFloat(word);
    const stop = stops.at(-1);
    if (/^[\d.]+$/.test(word)) {
      if (!Number.isInteger(number) || number < 1) throw refuse(`There is no lap ${word}.`);
      stops.push({ lap: number });
    } else if (!stop) throw refuse(`Put the lap of the stop before "${word}".`);
    else if (word.endsWith("%")) {
      stop.refuelQuarters = number / PERCENT_PER_QUARTER;
      if (![1, 2, 3, 4].includes(stop.refuelQuarters)) {
        throw refuse("A pump gives 25, 50, 75 or 100%.");
      }
    } else if (stop.compound) throw refuse(`Put the lap of the stop before "${word}".`);
    else if (!(stop.compound = compoundNamed(word))) {
      throw refuse(`"${word}" is not a tyre. Use ${choices}, with a space before a lap.`);
    }
  }
  const idle = stops.find(({ compound, refuelQuarters }) => !compound && !refuelQuarters);
  if (idle) throw refuse(`Say what to take on lap ${idle.lap}: a tyre, or fuel such as 50%.`);
  return { startCompound, stops: stops.sort((a, b) => a.lap - b.lap) };
}
