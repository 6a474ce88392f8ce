// The game's own reading of the road, which is all that its AI knows about corners.
import { headingOf, wrapAngle } from "../../lib/maths.ts";
import type { DriveNode } from "../track/drive-node.ts";

/** Quads that turn less than this are a straight. */
const MIN_BEND = 0.1;
/** No corner is followed further than this, so that a circular road has an end. */
const MAX_QUADS = 500;

export interface Bend {
  /** +1 right, -1 left, 0 for a straight. */
  direction: number;
  /** The last quad before the road does something else. */
  last: DriveNode;
}

/** The heading of the road from one quad to the next. */
export function roadHeading(from: DriveNode, to: DriveNode): number {
  return headingOf(to.centre[0] - from.centre[0], to.centre[2] - from.centre[2]);
}

/** What the road does from `node` on, by way of `next` and then the main road. */
export function bendAfter(node: DriveNode, next: DriveNode): Bend {
  const direction = bendAt(node, next);
  let previous = next;
  let last = next.successors[0];
  for (let left = MAX_QUADS; left > 0 && bendAt(previous, last) === direction; left--) {
    previous = last;
    last = last.successors[0];
  }
  return { direction, last };
}

function bendAt(from: DriveNode, node: DriveNode): number {
  const angle = wrapAngle(roadHeading(node, node.successors[0]) - roadHeading(from, node));
  return Math.abs(angle) < MIN_BEND ? 0 : Math.sign(angle);
}
