// The start grid: ground under each slot, and no item on one.
import { DEFAULT_GRID } from "../../formats/track/race-layout.ts";
import { setAttributes } from "../../formats/xml/edit.ts";
import { childrenNamed, firstChild } from "../../formats/xml/tree.ts";
import { LIMITS } from "../../lib/limits.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { along, cross, dot, subtract, UP, type Vec3 } from "../../lib/vec3.ts";
import { listInWords } from "../../lib/words.ts";
import { PICKUP_SPECS } from "../../sim/race/pickup.ts";
import { type Course, START_DROP_REACH } from "../../sim/track/course.ts";
import type { Pose } from "../../sim/track/pose.ts";
import { gridPose } from "../../sim/track/start-grid.ts";
import { DOWN, type Dropped, PIT_REACH } from "./landing.ts";
import { LARGEST_KART } from "./pit-set.ts";
import { attributeFix, metres, type Source, type TrackFinding } from "./source.ts";

const START_HEIGHT = DEFAULT_GRID.upwardsDistance;
/** Nearer than this in both ways, even the smallest karts stand inside each other. */
const SMALLEST_KART = { width: 0.46, length: 0.68 };
/** Of the game's lowest and tallest karts. It looks for the ground from half-way up. */
const KART_HEIGHTS = [0.614, 0.989];

export interface GridSlot {
  /** Counted from 0. */
  slot: number;
  course: Course;
  pose: Pose;
}

export function directionName({ reverse }: Course): string {
  return reverse ? "in reverse" : "racing forwards";
}

/** An arena has only the slots that it writes out. */
export function gridSlots(courses: readonly Course[]): GridSlot[] {
  return courses.flatMap((course) => {
    const written = new Set(course.track.startGrid.overrides.map(({ slot }) => slot));
    return Array.from({ length: LIMITS.karts }, (_, slot) => slot)
      .filter((slot) => course.driveline || written.has(slot))
      .map((slot) => ({ slot, course, pose: course.startPose(slot) }));
  });
}

/** "slots 3 and 4 racing forwards and slot 9 in reverse" */
function describeSlots(slots: readonly GridSlot[]): string {
  const describe = ([course, group]: [Course, GridSlot[]]): string => {
    const numbers = group.length === LIMITS.karts
      ? [`1 to ${LIMITS.karts}`]
      : group.map(({ slot }) => `${slot + 1}`);
    const direction = course.track.info.isArena ? "" : ` ${directionName(course)}`;
    return `slot${group.length > 1 ? "s" : ""} ${listInWords(numbers)}${direction}`;
  };
  return [...Map.groupBy(slots, ({ course }) => course)].map(describe).join(", and ");
}

function isWithinReach({ position, forward, up }: Pose, point: Vec3, reach: number): boolean {
  const offset = subtract(point, position);
  const ahead = Math.max(0, Math.abs(dot(offset, forward)) - LARGEST_KART.length / 2);
  if (ahead >= reach || Math.abs(dot(offset, up)) > PIT_REACH.above) return false;
  const aside = Math.max(0, Math.abs(dot(offset, cross(up, forward))) - LARGEST_KART.width / 2);
  return Math.hypot(ahead, aside) < reach;
}

function footprint({ position, forward, up }: Pose): Vec3[] {
  const right = cross(up, forward);
  return [[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1]].map(([ahead, aside]) =>
    along(
      along(position, forward, ahead * LARGEST_KART.length / 2),
      right,
      aside * LARGEST_KART.width / 2,
    )
  );
}

export function itemOnGrid(
  { placed, name, landing: { position } }: Dropped,
  slots: readonly GridSlot[],
): TrackFinding | undefined {
  const { kind } = placed.item;
  if (kind === "easter-egg") return;
  const taking = slots.filter(({ pose }) =>
    isWithinReach(pose, position, PICKUP_SPECS[kind].reach)
  );
  if (taking.length === 0) return;
  const message = `This ${name} is on grid ${
    describeSlots(taking)
  }. The kart there takes it at the start.`;
  const outlines = taking.map(({ pose }) => footprint(pose));
  return placed.finding("item-on-grid", message, { position, outlines });
}

