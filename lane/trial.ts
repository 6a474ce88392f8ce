// Puts a lane through the checks and the drive-through proof, and times a stop in it.
import type { Finding } from "../checks/finding.ts";
import { checkTrack, type TrackCheck } from "../checks/track/check-track.ts";
import { FUEL_COMPOUND, type TrackItem } from "../formats/track/items.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
import type { Track } from "../formats/track/track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { kartStats } from "../formats/tuning/kart-stats.ts";
import { median } from "../lib/maths.ts";
import { along, UP } from "../lib/vec3.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { driveIn, type PitProof, type ProofOptions } from "../sim/pits/proof.ts";
import { passesProof } from "../sim/pits/verdict.ts";
import { buildCourse, type Course, racedCourses } from "../sim/track/course.ts";
import type { Lane, LanePlan } from "./description.ts";
import { isAdded } from "./marks.ts";
import { LANE_FILE } from "./names.ts";
import { addLane, type TrackTexts } from "./texts.ts";
import { withLane } from "./track.ts";

/** The game's computer karts stop on the road, between 90% and 98% of the way round. */
const COMPUTER_STOPS = [0.9, 0.93, 0.96, 0.05];

/** `track` has no lane, whether or not `texts` have one. */
export interface LaneSite extends Omit<TrackCheck, "scene"> {
  texts: TrackTexts;
}

/** Plain data. */
export interface Trial {
  /** With its times, if it passed. */
  lane: Lane;
  /** What the checks say about it. */
  findings: Finding[];
  /** For each direction and box, up to the first that fails. */
  proofs: PitProof[];
  /** The seconds that a tyre stop loses against staying out, or a fuel stop if it has no changer. */
  stopCost: number;
  /** Why it did not pass, as a sentence. */
  failure: string | null;
}

export function proofOptions({ tuning = builtInTuning(), settings }: LaneSite): ProofOptions {
  return { tuning, difficulty: settings?.difficulty };
}

/** Without its item and its fix, which belong to a text that is not the user's yet. */
export function plainFinding({ rule, severity, file, line, message, position }: Finding): Finding {
  return { rule, severity, file, line, message, position };
}

/** The track as it is with the lane. */
export function laidOut({ track, texts }: LaneSite, lane: Lane): Track {
  return withLane(track, addLane(texts, lane, buildCourse(track)), lane);
}

export function tryLane(site: LaneSite, lane: Lane): Trial {
  const track = laidOut(site, lane);
  const findings = findingsBroughtBy(site, track);
  const trial: Trial = { lane, findings, proofs: [], stopCost: 0, failure: null };
  const serious = findings.find(({ severity }) => severity !== "note");
  if (serious) return { ...trial, failure: serious.message };

  const items = readTrackItems(track, site.overlay);
  const boxes = items.flatMap(({ origin, element }, at) =>
    origin === "scene" && isAdded(element) ? [at] : []
  );
  const options = proofOptions(site);
  const courses = racedCourses(track);
  for (const course of courses) {
    const planner = new PitPlanner(course, items);
    for (const box of boxes) {
      const proof = driveIn(planner, box, options, {});
      trial.proofs.push(proof);
      if (!passesProof(proof, items)) return { ...trial, failure: whyFailed(proof) };
    }
  }
  const times = timesFor(courses[0], items, trial.proofs, options);
  const tyres = trial.proofs.filter(({ outcome }) => outcome === "tyres");
  const stopCost = typical(
    tyres.length > 0 ? tyres : trial.proofs,
    ({ timeLost }) => timeLost ?? 0,
  );
  return { ...trial, stopCost, lane: { ...lane, plan: { ...lane.plan, times } } };
}

/** What the checks say of the lane's items, and the rules that the track did not break before. */
function findingsBroughtBy(site: LaneSite, track: Track): Finding[] {
  const known = new Set(checkTrack(site).findings.map(({ rule }) => rule));
  return checkTrack({ ...site, track }).findings
    .filter(({ item, rule }) =>
      item?.origin === "scene" ? isAdded(item.element) : !item && !known.has(rule)
    )
    .map(plainFinding);
}

/** A failure of the checks is among the trial's own findings. */
export function proofFindings({ failure, proofs }: Trial): Finding[] {
  if (!failure || proofs.length === 0) return [];
  const position = proofs.at(-1)!.path.at(-1);
  return [{
    rule: "lane-proof",
    severity: "error",
    file: LANE_FILE,
    line: 1,
    message: failure,
    position,
  }];
}

function whyFailed({ obstacle, lapKept, fasterThanStayingOut, rescued }: PitProof): string {
  if (obstacle) return `A box was not reached. ${obstacle}`;
  if (rescued) return "The kart needed a rescue in the lane.";
  if (!lapKept) return "A stop in the lane would cost the lap.";
  if (fasterThanStayingOut) return "The lane is a short cut, even with a stop.";
  return "The kart took another pit item on its way, or was not served.";
}

/** Now and then the computer driver takes a far longer way than a player would. 0 for none. */
function typical(proofs: readonly PitProof[], figure: (proof: PitProof) => number): number {
  return proofs.length > 0 ? median(proofs.map(figure)) : 0;
}

/**
 * The game slows a computer kart on the road for `driveThrough` plus the time of each service. The
 * services last as long as a player's, and `driveThrough` makes up what the way through the lane
 * costs on top of the same stop made on the road.
 */
function timesFor(
  course: Course,
  items: readonly TrackItem[],
  proofs: readonly PitProof[],
  options: ProofOptions,
): LanePlan["times"] {
  const isPump = ({ item }: PitProof): boolean => items[item].compound === FUEL_COMPOUND;
  const [pumps, changers] = [proofs.filter(isPump), proofs.filter((proof) => !isPump(proof))];
  const timed = changers.length > 0 ? changers : pumps;
  const onRoad = stopOnRoad(course, items[timed[0].item], options);
  const { pitSpeedLimit, engine } = kartStats(options.tuning, options);
  const lossPerSecond = 1 - pitSpeedLimit / engine.maxSpeed;
  const beyondStop = ({ timeLost, stopSeconds }: PitProof): number =>
    (timeLost ?? stopSeconds) / lossPerSecond - stopSeconds;
  const extra = typical(timed, beyondStop) - (onRoad ? beyondStop(onRoad) : 0);
  // A lane that is quicker than the road takes its gain off each service.
  const service = (seconds: number): number => Math.max(0, seconds + Math.min(0, extra));
  return {
    driveThrough: Math.max(0, extra),
    tyreChange: service(typical(changers, ({ stopSeconds }) => stopSeconds)),
    refuel: service(typical(pumps, ({ item }) => items[item].stopTime)),
  };
}

function stopOnRoad(course: Course, item: TrackItem, options: ProofOptions): PitProof | null {
  const { points } = new PitPlanner(course, []).lap!;
  for (const share of COMPUTER_STOPS) {
    const position = along(points[Math.floor(share * points.length)].position.toVec3(), UP, 0.3);
    const proof = driveIn(new PitPlanner(course, [{ ...item, position }]), 0, options, {});
    if (proof.reached && !proof.rescued && proof.wallHits === 0 && proof.timeLost) return proof;
  }
  return null;
}
