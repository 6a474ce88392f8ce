// What an item lands on.
import { HEIGHT_ABOVE_GROUND, isPitItem } from "../../formats/track/items.ts";
import { findAttribute } from "../../formats/xml/tree.ts";
import { along, distance, UP, type Vec3 } from "../../lib/vec3.ts";
import { GRIP_LIMIT } from "../../sim/motion/footing.ts";
import type { Course, Hit, Landing } from "../../sim/track/course.ts";
import { quadAt } from "../../sim/track/place.ts";
import type { Fix } from "../finding.ts";
import { metres, type Placed, type TrackFinding } from "./source.ts";

export const DOWN: Vec3 = [0, -1, 0];

const LONGEST_FALL = 5;
/** An item this little under level ground was meant to be on it. */
const BURIED_DEPTH = 2;
/** An item that lands within this of where it is written is where it was meant to be. */
const SHORT_FALL = 1.5;
/** A kart's centre rides 0.27 m over the ground, and takes a changer within 1.45 m of it. */
export const PIT_REACH = { above: 1.72, below: 1.18 };
/** Invisible ground with something drawn this near is only the solid side of what is drawn. */
const DRAWN_NEARBY = 1;

export interface Dropped {
  placed: Placed;
  /** As it stands in mid-sentence. */
  name: string;
  landing: Landing;
}

function restingOn(placed: Placed, ground: Hit | null, label: string): Fix | undefined {
  if (!ground) return;
  return placed.fix(label, { position: along(ground.position, UP, HEIGHT_ABOVE_GROUND) });
}

function groundAbove(course: Course, position: Vec3, reach: number): Hit | null {
  const hit = course.castRay(position, UP, { against: "items", reach });
  return hit && -hit.normal[1] >= GRIP_LIMIT && !hit.surface.reset ? hit : null;
}

/** The first thing that is wrong with it, as the others mostly follow from that. */
export function landingFinding(dropped: Dropped, course: Course): TrackFinding | undefined {
  const { placed, name, landing: { ground } } = dropped;
  const { item } = placed;
  if (!item.drop) return isPitItem(item) ? floatingFinding(dropped, course) : undefined;
  if (!ground) {
    const above = groundAbove(course, item.position, Infinity);
    const where = above ? `${metres(above.distance)} under the ground` : "in mid-air";
    const message = `Nothing is below this ${name}, so it stays where it is written, ${where}.`;
    const fix = restingOn(placed, above, "Lift it onto the ground");
    return placed.finding("item-no-ground", message, { fix });
  }
  return isPitItem(item) ? pitGroundFinding(dropped, ground, course) : undefined;
}

function floatingFinding({ placed, name }: Dropped, course: Course): TrackFinding | undefined {
  const { position } = placed.item;
  const below = course.castRay(position, DOWN);
  if (below && below.distance <= PIT_REACH.above) return;
  const above = groundAbove(course, position, below ? BURIED_DEPTH : Infinity);
  if (above && above.distance <= PIT_REACH.below) return;
  const nearest = above ?? below;
  const where = nearest
    ? `${metres(nearest.distance)} ${above ? "under" : "above"} the ground`
    : "with no ground below";
  const message = `This ${name} is not dropped, and stays out of reach, ${where}.`;
  const fix = restingOn(placed, nearest, "Put it on the ground");
  return placed.finding("pit-floating", message, { fix });
}

function pitGroundFinding(
  { placed, name }: Dropped,
  ground: Hit,
  course: Course,
): TrackFinding | undefined {
  const { item } = placed;
  const { position } = ground;
  const fall = distance(item.position, position);
  const above = fall > SHORT_FALL ? groundAbove(course, item.position, BURIED_DEPTH) : null;
  const lift = restingOn(placed, above, "Lift it onto the ground");
  const falls = fall > SHORT_FALL ? `falls ${metres(fall)} onto` : "lands on";
  if (ground.surface.reset) {
    const message = `This ${name} ${falls} out-of-bounds ground, where a kart is rescued.`;
    return placed.finding("pit-on-rescue", message, { position, fix: lift });
  }
  if (above) {
    const message = `This ${name} is written ${
      metres(above.distance)
    } under the ground, so it ${falls} what lies below.`;
    return placed.finding("pit-other-level", message, { position, fix: lift });
  }
  const awkward = awkwardness(ground, course);
  if (awkward) {
    const under = ground.instance.visible ? null : drawnGroundUnder(course, position, Infinity);
    const fix = restingOn(placed, under, "Put it on the visible ground");
    return placed.finding("pit-awkward-ground", `This ${name} ${falls} ${awkward}.`, {
      position,
      fix,
    });
  }
  if (fall <= LONGEST_FALL || !findAttribute(item.element, "y")) return;
  const message = `This ${name} falls ${
    metres(fall)
  }. See that it lands on the level that is meant.`;
  const fix = restingOn(placed, ground, "Write where it lands");
  return placed.finding("pit-other-level", message, { position, fix });
}

function drawnGroundUnder(course: Course, position: Vec3, reach: number): Hit | null {
  return course.castRay(along(position, UP, DRAWN_NEARBY), DOWN, { against: "visible", reach });
}

function awkwardness(
  { position, normal, surface, instance }: Hit,
  course: Course,
): string | undefined {
  if (surface.zipper) return "a boost pad, whose boost the stop throws away";
  if (quadAt(course.driveline, position)) return;
  if (!instance.visible && !drawnGroundUnder(course, position, 2 * DRAWN_NEARBY)) {
    return "an invisible roof or wall, where it seems to float";
  }
  if (normal[1] < GRIP_LIMIT && !surface.hasGravity) return "a slope too steep for tyres to grip";
}
