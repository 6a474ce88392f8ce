import { compoundLabel, compoundWithId } from "../formats/tuning/compounds.ts";
import { type Kart, lapsDriven } from "../sim/kart/kart.ts";
import { type Plan, QUARTERS, type Stop } from "../sim/strategy/plan.ts";

/** As a share of the lap. */
const NEAR_LINE = 0.2;

interface PitBoard {
  text: string;
  /** The stop is due on this lap, or overdue. */
  now: boolean;
}

/** The first stop of a plan that has not been made. One made on another lap counts all the same. */
function nextStop({ stops }: Plan, { log }: Kart): Stop | undefined {
  let changes = log.stops.filter(({ kind }) => kind === "tyres").length;
  let fills = log.stops.filter(({ kind }) => kind === "fuel").length;
  return stops.find(({ compound, refuelQuarters }) =>
    (compound !== undefined && changes-- <= 0) || (!!refuelQuarters && fills-- <= 0)
  );
}

/** Pits at the line, on either side of it, are called on the way there. */
function callFrom({ lap, at }: Stop): number {
  const nearLine = at !== undefined && Math.abs(at - Math.round(at)) < NEAR_LINE;
  return nearLine ? Math.round(at) - 1 + NEAR_LINE : lap - 1;
}

/** What the pit wall tells the driver of a plan. */
export function pitBoard(plan: Plan, kart: Kart): PitBoard {
  const stop = nextStop(plan, kart);
  if (!stop) return { text: "No more stops", now: false };
  const { lap, compound, refuelQuarters } = stop;
  const wanted = [
    compound && compoundLabel(compoundWithId(kart.stats.compounds, compound)),
    refuelQuarters && `${100 * refuelQuarters / QUARTERS}% fuel`,
  ].filter(Boolean).join(" and ");
  const now = Math.max(0, lapsDriven(kart)) >= callFrom(stop);
  return { text: `${now ? "Pit this lap" : `Pit on lap ${lap}`}: ${wanted}`, now };
}
