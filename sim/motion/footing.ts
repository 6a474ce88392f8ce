// Turns a scan of the ground into what the wheels feel.
import { Ray } from "../track/collision.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";
import { WHEELS } from "./chassis.ts";
import { GroundScan, MIDDLE, PROBE_LIFT } from "./ground-scan.ts";

/** Wheels grip where the ground's normal is at least this much against gravity. */
export const GRIP_LIMIT = 0.85;
/** A face whose normal is less than this along the kart's up is a wall, and carries no wheel. */
const GROUND_LIMIT = 0.5;

const ray = new Ray();
const normal = new Vector();
const scanHere = new GroundScan();

/** Finds the ground where the kart is, among its `nearby` triangles. */
export function findFooting(body: Body): void {
  scanHere.run(body, body.position, 0);
  findTerrain(body, scanHere);
  standOn(body, scanHere);
}

export function standOn(body: Body, scan: GroundScan): void {
  const { course: { collision, smoothNormals }, up, sky, footing } = body;
  const { heights, normals, grips } = footing;
  let touching = 0, gripping = 0, clearance = 0, sumX = 0, sumY = 0, sumZ = 0;
  for (let wheel = 0; wheel < WHEELS; wheel++) {
    const triangle = scan.triangles[wheel];
    if (triangle < 0) normal.set(0, 0, 0);
    else if (smoothNormals === null) collision.normalOf(triangle, normal);
    else smoothNormals.at(triangle, scan.us[wheel], scan.vs[wheel], normal);
    const alignment = normal.dot(up);
    const carries = Math.abs(alignment) >= GROUND_LIMIT;
    normal.scale(carries ? Math.sign(alignment) : 0);
    sumX += normals[3 * wheel] = normal.x;
    sumY += normals[3 * wheel + 1] = normal.y;
    sumZ += normals[3 * wheel + 2] = normal.z;
    heights[wheel] = scan.heights[wheel];
    gripping += grips[wheel] = normal.dot(sky) >= GRIP_LIMIT ? 1 : 0;
    if (!carries) continue;
    touching++;
    clearance += heights[wheel];
  }
  footing.normal.set(sumX, sumY, sumZ).normalize();
  footing.touching = touching;
  footing.gripping = gripping;
  footing.clearance = clearance / touching;
}

/** The ground under the kart's middle gives its material and its gravity, however far below. */
function findTerrain(body: Body, scan: GroundScan): void {
  const { collision } = body.course;
  let triangle = scan.triangles[MIDDLE];
  body.altitude = scan.heights[MIDDLE];
  // A moving object has a material only if it is marked as driveable.
  if (
    triangle >= collision.firstGuest && !collision.partOf(triangle).instance.collision!.driveable
  ) {
    triangle = -1;
  }
  if (triangle < 0) {
    ray.direction.copy(body.up).scale(-1);
    ray.origin.copy(body.position).addScaled(body.up, PROBE_LIFT);
    collision.cast(ray, Infinity, body.nearby.layers);
    triangle = ray.triangle;
    body.altitude = ray.distance - PROBE_LIFT;
  }
  const surface = body.surface = triangle < 0 ? null : collision.partOf(triangle).surface;
  if (surface === null || !surface.hasGravity) body.sky.set(0, 1, 0);
  else if (collision.normalOf(triangle, body.sky).dot(body.up) < 0) body.sky.scale(-1);
}
