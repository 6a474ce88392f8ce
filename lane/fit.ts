// From a few handles to a lane on the ground.
import type { Finding } from "../checks/finding.ts";
import { FUEL_COMPOUND } from "../formats/track/items.ts";
import { headingOf, sum, sumOf } from "../lib/maths.ts";
import { along, distance, mix, type Vec3 } from "../lib/vec3.ts";
import { NO_ROUTE } from "../sim/pits/planner.ts";
import type { Course } from "../sim/track/course.ts";
import {
  type Lane,
  LANE_LIMITS,
  type LanePlan,
  readLane,
  type Section,
  type Sign,
  writeLane,
} from "./description.ts";
import { laneFinding, surfaceFindings } from "./findings.ts";
import { groundBelow, obstacleBetween, walkOut } from "./ground.ts";
import { resample, type Road, roadOf, type Side, type Station } from "./road.ts";
import { cutsAlong, sectionsOf } from "./sections.ts";
import { BOX, pointFromEdge, pointOn, SIGN_BOARD, widthOf } from "./surface.ts";

/** Between boxes: room to turn in for one past the other, and the least that will do. */
export const BOX_GAPS = { wanted: 7, least: 5 };
/** From an item to the road's quads. Any nearer, and racers would pit by accident. */
const ROAD_CLEARANCE = 1.3;
const SHORTEST = 8;
/** Metres before the entry and beside the road, best first. */
const SIGN_PLACES = { before: [14, 10, 18, 6, 2], beside: [3, 2, 1.2] };

export interface Fit {
  lane: Lane;
  findings: Finding[];
}

/** `course` is the track without a lane, forwards. A sentence says why there can be no such lane. */
export function fitLane(course: Course, wanted: LanePlan): Fit | string {
  const road = roadOf(course);
  if (!road) return NO_ROUTE["no-driveline"];
  const { plan, side } = joinedToRoad(road, wanted);
  const { handles, width } = plan;
  if (sum(handles.slice(1).map((next, at) => distance(handles[at], next))) > LANE_LIMITS.longest) {
    return `A lane can be at most ${LANE_LIMITS.longest} m long.`;
  }
  // The ends lie wholly on the road, so that the lane grows out of its edge.
  const corners = handles.map((handle, at) =>
    at % (handles.length - 1)
      ? handle
      : along(handle, road.edgeBeside(handle, side).out, -width / 2)
  );
  const line = resample(roundedOff(corners), 1).map(({ point }) => point);
  const cuts = cutsAlong(road, line, side, width);
  if (cuts.length < SHORTEST) return "The lane has to leave the road. Move a handle further out.";
  const sections = sectionsOf(course, cuts);
  const { boxSections, fits } = placeBoxes(sections, plan);
  const signs = (course.track.info.allowsReverse ? [false, true] : [false])
    .map((reverse) => placeSign(road, sections, side, reverse));
  // Through its text, so that what is made now is what will be made after reopening.
  const lane = readLane(writeLane({ version: 1, plan, side, boxSections, signs, sections }));
  const cramped = fits ? [] : [laneFinding("lane-no-room", pointOn(sections[boxSections[0]], 1))];
  return { lane, findings: [...surfaceFindings(road, lane, cuts), ...cramped] };
}

/** In racing order, with the first and last handle moved to the road's edge. */
function joinedToRoad(road: Road, plan: LanePlan): { plan: LanePlan; side: Side } {
  const [first, last] = [plan.handles[0], plan.handles.at(-1)!].map((end) => road.nearest(end));
  const isBackwards = road.stepsBetween(first, last) > road.stations.length / 2;
  const ordered = isBackwards ? plan.handles.toReversed() : plan.handles;
  const side = sumOf(ordered.slice(1, -1), (handle) => road.sideOf(handle)) < 0 ? -1 : 1;
  const handles = ordered.map((handle, at) =>
    at % (ordered.length - 1) ? handle : road.edgeBeside(handle, side).edge
  );
  return { plan: { ...plan, handles }, side };
}

