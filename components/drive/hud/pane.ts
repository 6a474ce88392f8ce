import type { Seat } from "../../../drive/seat.ts";
import type { DriveSession } from "../../../drive/session.ts";
import { boundsAround } from "../../../formats/mesh/mesh.ts";
import { length2 } from "../../../lib/maths.ts";
import type { Vec3 } from "../../../lib/vec3.ts";
import type { Race } from "../../../sim/race/race.ts";
import { itemLook } from "../../../view/track/item-look.ts";
import type { MapMarker } from "../../track/Minimap.tsx";

/** A marker's width, as a share of the track's. */
const MARKER_SHARE = 0.1;
/** In marker widths, nearest first. */
const NUDGES = [[0, 0], [0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/** A whole pit row is shorter than one marker, so markers are nudged apart, or else left out. */
export function pitMarkers({ course: { driveline }, pickups, karts }: Race): MapMarker[] {
  if (!driveline) return [];
  const { min, max } = boundsAround(driveline.nodes.map(({ centre }) => centre));
  const width = MARKER_SHARE * Math.max(max[0] - min[0], max[2] - min[2]);
  const markers: MapMarker[] = [];
  const isFree = ([x, , z]: Vec3): boolean =>
    markers.every(({ position }) => length2(position[0] - x, position[2] - z) >= 0.9 * width);
  for (const { kind, banned, compound, position: { x, y, z } } of pickups.placed) {
    if (kind !== "tyre-change" || banned) continue;
    const position = NUDGES.map(([right, up]): Vec3 => [x + right * width, y, z + up * width]).find(
      isFree,
    );
    if (position) {
      markers.push({ ...itemLook({ kind, compound }, karts[0].stats.compounds), position });
    }
  }
  return markers;
}

export interface PaneProps {
  session: DriveSession;
  seat: Seat;
  /** The race changes in place, so this is what tells a part to draw itself again. */
  pulse: number;
}
