// Handles for a lane that runs along the road.
import { clamp } from "../lib/maths.ts";
import { along, dot, midpoint, subtract, type Vec3 } from "../lib/vec3.ts";
import { groundBelow, walkOut } from "./ground.ts";
import type { Road, Side, Station } from "./road.ts";

/** The length of the way in, and of the way out, by how far out they go. */
const TAPER = { least: 6, perMetreOut: 1.9 };
const HANDLE_SPACING = 16;
/** Metres, for a lane that is put down with a click or drawn too short or too long. */
const LENGTH = { ofBoxes: 26, usual: 90, most: 240 };
const WIDEST_ISLAND = 12;
/** How far above or below the road's edge a handle still follows the ground. */
const FOLLOWED = { above: 2.5, below: 1.5 };

export interface Stretch {
  first: Station;
  /** In stations. */
  length: number;
  side: Side;
  width: number;
  /** Metres between the road and the lane. */
  island: number;
}

/** In stations, for a lane whose outer edge is `reach` metres from the road. */
export function taperFor({ spacing }: Road, reach: number): number {
  return Math.round((TAPER.least + TAPER.perMetreOut * reach) / spacing);
}

export function handlesBeside(road: Road, { first, length, side, width, island }: Stretch): Vec3[] {
  const pointAt = (step: number, offset = island + width / 2): Vec3 => {
    const station = road.at(first.index + clamp(Math.round(step), 0, length));
    const { edge, out } = road.edgeBeside(station.centre, side, station);
    const [x, , z] = along(edge, out, offset);
    return [x, walkOut(road.course, edge, out, offset).heights.at(-1)!, z];
  };
  const taper = Math.min(taperFor(road, width + island), length / 3);
  const legs = Math.max(1, Math.round((length - 2 * taper) * road.spacing / HANDLE_SPACING));
  const stride = (length - 2 * taper) / legs;
  const middles = Array.from({ length: legs + 1 }, (_, leg) => {
    const [before, here, after] = [-1, 0, 1].map((step) => pointAt(taper + (leg + step) * stride));
    // Rounding off cuts the corners of a bend by this much, so they stand that much wider.
    return along(here, subtract(here, midpoint(before, after)), 0.25);
  });
  return [pointAt(0, 0), ...middles, pointAt(length, 0)];
}

/** Between two places beside the road, as far out as they are. For one place, round about it. */
export function handlesDrawn(road: Road, from: Vec3, to: Vec3, width: number): Vec3[] {
  const side = road.sideOf(from);
  const [start, end] = [road.nearest(from), road.nearest(to)];
  const [onwards, back] = [road.stepsBetween(start, end), road.stepsBetween(end, start)];
  const drawn = Math.min(onwards, back);
  const { edge, out } = road.edgeBeside(from, side);
  const island = clamp(dot(subtract(from, edge), out) - width / 2, 0, WIDEST_ISLAND);
  const least = LENGTH.ofBoxes / road.spacing + 2 * taperFor(road, width + island);
  const wanted = Math.max(least, drawn || LENGTH.usual / road.spacing);
  const length = Math.round(Math.min(wanted, LENGTH.most / road.spacing, road.stations.length / 3));
  const first = road.at(start.index - (drawn === 0 ? length >> 1 : onwards > back ? length : 0));
  return handlesBeside(road, { first, length, side, width, island });
}

/** On the ground there. Over a drop it stays level with the road, and the lane becomes a deck. */
export function handleAt(road: Road, point: Vec3): Vec3 {
  const level: Vec3 = [point[0], road.edgeBeside(point, road.sideOf(point)).edge[1], point[2]];
  const ground = [point, level].map((near) =>
    groundBelow(road.course, near, FOLLOWED.above, FOLLOWED.below)
  )
    .find((hit) => hit && !hit.surface.reset);
  return ground?.position ?? level;
}