/** Chaikin's corner cutting, which never swings wider than the corners. */
function roundedOff(corners: readonly Vec3[], rounds = 4): readonly Vec3[] {
  if (rounds === 0) return corners;
  const cut = corners.slice(1)
    .flatMap((corner, at) => [mix(corners[at], corner, 0.25), mix(corners[at], corner, 0.75)]);
  return roundedOff([corners[0], ...cut.slice(1, -1), corners.at(-1)!], rounds - 1);
}

/** Where the lane is widest and furthest from the road, closing up where it is short. */
function placeBoxes(
  sections: readonly Section[],
  { boxes, pumpGap, width }: LanePlan,
): { boxSections: number[]; fits: boolean } {
  const half = Math.floor(BOX.length / 2);
  const rooms = sections.map((section) => {
    const across = widthOf(section);
    const isClear = across + section.roadGap >= BOX.fromEdge + ROAD_CLEARANCE;
    return isClear && across > BOX.fromEdge + BOX.width / 2 ? Math.min(across, width) : 0;
  });
  const roomAround = (row: number): number =>
    row < half || row + half >= rooms.length
      ? 0
      : Math.min(...rooms.slice(row - half, row + half + 1));
  const { wanted, least } = BOX_GAPS;
  const layouts = [[wanted, Math.max(wanted, Math.ceil(pumpGap))], [wanted, wanted], [least, least]]
    .map(([gap, beforePump]) => {
      const isPump = (at: number): boolean => boxes[at].compound === FUEL_COMPOUND;
      const gaps = boxes.map((_, at) => at && (isPump(at) === isPump(at - 1) ? gap : beforePump));
      const offsets = gaps.map((_, at) => sum(gaps.slice(0, at + 1)));
      const middle = (sections.length - 1 - offsets.at(-1)!) / 2;
      return sections.map((_, first) => {
        const rows = offsets.map((offset) => first + offset);
        const room = Math.min(...rows.map(roomAround));
        return { rows, room, worth: room && room - Math.abs(first - middle) / sections.length };
      }).reduce((best, other) => other.worth > best.worth ? other : best);
    });
  const most = Math.max(...layouts.map(({ room }) => room));
  const evenly = boxes.map((_, at) => Math.floor(sections.length * (at + 1) / (boxes.length + 1)));
  const { rows } = layouts.find(({ room }) => room >= 0.8 * most)!;
  return { boxSections: most > 0 ? rows : evenly, fits: most > 0 };
}

/** On free ground where a driver sees it coming, or else at the very tip of the lane. */
function placeSign(road: Road, sections: readonly Section[], side: Side, reverse: boolean): Sign {
  const { course } = road;
  const onwards = reverse ? -1 : 1;
  const tip = sections.at(reverse ? -1 : 0)!;
  const entry = road.nearest(pointOn(tip, 0));
  const stationBefore = (metres: number): Station =>
    road.at(entry.index - onwards * Math.round(metres / road.spacing));
  const signAt = (foot: Vec3, [x, , z]: Vec3): Sign => (
    { foot, heading: headingOf(onwards * x, onwards * z), reverse }
  );
  for (const beside of SIGN_PLACES.beside) {
    for (const before of SIGN_PLACES.before) {
      const station = stationBefore(before);
      const { edge, out, nextRoad } = road.edgeBeside(station.centre, side, station);
      const reach = beside + SIGN_BOARD.width / 2;
      if (nextRoad < reach || walkOut(course, edge, out, reach).room < reach) continue;
      const foot = groundBelow(course, along(edge, out, beside), 1, 1)?.position;
      const eye = stationBefore(before + 15).centre;
      if (foot && !obstacleBetween(course, eye, foot, SIGN_BOARD.bottom + SIGN_BOARD.height / 2)) {
        return signAt(foot, station.forward);
      }
    }
  }
  const wide = (reverse ? sections.toReversed() : sections)
    .find((section) => widthOf(section) > SIGN_BOARD.width) ?? tip;
  return signAt(pointFromEdge(wide, 1, 0.2), entry.forward);
}
