import type { CompoundInfo } from "../../formats/tuning/compounds.ts";
import { writeCsv } from "../../lib/csv.ts";
import { writePlan } from "./plan.ts";
import type { Prediction } from "./predict.ts";

const HEADER = [
  "plan",
  "lap",
  "compound",
  "estimated time (s)",
  "estimated total (s)",
  "traction (%)",
  "turning (%)",
  "fuel (L)",
  "stop for",
  "fuel taken (L)",
];

/** One row for each lap of each plan. */
export function plansAsCsv(
  plans: readonly Prediction[],
  compounds: readonly CompoundInfo[],
): string {
  const nameOf = (id?: number): string | undefined =>
    compounds.find((compound) => compound.id === id)?.name;
  const rounded = (value: number): number => Number(value.toFixed(2));
  const rows = plans.flatMap(({ plan, laps, stops }) => {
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
      ];
    });
  });
  return writeCsv([HEADER, ...rows]);
}
