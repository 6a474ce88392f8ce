import { hasRule } from "../../formats/policy/vocabulary.ts";
import { INPUT } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import type { ModelBuilder } from "./build-model.ts";
import { alwaysForbidden } from "./setup.ts";

/** Above this `lapError`, the driver is too erratic here for the usual accuracy. */
export const ERRATIC_FROM = 0.025;

export interface Caveat {
  /** `pits` are put right on the track page. */
  about: "pits" | "rules" | "model";
  message: string;
}

function pitCaveats({ setup, measured: { sites, unusable }, compounds }: ModelBuilder): string[] {
  const offers = (id: number): boolean => sites.some(({ items }) => items.has(id));
  if (sites.length === 0 && unusable.length === 0) {
    return ["This track has no pits, so these are the plans without a stop."];
  }
  const wanted = compounds.map((tyre) => ({
    id: tyre.id,
    item: `${compoundLabel(tyre)} changer`,
    result: "that compound can only be started on",
  }));
  if (setup.settings.fuelMode !== "off") {
    wanted.push({
      id: FUEL_COMPOUND,
      item: "fuel pump",
      result: "one tank has to last, and times past its end are rougher",
    });
  }
  return wanted.filter(({ id }) => !offers(id)).map(({ id, item, result }) =>
    unusable.includes(id)
      ? `The computer driver finds no way through the ${item} that keeps the lap, so ${result}.`
      : `This track has no ${item}, so ${result}.`
  );
}

function ruleCaveats({ setup: { policy, settings } }: ModelBuilder): string[] {
  const sections = policy.sections.filter(({ startLap }) => startLap < settings.laps);
  const forbidden = sections.reduce((any, { forbiddenInputs }) => any | forbiddenInputs, 0);
  return [
    sections.some((section) => hasRule(section, "paceCar")) &&
    "Time behind the pace car depends on the other karts, and is left out. A dry run on the Rules page includes it.",
    forbidden & ~alwaysForbidden(policy) & (INPUT.skid | INPUT.brake) &&
    "Skidding or braking is forbidden for part of the race. The times assume that it is allowed throughout.",
    forbidden & INPUT.nitro && settings.fuelMode !== "off" &&
    "Fuel is chosen with the nitro key, so no plan refuels on laps where nitro is forbidden.",
  ].filter((message) => typeof message === "string");
}

/** What a reader must know before trusting the plans. */
export function caveatsOf(builder: ModelBuilder, proven: boolean): Caveat[] {
  const model = [
    builder.measured.pace.lapError > ERRATIC_FROM &&
    "The driver's laps vary a lot here in this style, so the estimates are rougher than usual.",
    !proven &&
    "With this many laps and so tight an allocation, a slightly quicker plan may have been missed.",
  ].filter((message) => typeof message === "string");
  return [
    ...pitCaveats(builder).map((message): Caveat => ({ about: "pits", message })),
    ...ruleCaveats(builder).map((message): Caveat => ({ about: "rules", message })),
    ...model.map((message): Caveat => ({ about: "model", message })),
  ];
}
