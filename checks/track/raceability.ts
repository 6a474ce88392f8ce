// Whether a race on the track can start, get round and finish.
import { checkElements } from "../../formats/track/race-layout.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import type { Course } from "../../sim/track/course.ts";
import { hasErrors } from "../finding.ts";
import { areLinksInStep } from "./check-writing.ts";
import {
  type BlockedRoad,
  blockedRoads,
  blockFinding,
  graphFindings,
  offRoadFinding,
} from "./driveline.ts";
import { type GridSlot, stackedFindings, startFindings } from "./grid.ts";
import { jumpFindings } from "./jumps.ts";
import { lapFinding, type LapVerdict, lapVerdicts } from "./lap-counting.ts";
import type { CheckedRace } from "./race.ts";
import type { Source, TrackFinding } from "./source.ts";
import { scenePlaces } from "./track-problems.ts";
import { stuckFinding } from "./trial-drive.ts";

interface Survey {
  ofGraph: TrackFinding[];
  offRoad?: TrackFinding;
  blocks: BlockedRoad[];
  laps: LapVerdict[];
  ofDriving?: TrackFinding[];
  ofJumps?: { classes: string; findings: TrackFinding[] };
}

/** An edit to an item leaves the courses as they are, and so needs none of this again. */
const surveys = new WeakMap<readonly Course[], Survey>();

function survey(courses: readonly Course[]): Survey {
  const [forward] = courses;
  const { track, driveline } = forward;
  if (!track.info.isRaceTrack || !track.quadGraph) return { ofGraph: [], blocks: [], laps: [] };
  const ofGraph = [...graphFindings(track, track.quadGraph)];
  const hasGround = track.instances[0]?.kind === "main";
  const offRoad = driveline && hasGround ? offRoadFinding(forward, driveline) : undefined;
  if (!driveline || offRoad) return { ofGraph, offRoad, blocks: [], laps: [] };
  // A direction in which the game cannot load the graph has no laps to speak of.
  const raced = ofGraph.some(({ severity }) => severity === "error") ? [forward] : courses;
  const blocks = track.groundIsComplete ? blockedRoads(raced) : [];
  return { ofGraph, blocks, laps: lapVerdicts(raced) };
}

export function* raceFindings(
  courses: readonly Course[],
  slots: readonly GridSlot[],
  scene: Source,
  race: CheckedRace,
): Generator<TrackFinding> {
  if (!surveys.has(courses)) surveys.set(courses, survey(courses));
  const known = surveys.get(courses)!;
  const { ofGraph, offRoad, blocks, laps } = known;
  const { track } = courses[0];
  const isNumbered = areLinksInStep(checkElements(scene.root));
  const findings = [
    ...ofGraph,
    ...offRoad ? [offRoad] : track.groundIsComplete ? startFindings(slots, scene) : [],
    ...stackedFindings(slots, scene),
    ...blocks.map((block) => blockFinding(track, block, scenePlaces(track, scene))),
    ...isNumbered ? laps.map((verdict) => lapFinding(scene, verdict)) : [],
  ];
  yield* findings;
  // Any of those errors would stop the driver too, and be blamed on something else.
  const isDrivable = track.info.isRaceTrack && track.groundIsComplete && isNumbered &&
    courses.every(({ driveline }) => driveline) && !hasErrors(findings);
  if (!isDrivable) return;
  yield* known.ofDriving ??= [stuckFinding(courses) ?? []].flat();
  if (known.ofDriving.length === 0) yield* jumpsFor(known, courses, race);
}

/** They are tried again only when the karts have changed. */
function jumpsFor(known: Survey, courses: readonly Course[], race: CheckedRace): TrackFinding[] {
  const { tuning, settings: { difficulty } } = race;
  const classes = JSON.stringify(
    [...tuning.classes.keys()].map((kartClass) => [
      kartClass,
      kartStats(tuning, { difficulty, kartClass }),
    ]),
  );
  if (known.ofJumps?.classes !== classes) {
    const findings = courses.flatMap((course) => [...jumpFindings(course, tuning, difficulty)]);
    known.ofJumps = { classes, findings };
  }
  return known.ofJumps.findings;
}
