// What would keep a kart from driving through a lane at speed.
import type { Finding, Rule } from "../checks/finding.ts";
import { harmOf } from "../checks/track/moving.ts";
import { headingOf, wrapAngle } from "../lib/maths.ts";
import type { Problem } from "../lib/problem.ts";
import { distance, type Vec3 } from "../lib/vec3.ts";
import { firstCrossing } from "../sim/track/movers.ts";
import { type Lane, type Section, STRIPS } from "./description.ts";
import { groundBelow, KART_HEIGHTS, obstacleBetween } from "./ground.ts";
import { LANE_FILE } from "./names.ts";
import type { Road } from "./road.ts";
import { type Cut, SHOULDER } from "./sections.ts";
import { pointFromEdge, pointOn, widthOf } from "./surface.ts";

const LANE_RULES = {
  "lane-blocked": { severity: "error", finds: "A wall or a steep bank stands in the lane." },
  "lane-on-road": { severity: "error", finds: "The lane runs onto the road before its end." },
  "lane-step": { severity: "error", finds: "There is a step or a hole between road and lane." },
  "lane-steep": { severity: "error", finds: "The ground is too steep for a lane." },
  "lane-no-room": {
    severity: "error",
    finds: "The lane is too short or too near the road for its boxes.",
  },
  "lane-at-cannon": { severity: "error", finds: "The lane passes a cannon." },
  "lane-crossed": { severity: "warning", finds: "The lane is in the path of a moving object." },
  "lane-bump": { severity: "warning", finds: "A bump in the lane would throw a kart at speed." },
  "lane-tight": { severity: "warning", finds: "The lane bends too tightly to be taken at speed." },
  "lane-unreadable": {
    severity: "warning",
    finds: "The game does not mind, but Pitwall cannot check, edit or restore the lane.",
  },
} as const satisfies Record<string, Omit<Rule, "game">>;

/** The least that a wall may leave of the lane. */
const PASSAGE = 2.4;
/** Rise over run. Wheels lose their grip at 0.62. */
const STEEPEST = { along: 0.36, across: 0.45 };
/** The change of slope within two metres. */
const SHARPEST_CREST = 0.2;
const TIGHTEST_RADIUS = 9;
/** A shoulder is a ramp, which makes this much no step. */
const HIGHEST_JOIN = 0.16;

export function laneFinding(rule: keyof typeof LANE_RULES, position?: Vec3): Finding {
  const { severity, finds: message } = LANE_RULES[rule];
  return { rule, severity, file: LANE_FILE, line: 1, message, position };
}

export function unreadableLane({ line = 1, message }: Problem): Finding {
  const finding = laneFinding("lane-unreadable");
  return { ...finding, line, message: `${message} ${finding.message}` };
}

/** For each rule, the first place that breaks it. */
export function surfaceFindings(road: Road, lane: Lane, cuts: readonly Cut[]): Finding[] {
  const { sections } = lane;
  const middles = sections.map((section) => pointOn(section, 0.5));
  const tests: [keyof typeof LANE_RULES, (section: Section, row: number) => boolean][] = [
    [
      "lane-blocked",
      (section, row) =>
        widthOf(section) < Math.min(cuts[row].wanted - 0.6, PASSAGE) ||
        isObstructed(road, section, sections[row + 1]),
    ],
    ["lane-on-road", (_, row) => cuts[row].wanted < 1 && isInBody(cuts, row)],
    ["lane-step", (section) => section.roadGap === 0 && hasStep(road, section)],
    ["lane-steep", (section, row) => isSteep(section, sections[row + 1])],
    ["lane-bump", (section, row) => widthOf(section) > PASSAGE && isCrest(sections, row)],
    ["lane-tight", (_, row) => isTight(cuts, row)],
  ];
  return [
    ...tests.flatMap(([rule, breaks]) => {
      const row = sections.findIndex(breaks);
      return row < 0 ? [] : laneFinding(rule, middles[row]);
    }),
    ...cannonFindings(road, middles),
    ...crossingFindings(road, sections),
  ];
}

