// Puts the full simulation's races in place of the estimates, and ranks the plans by those.
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { sumOf } from "../../lib/maths.ts";
import { type LapRecord, type StopRecord, visitsOf } from "../kart/logbook.ts";
import { EMPTY_AT_LITRES } from "../kart/tank.ts";
import { AS_THE_COMPUTER, type ModelBuilder } from "./build-model.ts";
import { LegTimer } from "./leg-timer.ts";
import {
  byTime,
  gapOn,
  type Outcome,
  type Outlook,
  outlookOf,
  PLANS_SHOWN,
  WINDOW_SECONDS,
} from "./outlook.ts";
import { drivePlan } from "./plan-driver.ts";
import { planKey, QUARTERS } from "./plan.ts";
import { pitWindows, type PredictedStop, type Prediction, stintsBetween } from "./predict.ts";

/** The full simulation has only the computer's drivers, so a fitted driver's plans stay estimates. */
export function canBeDriven({ pace, wear } = AS_THE_COMPUTER): boolean {
  return pace === 1 && wear === 1;
}

/** A visit as a plan would name it: by the place and the lap on which the kart turned off. */
function stopOf({ measured, stats }: ModelBuilder, visit: StopRecord[]): PredictedStop {
  const [{ at, kind, compound: first }] = visit;
  const taken = kind === "fuel" ? FUEL_COMPOUND : first;
  const place = measured.sites.find(({ items }) => items.has(taken))?.at ?? at - Math.floor(at);
  const lapsBefore = Math.round(at - place);
  const litres = sumOf(visit, (stop) => stop.chosenLitres);
  return {
    lap: lapsBefore + 1,
    at: lapsBefore + place,
    compound: visit.findLast((stop) => stop.kind === "tyres")?.compound,
    refuelQuarters: Math.round(QUARTERS * litres / stats.fuel.capacity) || undefined,
    litres,
    loss: sumOf(visit, ({ seconds }) => seconds),
  };
}

/** A plan as it was driven. Null if the driver did not finish. */
export function asDriven(
  builder: ModelBuilder,
  estimate: Prediction,
  laps: readonly LapRecord[],
): Outcome | null {
  if (laps.length < estimate.laps.length) return null;
  const { plan } = estimate;
  const made = visitsOf(laps.flatMap((lap) => lap.stops)).map((visit) => stopOf(builder, visit));
  // The amount at a pump is logged only once it is chosen, which can be after the finish.
  const stops = made.filter(({ compound, refuelQuarters }) => compound || refuelQuarters);
  const asPlanned = planKey({ ...plan, stops }) === planKey(plan);
  const burnsFuel = builder.setup.settings.fuelMode !== "off";
  return {
    plan,
    time: laps.at(-1)!.endTime,
    laps: laps.map(({ time, compound, tractionPercent, turningPercent, fuel }) => ({
      time,
      compound,
      traction: Math.max(0, tractionPercent) || 0,
      turning: Math.max(0, turningPercent) || 0,
      fuel: burnsFuel ? fuel : 0,
    })),
    stops: asPlanned ? estimate.stops : stops,
    stints: stintsBetween(plan.startCompound, stops, laps.length),
    runsDryOnLap: laps.find(({ fuel }) => burnsFuel && fuel <= EMPTY_AT_LITRES)?.lap ?? null,
    driven: { estimate: estimate.time, limited: stops.map(({ loss }) => loss), asPlanned },
  };
}

/** `drives` are what `drivePlan` gave for each of the outlook's contenders. */
export function rankDrives(
  builder: ModelBuilder,
  outlook: Outlook,
  drives: readonly (readonly LapRecord[])[],
): Outlook {
  const { contenders, error, limitations } = outlook;
  const ranked = byTime(contenders.flatMap((one, at) => asDriven(builder, one, drives[at]) ?? []));
  const stuck = contenders.length - ranked.length;
  const note = (message: string): Outlook["limitations"] => [
    ...limitations,
    { about: "model", message },
  ];
  if (ranked.length === 0) {
    const message = "The computer driver finished no plan in the full simulation.";
    return stuck > 0 ? { ...outlook, limitations: note(message) } : outlook;
  }
  const timer = new LegTimer(builder.build());
  const shown = new Set(outlook.plans.map(({ plan }) => planKey(plan)));
  const plans = ranked.filter(({ plan }, rank) => rank === 0 || shown.has(planKey(plan)))
    .slice(0, PLANS_SHOWN).map((outcome) => {
      const gap = outcome.time - ranked[0].time;
      const { estimate: time, asPlanned } = outcome.driven!;
      const windows = asPlanned ? pitWindows(timer, { ...outcome, time }, WINDOW_SECONDS) : [];
      return { ...outcome, gap, level: gap <= error, windows };
    });
  return {
    ...outlook,
    plans,
    driven: true,
    compounds: outlook.compounds.map((one) => ({ ...one, gap: gapOn(one.compound, ranked) })),
    limitations: stuck > 0
      ? note(`The computer driver could not finish ${stuck} of the plans, which are left out.`)
      : limitations,
  };
}

/** The best plans, ranked by driving each of the leading ones in the full simulation. */
export function drivenOutlook(builder: ModelBuilder, outlook = outlookOf(builder)): Outlook {
  if (!canBeDriven(builder.factors)) return outlook;
  const drives = outlook.contenders.map(({ plan }) => drivePlan(builder.setup, plan));
  return rankDrives(builder, outlook, drives);
}
