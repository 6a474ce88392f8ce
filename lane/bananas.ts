// Marks out a plain pit row as the mod's own tracks do, for an overlay, which can add only items.
import type { NewItem } from "../formats/track/item-edits.ts";
import { HEIGHT_ABOVE_GROUND } from "../formats/track/items.ts";
import { along, distance, dot, subtract, type Vec3 } from "../lib/vec3.ts";
import type { Course } from "../sim/track/course.ts";
import { groundBelow } from "./ground.ts";
import { roadOf } from "./road.ts";

/** In metres. A kart takes a banana from about 1.1 m, and must be able to pass on either side. */
const FROM_ROAD = 1.3;
const FROM_PIT = { least: 2.2, wanted: 3.5 };
const APART = 3;
/** The line runs on this far before and after each pit item. */
const OVERRUN = 4;

/** A line between the road and the pits, where there is room and no banana yet. */
export function bananasFor(
  course: Course,
  pits: readonly Vec3[],
  bananas: readonly Vec3[],
): NewItem[] {
  const road = roadOf(course);
  if (!road) return [];
  const places: Vec3[] = [];
  const reach = Math.round(OVERRUN / road.spacing);
  for (const pit of pits) {
    const [side, { index }] = [road.sideOf(pit), road.nearest(pit)];
    const beside = road.edgeBeside(pit, side);
    const offset = Math.max(
      FROM_ROAD,
      dot(subtract(pit, beside.edge), beside.out) - FROM_PIT.wanted,
    );
    for (let step = -reach; step <= reach; step++) {
      const station = road.at(index + step);
      const { edge, out, nextRoad } = road.edgeBeside(station.centre, side, station);
      const [x, , z] = along(edge, out, offset);
      const ground = groundBelow(course, [x, (edge[1] + pit[1]) / 2, z], 1.5, 1.5);
      if (!ground || ground.surface.reset || nextRoad < offset + FROM_ROAD) continue;
      const isClear = (others: readonly Vec3[], gap: number): boolean =>
        others.every((other) => distance(other, ground.position) >= gap);
      if (isClear(pits, FROM_PIT.least) && isClear([...bananas, ...places], APART)) {
        places.push(ground.position);
      }
    }
  }
  return places.map((place) => {
    const [x, y, z] = place.map((part, axis) =>
      +(part + (axis === 1 ? HEIGHT_ABOVE_GROUND : 0)).toFixed(2)
    );
    return { kind: "banana", position: [x, y, z] };
  });
}
