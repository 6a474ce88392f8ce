// The quads and their graph: what the game makes of them, and whether they lie on an open road.
import { intOf } from "../../formats/track/attributes.ts";
import { otherText } from "../../formats/track/load-track.ts";
import type { Edge, QuadGraph, Track } from "../../formats/track/track.ts";
import { scanXml } from "../../formats/xml/scan.ts";
import type { XmlElement } from "../../formats/xml/tree.ts";
import { median } from "../../lib/maths.ts";
import { lineFinder } from "../../lib/text.ts";
import { along, midpoint, UP, type Vec3 } from "../../lib/vec3.ts";
import { listInWords } from "../../lib/words.ts";
import type { Course } from "../../sim/track/course.ts";
import type { DriveNode } from "../../sim/track/drive-node.ts";
import { addedEdges, type Driveline, strayLoop } from "../../sim/track/driveline.ts";
import { type RoadBlock, roadBlocks } from "../../sim/track/road-blocks.ts";
import { isComputersWay, isOnRoad } from "../../sim/track/routes.ts";
import { directionName } from "./grid.ts";
import { joiningFix, loopFix, raisingFix } from "./other-files.ts";
import { metres, type TrackFinding, trackFinding } from "./source.ts";

const EDGES_NAMED = 4;
const DRAWN_HEIGHT = 1;
/** Debian's tracks have road at 95% of their quads or more. */
const LEAST_ON_ROAD = 0.5;
/** The road is looked for at this many quads, this far up and down, through this many layers. */
const SEARCH = { quads: 100, reach: 100, layers: 12 };

/** A file and the line of the first element in it that `isMeant`. */
function placeIn(
  track: Track,
  file: string,
  isMeant: (element: XmlElement) => boolean,
): { file: string; line: number } {
  const text = otherText(track, file);
  const element = scanXml(text, file).root?.children.find(isMeant);
  return { file, line: element ? lineFinder(text)(element.start) : 1 };
}

export function placeOfQuad(track: Track, quad: number): { file: string; line: number } {
  let number = 0;
  return placeIn(track, track.info.quadsFile, ({ name }) => name === "quad" && number++ === quad);
}

/** Where the graph names one of `quads`, or else its first edge. */
function placeInGraph(track: Track, quads: readonly number[]): { file: string; line: number } {
  const wanted = new Set<number | undefined>(quads);
  const isEdge = ({ name }: XmlElement): boolean => name.startsWith("edge");
  const places = [
    (element: XmlElement) => ["from", "to"].some((end) => wanted.has(intOf(element, end))),
    isEdge,
  ].map((isMeant) => placeIn(track, track.info.graphFile, isMeant));
  return places.find(({ line }) => line > 1) ?? places[1];
}

function centreOf({ quads }: QuadGraph, quad: number): Vec3 {
  const [p0, , p2] = quads[quad].corners;
  return along(midpoint(p0, p2), UP, DRAWN_HEIGHT);
}

/** "3, 4, 5, 6 and 20 more" */
function someOf(things: readonly string[]): string {
  const more = things.length - EDGES_NAMED;
  return listInWords(more > 1 ? [...things.slice(0, EDGES_NAMED), `${more} more`] : things);
}

function drawing(graph: QuadGraph, edges: readonly Edge[]): Partial<TrackFinding> {
  const outlines = edges.map((edge) => edge.map((quad) => centreOf(graph, quad)));
  return { position: outlines[0][0], outlines };
}

export function* graphFindings(track: Track, graph: QuadGraph): Generator<TrackFinding> {
  const { graphFile, allowsReverse } = track.info;
  if (track.problems.some(({ kind }) => kind === "no-graph")) {
    const message = "The track allows reverse, in which the game crashes without this file.";
    const details = { file: graphFile, fix: loopFix(graph) };
    if (allowsReverse) yield trackFinding("graph-no-way-in", message, details);
    return;
  }
  const added = addedEdges(graph, false);
  const unreached = allowsReverse ? addedEdges(graph, true) : [];
  const fix = added.length + unreached.length > 0 ? joiningFix(track, graph) : undefined;
  if (added.length > 0) {
    const named = someOf(added.map(([from, to]) => `${from} to ${to}`));
    const message =
      `The graph leads nowhere from some quads, so the game adds edges of its own: ${named}.`;
    const place = placeInGraph(track, added.map(([from]) => from));
    yield trackFinding("graph-edges-added", message, { ...place, ...drawing(graph, added), fix });
  }
  if (unreached.length > 0) {
    const quads = unreached.map(([quad]) => quad);
    const message = `No edge of the graph leads to quad ${
      someOf(quads.map(String))
    }, so the game crashes on loading the track in reverse.`;
    const place = placeInGraph(track, quads);
    yield trackFinding("graph-no-way-in", message, { ...place, ...drawing(graph, unreached), fix });
  }
  const loop = [false, ...allowsReverse && unreached.length === 0 ? [true] : []]
    .map((reverse) => strayLoop(graph, reverse).map(({ index }) => index))
    .find((quads) => quads.length > 0);
  if (!loop) return;
  const message = `The graph has a loop that avoids the start line, through quad ${
    someOf(loop.map(String))
  }, so the game exits on loading the track.`;
  const outline = [...loop, loop[0]].map((quad) => centreOf(graph, quad));
  yield trackFinding("track-no-driveline", message, {
    ...placeInGraph(track, loop),
    position: outline[0],
    outlines: [outline],
  });
}

