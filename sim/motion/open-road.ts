// Looking for the ground and for walls is the dearest part of a tick. On open road, one look ahead
// serves for the next metre and a half, over which each wheel rides on the plane that it found.
import { radians } from "../../lib/maths.ts";
import { TICK } from "../tick.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "../track/triangle.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";
import { SPHERE_HEIGHT, WHEELS } from "./chassis.ts";
import { standOn } from "./footing.ts";
import { GroundScan, MIDDLE, WHEEL_REACH } from "./ground-scan.ts";

/** A look serves within this many metres of where it was aimed, and for this long at most. */
const LOOK = { range: 0.75, ticks: 12 };
/** Open road leans no more than this against the kart, and is at most a step higher under it. */
const OPEN = { alignment: Math.cos(radians(6)), step: 0.08 };
/** Where the road was not open, it does not look ahead again for so many ticks. */
const RETRY_TICKS = 4;

const aim = new Vector();
const point = new Vector();
const gap = new Vector();
const scan = new GroundScan();

/** Gives a kart that has just moved its footing. False if it has to meet walls and ground in full. */
export function followsOpenRoad(body: Body): boolean {
  const { footing } = body;
  if (footing.ticksLeft-- > 0 && footing.openRoad.holds(body.position)) return standsOnPlanes(body);
  if (footing.gripping < WHEELS || footing.ticksToRetry-- > 0) return false;
  const isOpen = looksAhead(body);
  footing.ticksLeft = isOpen ? LOOK.ticks : 0;
  footing.ticksToRetry = isOpen ? 0 : RETRY_TICKS;
  return isOpen && standsOnPlanes(body);
}

function looksAhead(body: Body): boolean {
  const { position, velocity, up, surface, footing, chassis, course: { collision } } = body;
  const seconds = Math.min(LOOK.range / velocity.length(), TICK * LOOK.ticks / 2);
  footing.openRoad.set(aim.copy(position).addScaled(velocity, seconds), LOOK.range);
  if (surface?.hasGravity || body.surroundings?.areNear(body) || !isOpenAtAim(body)) return false;
  const probesReach = Math.max(LOOK.range, chassis.wheelSide + chassis.wheelAhead);
  body.nearby.gather(point.copy(aim).addScaled(up, -footing.clearance), probesReach + OPEN.step);
  scan.run(body, aim, body.speed < 0 ? -LOOK.range : LOOK.range);
  if (!keepsItsSurface(body)) return false;
  standOn(body, scan);
  for (let wheel = 0; wheel < WHEELS; wheel++) {
    const from = 4 * scan.triangles[wheel];
    const side = Math.sign(collision.normalOf(scan.triangles[wheel], point).dot(up));
    for (let at = 0; at < 4; at++) {
      footing.planes[4 * wheel + at] = side * collision.planes[from + at];
    }
  }
  return footing.gripping === WHEELS;
}

/** Whether all that the kart could touch within range of its aim is open road. */
function isOpenAtAim({ nearby, chassis, up, footing: { clearance } }: Body): boolean {
  nearby.gather(aim, chassis.reach + LOOK.range);
  const { triangles, count, mesh: { planes, corners } } = nearby;
  const radius = chassis.sphereOffset + chassis.wallRadius + LOOK.range;
  const { x, y, z } = point.copy(aim).addScaled(up, SPHERE_HEIGHT);
  const leastDepth = SPHERE_HEIGHT + clearance - OPEN.step;
  for (let index = 0; index < count; index++) {
    const at = 4 * triangles[index];
    const offset = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
    if (Math.abs(offset) >= radius) continue;
    const alignment = planes[at] * up.x + planes[at + 1] * up.y + planes[at + 2] * up.z;
    const depth = alignment < 0 ? -offset : offset;
    if (Math.abs(alignment) > OPEN.alignment && depth > leastDepth) continue;
    if (gapToTriangle(corners, triangles[index] * TRIANGLE_SIZE, point, gap) < radius) return false;
  }
  return true;
}

/** An edge or another surface is to be met on the very tick, even a strip between two probes. */
function keepsItsSurface({ nearby, surface, footing }: Body): boolean {
  const { mesh, triangles, count } = nearby;
  for (let probe = 0; probe <= MIDDLE; probe++) {
    const triangle = scan.triangles[probe];
    if (triangle < 0 || mesh.partOf(triangle).surface !== surface) return false;
  }
  for (let index = 0; index < count; index++) {
    if (mesh.partOf(triangles[index]).surface === surface) continue;
    if (mesh.distanceToPlane(triangles[index], aim) < footing.clearance + OPEN.step) return false;
  }
  return true;
}

/** False if a wheel has left its plane. */
function standsOnPlanes(body: Body): boolean {
  const { position: { x, y, z }, right, forward, chassis, footing } = body;
  const { heights, planes } = footing;
  const { wheelSide: side, wheelAhead: ahead } = chassis;
  const sideX = right.x * side, sideY = right.y * side, sideZ = right.z * side;
  const endX = forward.x * ahead, endY = forward.y * ahead, endZ = forward.z * ahead;
  let sum = 0;
  for (let wheel = 0, at = 0; wheel < WHEELS; wheel++, at += 4) {
    const toRight = 2 * (wheel & 1) - 1, forwards = (wheel & 2) - 1;
    const height = planes[at] * (x + toRight * sideX + forwards * endX) +
      planes[at + 1] * (y + toRight * sideY + forwards * endY) +
      planes[at + 2] * (z + toRight * sideZ + forwards * endZ) - planes[at + 3];
    if (height >= WHEEL_REACH) return false;
    sum += heights[wheel] = height;
  }
  body.altitude = footing.clearance = sum / WHEELS;
  return true;
}