function isInBody(cuts: readonly Cut[], row: number): boolean {
  const isWide = ({ wanted }: Cut): boolean => wanted > PASSAGE;
  return cuts.slice(0, row).some(isWide) && cuts.slice(row).some(isWide);
}

/** Posts and trunks can stand between two sections. */
function isObstructed({ course }: Road, section: Section, next?: Section): boolean {
  if (!next) return false;
  for (let step = 0.5; step < 2 * STRIPS; step++) {
    const [from, to] = [section, next].map((one) => pointOn(one, step / (2 * STRIPS)));
    if (KART_HEIGHTS.some((height) => obstacleBetween(course, from, to, height))) return true;
  }
  return false;
}

function hasStep({ course }: Road, section: Section): boolean {
  const [rim, onRoad] = [0, -SHOULDER].map((metres) => pointFromEdge(section, 0, metres));
  const ground = groundBelow(course, onRoad, KART_HEIGHTS[0], 2 * HIGHEST_JOIN);
  if (!ground || ground.surface.reset) return true;
  const [east, up, north] = ground.normal;
  const banking = ((onRoad[0] - rim[0]) * east + (onRoad[2] - rim[2]) * north) / up;
  const step = rim[1] - ground.position[1];
  return Math.min(Math.abs(step), Math.abs(step - banking)) > HIGHEST_JOIN ||
    obstacleBetween(course, onRoad, rim, KART_HEIGHTS[0]) !== null;
}

function slopeBetween(from: Vec3, to: Vec3): number {
  return (to[1] - from[1]) / (distance([from[0], to[1], from[2]], to) || 1);
}

function isSteep(section: Section, next?: Section): boolean {
  if (!next || widthOf(section) < 1) return false;
  return Math.abs(slopeBetween(pointOn(section, 0), pointOn(section, 1))) > STEEPEST.across ||
    [0.1, 0.5, 0.9].some((share) =>
      Math.abs(slopeBetween(pointOn(section, share), pointOn(next, share))) > STEEPEST.along
    );
}

function isCrest(sections: readonly Section[], row: number): boolean {
  const three = [sections[row - 2], sections[row], sections[row + 2]];
  return three.every(Boolean) && [0.25, 0.75].some((share) => {
    const [before, here, after] = three.map((section) => pointOn(section, share));
    return slopeBetween(before, here) - slopeBetween(here, after) > SHARPEST_CREST;
  });
}

function isTight(cuts: readonly Cut[], row: number): boolean {
  const stretch = 4;
  const [from, to] = [cuts[row], cuts[row + stretch] ?? cuts[row]]
    .map(({ out }) => headingOf(out[0], out[2]));
  return Math.abs(wrapAngle(to - from)) > stretch / TIGHTEST_RADIUS;
}

function crossingFindings({ course }: Road, sections: readonly Section[]): Finding[] {
  const places = sections.flatMap((section) => [0.15, 0.5, 0.85].map((at) => pointOn(section, at)));
  const crossing = firstCrossing(course.track, places);
  if (!crossing) return [];
  const finding = laneFinding("lane-crossed", crossing.position);
  return [{ ...finding, message: `${finding.message} ${harmOf(crossing.instance)}` }];
}

/** Its line cannot be widened without moving where karts land. */
function cannonFindings(road: Road, middles: readonly Vec3[]): Finding[] {
  const [first, last] = [middles[0], middles.at(-1)!].map((point) => road.nearest(point));
  return road.course.checks.flatMap(({ wall, flight }) => {
    if (!wall || !flight) return [];
    const ends = [wall.p1, flight.targetP1].filter((end) =>
      road.stepsBetween(first, road.nearest(end)) <= road.stepsBetween(first, last)
    );
    return ends.slice(0, 1).map((end) => laneFinding("lane-at-cannon", end));
  });
}
