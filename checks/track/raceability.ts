// Whether a race on the track can start, get round and finish.
import { checkElements } from "../../formats/track/race-layout.ts";
import type { Course } from "../../sim/track/course.ts";
import { isKnownCheck } from "./check-writing.ts";
import {
  type BlockedRoad,
  blockedRoads,
  blockFinding,
  graphFindings,
  offRoadFinding,
} from "./driveline.ts";
import { type GridSlot, stackedFindings, startFindings } from "./grid.ts";
import { lapFinding, type LapVerdict, lapVerdicts } from "./lap-counting.ts";
import type { Source, TrackFinding } from "./source.ts";
import { scenePlaces } from "./track-problems.ts";

interface Survey {
  ofGraph: TrackFinding[];
  offRoad?: TrackFinding;
  blocks: BlockedRoad[];
  laps: LapVerdict[];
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
): Generator<TrackFinding> {
  if (!surveys.has(courses)) surveys.set(courses, survey(courses));
  const { ofGraph, offRoad, blocks, laps } = surveys.get(courses)!;
  const { track } = courses[0];
  yield* ofGraph;
  if (offRoad) yield offRoad;
  else if (track.groundIsComplete) yield* startFindings(slots, scene);
  yield* stackedFindings(slots, scene);
  yield* blocks.map((block) => blockFinding(track, block, scenePlaces(track, scene)));
  // With an unknown element among them, the game numbers the checks otherwise than we do.
  if (!checkElements(scene.root).every(isKnownCheck)) return;
  yield* laps.map((verdict) => lapFinding(scene, verdict));
}