/** The game lifts a kart straight up from the quads and looks straight down, however they lean. */
function dropPoint({ course: { track: { startGrid }, driveline }, slot }: GridSlot): Vec3 {
  const { position } = gridPose({ ...startGrid, upwardsDistance: 0 }, driveline, slot);
  const isWritten = startGrid.overrides.some((start) => start.slot === slot);
  return isWritten ? position : along(position, UP, startGrid.upwardsDistance);
}

/** Whether every kart can start there. */
function hasGround(slot: GridSlot): boolean {
  return KART_HEIGHTS.every((height) => {
    const from = along(dropPoint(slot), UP, height / 2);
    return slot.course.castRay(from, DOWN, { reach: START_DROP_REACH })?.surface.reset === false;
  });
}

export function* startFindings(slots: readonly GridSlot[], scene: Source): Generator<TrackFinding> {
  const groundless = slots.filter((slot) => !hasGround(slot));
  const overrideOf = ({ course, slot }: GridSlot): number =>
    course.track.startGrid.overrides.findLastIndex((start) => start.slot === slot);
  const starts = childrenNamed(scene.root, "start");
  for (const [override, group] of Map.groupBy(groundless, overrideOf)) {
    const { course } = group[0];
    const position = dropPoint(group[0]);
    const start = starts[override];
    const grid = firstChild(scene.root, "default-start");
    const below = course.castRay(position, DOWN);
    const above = course.castRay(position, UP);
    const ground = [below, above].find((hit) => hit && !hit.surface.reset);
    const cause = below && ground === below
      ? `is ${
        metres(below.distance)
      } above the ground, and the game looks only ${START_DROP_REACH} m down from a kart's middle`
      : "has no ground below that a kart may stand on";
    const isRaised = Math.abs(course.track.startGrid.upwardsDistance) > 1;
    const fix = start
      ? ground && attributeFix(start, "y", formatDecimal(ground.position[1] + START_HEIGHT, 2))
      : grid && isRaised && attributeFix(grid, "upwards-distance", `${START_HEIGHT}`);
    const message = `The start position for ${
      describeSlots(group)
    } ${cause}. The game exits when a kart has to start there.`;
    yield scene.at(start ?? grid ?? scene.root, "start-no-ground", message, {
      position,
      fix: fix || undefined,
      outlines: group.map(({ pose }) => footprint(pose)),
    });
  }
}

function overlaps({ position, forward, up }: Pose, other: Pose): boolean {
  const offset = subtract(other.position, position);
  const isWithin = (axis: Vec3, size: number): boolean => Math.abs(dot(offset, axis)) < size;
  return isWithin(forward, SMALLEST_KART.length) && isWithin(up, SMALLEST_KART.length) &&
    isWithin(cross(up, forward), SMALLEST_KART.width);
}

export function* stackedFindings(
  slots: readonly GridSlot[],
  scene: Source,
): Generator<TrackFinding> {
  const stacked = slots.filter(({ course, slot, pose }) =>
    slots.some((other) =>
      other.course === course && other.slot < slot && overlaps(other.pose, pose)
    )
  );
  if (stacked.length === 0) return;
  const [{ course, slot, pose }] = stacked;
  const { overrides, forwardsDistance, sidewardsDistance } = course.track.startGrid;
  const start =
    childrenNamed(scene.root, "start")[overrides.findLastIndex((it) => it.slot === slot)];
  const grid = firstChild(scene.root, "default-start");
  const spacing = {
    ...forwardsDistance < SMALLEST_KART.length &&
      { "forwards-distance": `${DEFAULT_GRID.forwardsDistance}` },
    ...Math.abs(sidewardsDistance) < SMALLEST_KART.width &&
      { "sidewards-distance": `${DEFAULT_GRID.sidewardsDistance}` },
  };
  const changes = grid && !start ? setAttributes(grid, spacing) : [];
  const own = stacked.filter((it) => it.course === course);
  const message = `Karts start inside each other, from ${describeSlots(own.slice(0, 1))} on.`;
  const hasNoSpacing = !start && (forwardsDistance === 0 || sidewardsDistance === 0);
  const rule = hasNoSpacing ? "start-stacked" : "start-crowded";
  yield scene.at(start ?? grid ?? scene.root, rule, message, {
    position: pose.position,
    outlines: own.map(({ pose }) => footprint(pose)),
    fix: changes.length > 0 ? { label: "Space the grid out", changes } : undefined,
  });
}
