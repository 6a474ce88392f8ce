import type { ItemKind, TrackItem } from "../../formats/track/items.ts";
import { along, distance } from "../../lib/vec3.ts";
import { TUX } from "../../sim/kart/models.ts";
import { PICKUP_SPECS } from "../../sim/race/pickup.ts";
import type { Landing } from "../../sim/track/course.ts";
import { COURSE_COLOURS, LINE_LIFT } from "./course-strokes.ts";
import { ring, type Stroke } from "./sketch.ts";

/** A shorter fall is the usual clearance, and not worth a line. */
const NOTABLE_FALL = 0.6;
const SELECTION_MARGIN = 0.3;

type Placed = Pick<TrackItem, "kind" | "position" | "drop"> & { landing: Landing };

/** How near the middle of Tux's kart must pass, sideways, to take an item. */
function sidewaysReach(kind: ItemKind): number {
  return PICKUP_SPECS[kind === "easter-egg" ? "item" : kind].reach + TUX.width / 2;
}

function ringRound({ kind, landing: { position, normal } }: Placed, margin = 0): Stroke["points"] {
  return ring(along(position, normal, LINE_LIFT), sidewaysReach(kind) + margin, normal);
}

export function reachStroke(item: Placed, colour: string): Stroke {
  return { points: ringRound(item), colour, fill: 0.25 };
}

export function selectionStroke(item: Placed): Stroke {
  return { points: ringRound(item, SELECTION_MARGIN), colour: "#ffffff" };
}

/** From the point in the file to where the item lands, or a red mark if it finds no ground. */
export function fallStrokes(item: Placed, colour: string): Stroke[] {
  const { position, landing } = item;
  if (item.drop && !landing.ground) {
    return [{ points: ringRound(item, 2 * SELECTION_MARGIN), colour: COURSE_COLOURS.highlight }];
  }
  if (distance(position, landing.position) < NOTABLE_FALL) return [];
  return [[position, landing.position], ring(position, 0.2)].map((points) => ({ points, colour }));
}
