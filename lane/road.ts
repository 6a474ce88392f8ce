// The main loop as a smooth line to measure from, and where its quads end to either side.
import { clamp, length2 } from "../lib/maths.ts";
import { along, distance, dot, mix, normalize, subtract, type Vec3 } from "../lib/vec3.ts";
import type { Course } from "../sim/track/course.ts";
import type { DriveNode } from "../sim/track/drive-node.ts";
import type { Driveline } from "../sim/track/driveline.ts";
import { groundBelow } from "./ground.ts";

export type Side = -1 | 1;

const SPACING = 2;
const MOST_STATIONS = 4000;
/** The line is averaged over this many stations each way, as quads meet at an angle. */
const SMOOTHING = 3;
/** Quads further above or below a point than this belong to another level. */
const OTHER_LEVEL = 3;
/** Quads often float over the road or lie under it. */
const ROAD_SURFACE = { above: 2, below: 3 };
const WIDEST_ROAD = 40;

export interface Station {
  index: number;
  /** On the quads. */
  centre: Vec3;
  /** Level, and of unit length. */
  forward: Vec3;
  node: DriveNode;
}

/** Where a line enters the quads and leaves them again, in metres along it. */
type Span = [from: number, to: number];

export function levelDirection(from: Vec3, to: Vec3): Vec3 {
  return normalize([to[0] - from[0], 0, to[2] - from[2]], [0, 0, 1]);
}

export function toSide([x, , z]: Vec3, side: Side): Vec3 {
  return [side * z, 0, -side * x];
}

/** Points at equal steps of about `spacing`, with both ends. */
export function resample(path: readonly Vec3[], spacing: number): { point: Vec3; leg: number }[] {
  const lengths = path.slice(1).map((point, at) => distance(path[at], point));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const count = Math.max(1, Math.round(total / spacing));
  let [leg, passed] = [0, 0];
  return Array.from({ length: count + 1 }, (_, step) => {
    const wanted = total * step / count;
    while (leg < lengths.length - 1 && passed + lengths[leg] < wanted) passed += lengths[leg++];
    return { point: mix(path[leg], path[leg + 1], (wanted - passed) / (lengths[leg] || 1)), leg };
  });
}

export class Road {
  readonly stations: Station[];
  /** Metres from one station to the next. */
  readonly spacing: number;

  constructor(readonly course: Course, readonly driveline: Driveline) {
    const { mainLoop, mainLoopLength } = driveline;
    const entries = [...mainLoop, mainLoop[0]].map(({ entry }) => entry);
    const raw = resample(entries, Math.max(SPACING, mainLoopLength / MOST_STATIONS)).slice(0, -1);
    this.spacing = mainLoopLength / raw.length;
    const centres = raw.map(({ point }, index) => {
      for (let step = 1; step <= 2 * SMOOTHING; step++) {
        const offset = (step % 2 ? 1 : -1) * Math.ceil(step / 2);
        point = mix(point, raw.at((index + offset) % raw.length)!.point, 1 / (step + 1));
      }
      return point;
    });
    this.stations = centres.map((centre, index) => ({
      index,
      centre,
      forward: levelDirection(centres.at(index - 1)!, centres[(index + 1) % centres.length]),
      node: mainLoop[raw[index].leg],
    }));
  }

  /** Any whole number, as the road is a loop. */
  at(index: number): Station {
    return this.stations.at(index % this.stations.length)!;
  }

  /** Height counts double, so that a bridge is not taken for the road under it. */
  nearest(point: Vec3): Station {
    let [best, least] = [this.stations[0], Infinity];
    for (const station of this.stations) {
      const { centre } = station;
      const gap = length2(centre[0] - point[0], centre[2] - point[2]) +
        2 * Math.abs(centre[1] - point[1]);
      if (gap < least) [best, least] = [station, gap];
    }
    return best;
  }

  /** Stations from one to the other, racing forwards. */
  stepsBetween(from: Station, to: Station): number {
    return (to.index - from.index + this.stations.length) % this.stations.length;
  }

  sideOf(point: Vec3): Side {
    const { centre, forward } = this.nearest(point);
    return dot(subtract(point, centre), toSide(forward, 1)) < 0 ? -1 : 1;
  }

  /** Where a level line is on quads, within `reach` either way, in order and with no overlaps. */
  spansAlong(origin: Vec3, direction: Vec3, reach: number): Span[] {
    const spans: Span[] = [];
    for (const node of this.driveline.nodes) {
      const { middle, radius } = node;
      if (length2(middle.x - origin[0], middle.z - origin[2]) > radius + reach) continue;
      const span = spanAcross(node, origin, direction);
      if (span && span[0] < reach && span[1] > -reach) spans.push(span);
    }
    return spans.sort((a, b) => a[0] - b[0]).reduce((merged: Span[], span) => {
      const last = merged.at(-1);
      if (last && span[0] < last[1] + 0.1) last[1] = Math.max(last[1], span[1]);
      else merged.push(span);
      return merged;
    }, []);
  }

  /** The road's edge abreast of a point, on the ground, and how far on the next road begins. */
  edgeBeside(
    point: Vec3,
    side: Side,
    { centre, forward, node }: Station = this.nearest(point),
  ): { edge: Vec3; out: Vec3; nextRoad: number } {
    const ahead = clamp(dot(subtract(point, centre), forward), -this.spacing, this.spacing);
    const origin = along(centre, forward, ahead);
    const out = toSide(forward, side);
    const [own, next] = this.spansAlong(origin, out, WIDEST_ROAD).filter(([, to]) => to > 0);
    const reach = own?.[1] ?? node.width / 2;
    const [x, y, z] = along(origin, out, reach);
    const [east, up, north] = node.normal;
    const onQuad = node.steep ? y : y - reach * (out[0] * east + out[2] * north) / up;
    const { above, below } = ROAD_SURFACE;
    const middle = groundBelow(this.course, origin, above, below)?.position[1] ?? y;
    const expected = onQuad + middle - y;
    const ground = groundBelow(this.course, [x, expected, z], 1, 1)?.position[1] ?? expected;
    return { edge: [x, ground, z], out, nextRoad: (next?.[0] ?? Infinity) - reach };
  }
}

function spanAcross({ corners }: DriveNode, origin: Vec3, [east, , north]: Vec3): Span | null {
  let [from, to, low, high] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let at = 0; at < corners.length; at++) {
    const [a, b] = [corners[at], corners[(at + 1) % corners.length]];
    const before = (a[0] - origin[0]) * north - (a[2] - origin[2]) * east;
    const after = (b[0] - origin[0]) * north - (b[2] - origin[2]) * east;
    if (before < 0 === after < 0) continue;
    const [x, y, z] = mix(a, b, before / (before - after));
    const reach = (x - origin[0]) * east + (z - origin[2]) * north;
    [from, to] = [Math.min(from, reach), Math.max(to, reach)];
    [low, high] = [Math.min(low, y), Math.max(high, y)];
  }
  const isLevel = origin[1] > low - OTHER_LEVEL && origin[1] < high + OTHER_LEVEL;
  return isLevel ? [from, to] : null;
}

const roads = new WeakMap<Course, Road>();

/** Null without a driveline. */
export function roadOf(course: Course): Road | null {
  if (course.driveline && !roads.has(course)) roads.set(course, new Road(course, course.driveline));
  return roads.get(course) ?? null;
}
