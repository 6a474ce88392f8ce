// Stretches beside the road where a lane might fit, judged roughly and quickly.
import type { Tuning } from "../formats/tuning/tuning.ts";
import { clamp, headingOf, wrapAngle } from "../lib/maths.ts";
import { along, distance, dot, subtract, type Vec3 } from "../lib/vec3.ts";
import { Clutter } from "./clutter.ts";
import { BOX_GAPS } from "./fit.ts";
import { WALK_STEP, walkOut } from "./ground.ts";
import { handlesBeside, taperFor } from "./handles.ts";
import type { LanePlan } from "./description.ts";
import type { Road, Side, Station } from "./road.ts";
import { trafficOn } from "./traffic.ts";

/** Metres. A lane of its own behind an island is best, and a mere lay-by the last resort. */
const SHAPES = [
  { width: 6, island: 3, flaw: 0 },
  { width: 5.5, island: 1.6, flaw: 6 },
  { width: 5.5, island: 0, flaw: 12 },
  { width: 4.2, island: 0, flaw: 26 },
  { width: 3, island: 0, flaw: 42 },
];
const WIDEST = 9.5;
const BEYOND_BOXES = 4;
/** Between the lane and another part of the road. */
const ROAD_GAP = 2;
/** Karts in a pack stray further than one alone. */
const TRAFFIC = { gap: 2, most: 5 };
/** Per metre across, averaged along the lane, unless they say otherwise. */
const FLAW = {
  bridged: 9,
  clutter: 45,
  boost: 30,
  perSlope: 14,
  /** Times the curvature. Racers cut the inside of a bend, and run wide on the outside. */
  bend: 900,
  /** At the worst place. */
  perMetreStrayed: 22,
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
  room: number;
  /** Added up from the edge, for each `WALK_STEP`. */
  flaws: number[];
  curvature: number;
  /** Metres by which computer karts come too near the edge, or pass it. */
  strayed: number;
}

/** Best first. */
export function candidatesFor(
  road: Road,
  plan: LanePlan,
  items: readonly Vec3[],
  tuning: Tuning,
): Candidate[] {
  const around = { road, items, clutter: new Clutter(road), traffic: trafficOn(road, tuning) };
  const closeRow = BOX_GAPS.wanted * (plan.boxes.length - 1);
  const bodies = [
    { metres: closeRow + Math.ceil(plan.pumpGap) - BOX_GAPS.wanted, flaw: 0 },
    { metres: closeRow, flaw: FLAW.pumpTooNear },
  ];
  return ([-1, 1] as const).flatMap((side) => {
    const verges = road.stations.map((station) => vergeAt(around, station, side));
    return SHAPES.flatMap(({ width, island, flaw }) =>
      bodies.flatMap((body) => {
        const reach = width + island;
        const taper = taperFor(road, reach);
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
              return handlesBeside(road, { first, length, side, width, island });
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

interface Surroundings {
  road: Road;
  items: readonly Vec3[];
  clutter: Clutter;
  traffic: Record<Side, number[]>;
}

function vergeAt(
  { road, items, clutter, traffic }: Surroundings,
  station: Station,
  side: Side,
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
    room: station.node.steep ? 0 : Math.min(room, nextRoad - ROAD_GAP),
    flaws: [0, ...flaws],
    curvature: Math.abs(wrapAngle(after - before)) / (2 * road.spacing),
    strayed: clamp(
      traffic[side][station.index] + TRAFFIC.gap - dot(subtract(edge, station.centre), out),
      0,
      TRAFFIC.most,
    ),
  };
}

/** Infinity where there is no room. */
function flawsAlong(
  vergeOf: (step: number) => Verge,
  length: number,
  taper: number,
  reach: number,
): number {
  let [total, strayed] = [0, 0];
  for (let step = 0; step <= length; step++) {
    const { room, flaws, curvature } = vergeOf(step);
    strayed = Math.max(strayed, vergeOf(step).strayed);
    const needed = reach * clamp(Math.min(step, length - step) / taper, 0, 1);
    if (room < needed - 0.2) return Infinity;
    total += flaws[Math.min(Math.floor(needed / WALK_STEP), flaws.length - 1)] +
      FLAW.bend * curvature;
  }
  return total / length + FLAW.perMetreStrayed * strayed;
}
