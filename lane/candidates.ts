// Stretches beside the road where a lane might fit, judged roughly and quickly.
import { clamp, headingOf, wrapAngle } from "../lib/maths.ts";
import { along, distance, midpoint, subtract, type Vec3 } from "../lib/vec3.ts";
import { Clutter } from "./clutter.ts";
import { BOX_GAPS } from "./fit.ts";
import { WALK_STEP, walkOut } from "./ground.ts";
import type { LanePlan } from "./description.ts";
import type { Road, Side, Station } from "./road.ts";

/** Metres. A lane of its own behind an island is best, and a mere lay-by the last resort. */
const SHAPES = [
  { width: 6, island: 3, flaw: 0 },
  { width: 5.5, island: 1.6, flaw: 6 },
  { width: 5.5, island: 0, flaw: 12 },
  { width: 4.2, island: 0, flaw: 26 },
  { width: 3, island: 0, flaw: 42 },
];
const WIDEST = 9.5;
/** The length of the way in, and of the way out, by how far out they go. */
const TAPER = { least: 6, perMetreOut: 1.9 };
const BEYOND_BOXES = 4;
const HANDLE_SPACING = 16;
/** Between the lane and another part of the road. */
const ROAD_GAP = 2;
/** Per metre across, averaged along the lane, unless they say otherwise. */
const FLAW = {
  bridged: 9,
  clutter: 45,
  boost: 30,
  perSlope: 14,
  /** Times the curvature. Racers cut the inside of a bend, and run wide on the outside. */
  bend: 900,
  pumpTooNear: 14,
  perLapFromFinish: 24,
  /** For each of the track's own items that the lane would pass over. */
  item: 40,
};

export interface Candidate {
  handles: Vec3[];
  width: number;
  side: Side;
  first: Station;
  /** In stations. */
  length: number;
  flaws: number;
}

/** What lies beside one station. */
interface Verge {
  edge: Vec3;
  out: Vec3;
  room: number;
  heights: number[];
  /** Added up from the edge, for each `WALK_STEP`. */
  flaws: number[];
  curvature: number;
}

/** Best first. */
export function candidatesFor(road: Road, plan: LanePlan, items: readonly Vec3[]): Candidate[] {
  const clutter = new Clutter(road);
  const closeRow = BOX_GAPS.wanted * (plan.boxes.length - 1);
  const bodies = [
    { metres: closeRow + Math.ceil(plan.pumpGap) - BOX_GAPS.wanted, flaw: 0 },
    { metres: closeRow, flaw: FLAW.pumpTooNear },
  ];
  return ([-1, 1] as const).flatMap((side) => {
    const verges = road.stations.map((station) => vergeAt(road, station, side, clutter, items));
    return SHAPES.flatMap(({ width, island, flaw }) =>
      bodies.flatMap((body) => {
        const reach = width + island;
        const taper = Math.round((TAPER.least + TAPER.perMetreOut * reach) / road.spacing);
        const length = 2 * taper + Math.round((body.metres + 2 * BEYOND_BOXES) / road.spacing);
        if (length > verges.length / 3) return [];
        return road.stations.filter(({ index }) => index % 2 === 0).flatMap((first) => {
          const vergeOf = (step: number): Verge => verges[(first.index + step) % verges.length];
          const along = flawsAlong(vergeOf, length, taper, reach);
          if (along === Infinity) return [];
          const middle = (first.index + length / 2) / verges.length;
          const fromFinish = Math.abs(middle - Math.round(middle));
          return {
            get handles(): Vec3[] {
              const legs = Math.max(
                1,
                Math.round((length - 2 * taper) * road.spacing / HANDLE_SPACING),
              );
              return handlesAlong(vergeOf, length, taper, legs, island + width / 2);
            },
            width,
            side,
            first,
            length,
            flaws: flaw + body.flaw + along + FLAW.perLapFromFinish * fromFinish,
          };
        });
      })
    );
  }).sort((a, b) => a.flaws - b.flaws);
}

function vergeAt(
  road: Road,
  station: Station,
  side: Side,
  clutter: Clutter,
  items: readonly Vec3[],
): Verge {
  const { edge, out, nextRoad } = road.edgeBeside(station.centre, side, station);
  const { room, heights, grounds } = walkOut(road.course, edge, out, WIDEST);
  const near = items.filter((item) => distance(item, edge) < 2 * WIDEST);
  let total = 0;
  const flaws = grounds.map((ground, step) => {
    const [x, , z] = along(edge, out, (step + 1) * WALK_STEP);
    const point: Vec3 = [x, heights[step + 1], z];
    const isBridged = !ground || ground.surface.reset || !ground.instance.visible;
    return total += WALK_STEP * (
      (isBridged ? FLAW.bridged : 0) + (ground?.surface.zipper ? FLAW.boost : 0) +
      (clutter.isOver(point) ? FLAW.clutter : 0) +
      (near.some((item) => distance(item, point) < 2) ? FLAW.item : 0) +
      FLAW.perSlope * Math.abs(heights[step + 1] - heights[step]) / WALK_STEP
    );
  });
  const [before, after] = [-1, 1].map((step) => road.at(station.index + step).forward)
    .map(([x, , z]) => headingOf(x, z));
  return {
    edge,
    out,
    room: station.node.steep ? 0 : Math.min(room, nextRoad - ROAD_GAP),
    heights,
    flaws: [0, ...flaws],
    curvature: Math.abs(wrapAngle(after - before)) / (2 * road.spacing),
  };
}

/** Infinity where there is no room. */
function flawsAlong(
  vergeOf: (step: number) => Verge,
  length: number,
  taper: number,
  reach: number,
): number {
  let total = 0;
  for (let step = 0; step <= length; step++) {
    const { room, flaws, curvature } = vergeOf(step);
    const needed = reach * clamp(Math.min(step, length - step) / taper, 0, 1);
    if (room < needed - 0.2) return Infinity;
    total += flaws[Math.min(Math.floor(needed / WALK_STEP), flaws.length - 1)] +
      FLAW.bend * curvature;
  }
  return total / length;
}

function handlesAlong(
  vergeOf: (step: number) => Verge,
  length: number,
  taper: number,
  legs: number,
  offset: number,
): Vec3[] {
  const pointAt = (step: number): Vec3 => {
    const { edge, out, heights } = vergeOf(clamp(Math.round(step), 0, length));
    const [x, , z] = along(edge, out, offset);
    return [x, heights[Math.min(Math.round(offset / WALK_STEP), heights.length - 1)], z];
  };
  const stride = (length - 2 * taper) / legs;
  const middles = Array.from({ length: legs + 1 }, (_, leg) => {
    const step = taper + leg * stride;
    // Rounding off cuts the corners of a bend by this much, so they stand that much wider.
    const chord = midpoint(pointAt(step - stride), pointAt(step + stride));
    return along(pointAt(step), subtract(pointAt(step), chord), 0.25);
  });
  return [vergeOf(0).edge, ...middles, vergeOf(length).edge];
}
