// Proposes lanes, and keeps only those that the computer driver has driven through.
import { existsInRaces } from "../formats/track/items.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
import type { OnProgress } from "../sim/on-progress.ts";
import { NO_ROUTE } from "../sim/pits/planner.ts";
import { buildCourse } from "../sim/track/course.ts";
import { type Candidate, candidatesFor } from "./candidates.ts";
import type { LanePlan } from "./description.ts";
import { fitLane } from "./fit.ts";
import { newPlan } from "./plan.ts";
import { type Road, roadOf } from "./road.ts";
import { type LaneSite, proofOptions, type Trial, tryLane } from "./trial.ts";

/** A fit takes a hundredth of the time of a trial. Together they keep within about 8 s. */
const MOST = { fits: 250, trials: 5 };
/** Stations by which a new try must differ from one that failed. */
const APART = { fit: 3, trial: 12 };

const FAILURES = {
  noGround: "The track's ground is not all known, as a model or the game's data is missing.",
  noRoom: "Nowhere is there a strip 3 m wide and 50 m long beside the road: walls, steep banks " +
    "or other parts of the road are in the way.",
  tried: "No place that was tried will do. For the last one:",
};

export interface LaneSuggestions {
  /** Best first. Each has passed. */
  lanes: Trial[];
  /** Why there are none, as a sentence. */
  reason: string | null;
}

interface SuggestOptions {
  most?: number;
  /** In place of what a new lane starts with. */
  choices?: Partial<Pick<LanePlan, "wall" | "boxes">>;
  onProgress?: OnProgress;
}

export function suggestLanes(site: LaneSite, options: SuggestOptions = {}): LaneSuggestions {
  const { most = 3, choices, onProgress } = options;
  const course = buildCourse(site.track);
  const road = roadOf(course);
  if (!road) return { lanes: [], reason: NO_ROUTE["no-driveline"] };
  if (site.track.instances[0]?.kind !== "main") return { lanes: [], reason: FAILURES.noGround };
  const { tuning } = proofOptions(site);
  const plan = { ...newPlan(course, tuning, []), ...choices };
  const items = readTrackItems(site.track, site.overlay).filter(existsInRaces)
    .map((item) => course.dropItem(item).position);
  let candidates = candidatesFor(road, plan, items, tuning);
  const lanes: Trial[] = [];
  let reason = FAILURES.noRoom;
  let failures = 0;
  for (let fits = 0; fits < MOST.fits && failures < MOST.trials && lanes.length < most; fits++) {
    const [best] = candidates;
    if (!best) break;
    onProgress?.((lanes.length + fits / MOST.fits) / most);
    const fit = fitLane(course, { ...plan, handles: best.handles, width: best.width });
    if (typeof fit === "string" || fit.findings.length > 0) {
      reason = `${FAILURES.tried} ${typeof fit === "string" ? fit : fit.findings[0].message}`;
      candidates = candidates.filter((other) =>
        other.side !== best.side || other.width !== best.width || other.length !== best.length ||
        stationsApart(road, other, best) > APART.fit
      );
      continue;
    }
    const trial = tryLane(site, fit.lane);
    if (trial.failure) [reason, failures] = [`${FAILURES.tried} ${trial.failure}`, failures + 1];
    else lanes.push(trial);
    candidates = candidates.filter((other) =>
      trial.failure
        ? other.side !== best.side || stationsApart(road, other, best) > APART.trial
        : stationsApart(road, other, best) > best.length
    );
  }
  return { lanes, reason: lanes.length > 0 ? null : reason };
}

function stationsApart(road: Road, a: Candidate, b: Candidate): number {
  const [one, other] = [a, b].map(({ first, length }) => road.at(first.index + (length >> 1)));
  return Math.min(road.stepsBetween(one, other), road.stepsBetween(other, one));
}