/** How far over a quad each layer of ground is. */
function groundHeights(course: Course, { centre }: DriveNode): number[] {
  const heights: number[] = [];
  for (const sign of [1, -1]) {
    for (let layer = 0, passed = 0; layer < SEARCH.layers; layer++) {
      const from = along(centre, UP, sign * passed);
      const hit = course.castRay(from, [0, sign, 0], { reach: SEARCH.reach - passed });
      if (!hit) break;
      passed += hit.distance + 0.1;
      if (!hit.surface.reset) heights.push(hit.position[1] - centre[1]);
    }
  }
  return heights;
}

/** The height over the quads at which most of them have ground, as only their own road follows them. */
function roadOffset(course: Course, nodes: readonly DriveNode[]): number | undefined {
  const layers = nodes.map((node) => groundHeights(course, node));
  const near = (offset: number): number[] =>
    layers.flatMap((heights) => heights.find((height) => Math.abs(height - offset) < 0.5) ?? []);
  const [best = []] = layers.flat().map(near).sort((a, b) => b.length - a.length);
  return best.length > LEAST_ON_ROAD * nodes.length ? median(best) : undefined;
}

/** Where there is one, the grid and the laps would fail for this cause alone. */
export function offRoadFinding(course: Course, { mainLoop }: Driveline): TrackFinding | undefined {
  const stride = Math.ceil(mainLoop.length / SEARCH.quads);
  const nodes = mainLoop.filter((_, at) => at % stride === 0);
  if (nodes.filter((node) => isOnRoad(course, node)).length > LEAST_ON_ROAD * nodes.length) return;
  const { track } = course;
  const offset = roadOffset(course, nodes);
  // Without all the models, the road itself may be what is missing.
  if (offset === undefined && !track.groundIsComplete) return;
  const where = offset === undefined
    ? "Most quads have no road at their height"
    : `The quads are ${metres(Math.abs(offset))} ${offset > 0 ? "below" : "above"} the road`;
  const message = `${where}, so karts are off the driveline, and cannot start or count laps.`;
  return trackFinding("quads-off-road", message, {
    ...placeOfQuad(track, 0),
    position: mainLoop[0].entry,
    outlines: [[...mainLoop, mainLoop[0]].map(({ entry }) => entry)],
    fix: offset === undefined ? undefined : raisingFix(track, offset),
  });
}

export interface BlockedRoad extends RoadBlock {
  /** The only direction that it blocks, if the track has two. */
  only?: Course;
}

/** Each obstacle once, though it blocks both directions. */
export function blockedRoads(courses: readonly Course[]): BlockedRoad[] {
  const all = courses.flatMap((course) =>
    roadBlocks(course, course.driveline!).map((block) => ({ ...block, course }))
  );
  const same = Map.groupBy(all, ({ hit: { instance } }) => instance.line);
  return [...same.values()].map(([block, ...others]) => {
    const isOneWay = courses.length > 1 && others.every(({ course }) => course === block.course);
    return { ...block, only: isOneWay ? block.course : undefined };
  });
}

/** `place` turns a line of the scene as it was loaded into where that is now. */
export function blockFinding(
  track: Track,
  { from, to, hit: { instance, position }, only }: BlockedRoad,
  place: (line: number) => Pick<TrackFinding, "file" | "line" | "origin">,
): TrackFinding {
  const when = only ? ` ${directionName(only)}` : "";
  const quads = `from quad ${from.index} to quad ${to.index}${when}`;
  const isMain = instance.kind === "main";
  const name = instance.id.split("::")[0] || instance.levels[0].model.location.path;
  const message = isMain
    ? `The driveline ${quads} runs into a wall of the main model, so karts cannot follow it.`
    : `“${name}” stands across the whole road ${quads}, so karts get stuck.`;
  const isTaken = isComputersWay(from, to) && !from.aiIgnore || from.onMainLoop && to.onMainLoop;
  return trackFinding(isTaken && !isMain ? "road-blocked" : "way-blocked", message, {
    ...isMain ? placeInGraph(track, [from.index, to.index]) : place(instance.line),
    position,
    outlines: [from, to].map(({ corners }) => [...corners, corners[0]]),
  });
}
