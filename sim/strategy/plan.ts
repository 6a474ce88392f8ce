import type { CompoundInfo } from "../../formats/tuning/compounds.ts";
import { InputError } from "../../lib/problem.ts";
/** A pump fills the tank in steps of a quarter. */
export const QUARTERS = 4;

const PERCENT_PER_QUARTER = 100 / QUARTERS;
const WORD = /\d+(?:\.\d+)?(?: ?%)?|[^\s\d,;:+][^\s,;:]*/g;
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

/** The same for two plans that are driven alike. */
export function planKey({ startCompound, stops }: Plan): string {
  const made = stops.map((
    { lap, compound = 0, refuelQuarters = 0 },
  ) => [lap, compound, refuelQuarters]);
  return [startCompound, ...made].join(" ");
}

export function fuelText(quarters: number): string {
  return `${quarters * PERCENT_PER_QUARTER}%`;
}

function namesOf({ shortName, name, id }: Named): string[] {
  return [shortName, name, `#${id}`];
}

function answeringTo(word: string, compounds: readonly Named[]): Named[] {
  const numbered = compounds.filter(({ id }) => word === `#${id}`);
  return numbered.length > 0
    ? numbered
    : compounds.filter((tyre) =>
      namesOf(tyre).some((known) => known.toLowerCase() === word.toLowerCase())
    );
}

/** The shortest that can be typed and that no other compound has: `S`, `SOFT` or `#2`. */
export function typedName(id: number, compounds: readonly Named[]): string {
  const tyre = compounds.find((known) => known.id === id);
  const isClear = (word: string): boolean =>
    word.match(WORD)?.[0] === word && !/^\d|%$/.test(word) &&
    answeringTo(word, compounds).every((known) => known === tyre);
  return tyre ? namesOf(tyre).find(isClear) ?? `#${id}` : "?";
}

/** As people type it: the starting tyre, then each stop's lap, tyre and fuel. `S, 8 M, 20 H 75%` */
export function writePlan({ startCompound, stops }: Plan, compounds: readonly Named[]): string {
  const letter = (id?: number): string | 0 | undefined => id && typedName(id, compounds);
  const written = stops.map(({ lap, compound, refuelQuarters }) =>
    [lap, letter(compound), refuelQuarters && fuelText(refuelQuarters)].filter(Boolean).join(" ")
  );
  return [letter(startCompound), ...written].join(", ");
}

export function readPlan(text: string, compounds: readonly Named[]): Plan {
  const refuse = (message: string): InputError => new InputError({ file: "plan", message });
  const namesFor = (some: readonly Named[]): string[] =>
    some.map(({ id }) => typedName(id, compounds));
  const compoundNamed = (word: string): number | undefined => {
    const found = answeringTo(word, compounds);
    if (found.length < 2) return found[0]?.id;
    throw refuse(`"${word}" names more than one tyre. Use ${namesFor(found).join(" or ")}.`);
  };
  const words = (text.match(WORD) ?? [])
    .filter((word) => compoundNamed(word) || !FILLER.test(word));
  const startCompound = compoundNamed(words.shift() ?? "");
  const choices = namesFor(compounds).join(", ");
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
      if (stop.refuelQuarters) throw refuse(`Put the lap of the stop before "${word}".`);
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
