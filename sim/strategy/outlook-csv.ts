import type { CompoundInfo } from "../../formats/tuning/compounds.ts";
import { writeCsv } from "../../lib/csv.ts";
import type { Outcome } from "./outlook.ts";
import { writePlan } from "./plan.ts";

const HEADER = [
  "plan",
  "lap",
  "compound",
  "time (s)",
  "total (s)",
  "traction (%)",
  "turning (%)",
  "fuel (L)",
  "stop for",
  "fuel taken (L)",
  "source",
];

/** One row for each lap of each plan. */
export function plansAsCsv(
  plans: readonly Outcome[],
  compounds: readonly CompoundInfo[],
): string {
  const nameOf = (id?: number): string | undefined =>
    compounds.find((compound) => compound.id === id)?.name;
  const rounded = (value: number): number => Number(value.toFixed(2));
  const rows = plans.flatMap(({ plan, laps, stops, driven }) => {
    const name = writePlan(plan, compounds);
    const stopsByLap = Map.groupBy(stops, ({ lap }) => lap);
    let total = 0;
    return laps.map(({ time, compound, traction, turning, fuel }, index) => {
      const made = stopsByLap.get(index + 1) ?? [];
      total += time;
      return [
        name,
        index + 1,
        nameOf(compound),
        ...[time, total, traction, turning, fuel].map(rounded),
        nameOf(made.find((stop) => stop.compound)?.compound),
        made.find((stop) => stop.litres > 0)?.litres,
        driven ? "driven" : "estimate",
      ];
    });
  });
  return writeCsv([HEADER, ...rows]);
}
