// The parts of a course that the game never draws: driveline, check lines and start grid.
import {
  along,
  cross,
  dot,
  midpoint,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import type { CourseCheck } from "../../sim/track/course-checks.ts";
import type { Course } from "../../sim/track/course.ts";
import type { DriveNode } from "../../sim/track/drive-node.ts";
import { locate } from "../../sim/track/place.ts";
import { chevron, closed, ring, type Stroke } from "./sketch.ts";

export const COURSE_COLOURS = {
  mainRoad: "#5ef0c8",
  branch: "#8fb8ff",
  check: "#ffd24a",
  lapLine: "#ffffff",
  cannon: "#ff8ad8",
  grid: "#ffffff",
  reverseGrid: "#ffa552",
  highlight: "#ff4d5a",
} as const;

/** Lines lie this far above the road, so that it does not swallow them. */
export const LINE_LIFT = 0.12;
const METRES_BETWEEN_ARROWS = 18;
const GRID_SLOTS = 20;
const SLOT = { halfWidth: 0.55, halfLength: 0.75 };

export function drivelineStrokes({ driveline }: Course): Stroke[] {
  return (driveline?.nodes ?? []).filter((node) => !node.otherDirection).flatMap((node) => {
    const colour = node.onMainLoop ? COURSE_COLOURS.mainRoad : COURSE_COLOURS.branch;
    const [p0, p1, p2, p3] = node.corners.map((corner) => along(corner, node.normal, LINE_LIFT));
    const lines: Vec3[][] = [[p0, p3], [p1, p2]];
    if (hasArrow(node)) {
      const tip = along(node.centre, node.normal, LINE_LIFT);
      lines.push(chevron(tip, node.forward, node.normal, node.width / 7));
    }
    return lines.map((points) => ({ points, colour }));
  });
}

function hasArrow({ distance, length }: DriveNode): boolean {
  return distance % METRES_BETWEEN_ARROWS + length >= METRES_BETWEEN_ARROWS;
}

export function checkStrokes({ wall, sphere, flight, source }: CourseCheck, as?: string): Stroke[] {
  const usual = flight ? "cannon" : source.kind === "lap" ? "lapLine" : "check";
  const colour = as ?? COURSE_COLOURS[usual];
  const strokes: Stroke[] = [];
  if (wall) strokes.push({ points: closed(wall.corners), colour, fill: as ? 0.3 : 0.08 });
  if (flight) strokes.push({ points: flight.curve.map(({ point }) => point), colour });
  if (!sphere) return strokes;
  const axes: Vec3[] = [[1, 0, 0], UP, [0, 0, 1]];
  return axes.map((axis) => ({ points: ring(sphere.centre, sphere.radius, axis), colour }));
}

/** An arrow through a check line, the way that karts cross it in this course's direction. */
export function crossingStrokes({ driveline }: Course, { wall }: CourseCheck): Stroke[] {
  if (!wall || !driveline) return [];
  const middle = midpoint(wall.corners[0], wall.corners[2]);
  const across = normalize(cross(subtract(wall.p2, wall.p1), UP));
  const way = scale(across, dot(across, locate(driveline, middle).node.forward) < 0 ? -1 : 1);
  const tip = along(middle, way, 6);
  return [[along(middle, way, -6), tip], chevron(tip, way, UP, 2)]
    .map((points) => ({ points, colour: COURSE_COLOURS.lapLine }));
}

export function gridStrokes(course: Course): Stroke[] {
  const slots = course.driveline ? GRID_SLOTS : course.track.startGrid.overrides.length;
  const colour = course.reverse ? COURSE_COLOURS.reverseGrid : COURSE_COLOURS.grid;
  return Array.from({ length: Math.min(slots, GRID_SLOTS) }, (_, slot): Stroke => {
    const { position, forward, up } = course.startPose(slot);
    const centre = along(position, up, LINE_LIFT);
    const corner = (side: number, ahead: number): Vec3 =>
      along(
        along(centre, cross(up, forward), side * SLOT.halfWidth),
        forward,
        ahead * SLOT.halfLength,
      );
    const outline = [corner(-1, -1), corner(-1, 0.4), corner(0, 1), corner(1, 0.4), corner(1, -1)];
    return { points: closed(outline), colour, fill: 0.2 };
  });
}
