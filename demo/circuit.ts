// The shape of the demo circuit and the land that it lies on. Everything else is placed from this.
import { headingOf, length2, smoothStep, wrapAngle } from "../lib/maths.ts";
import type { Vec3 } from "../lib/vec3.ts";

export const HALF_WIDTH = 6;
export const KERB_WIDTH = 1.6;
export const BARRIER_OFFSET = 22;
export const LEFT = -1;
export const RIGHT = 1;
export type Side = typeof LEFT | typeof RIGHT;
export const SIDES: readonly Side[] = [LEFT, RIGHT];

/** A polygon whose points are rounded off. The lap starts at the origin, heading along +z. */
const OUTLINE = [
  { x: 0, z: 130, radius: 28 },
  { x: 92, z: 138, radius: 38 },
  { x: 118, z: 52, radius: 30 },
  { x: 226, z: 118, radius: 19 },
  { x: 222, z: -50, radius: 58 },
  { x: 130, z: -60, radius: 27 },
  { x: 96, z: -144, radius: 34 },
  { x: 0, z: -136, radius: 25 },
];

export const CENTRE = { x: 112, z: 0 };
/** Straights overlap the arcs by this, so that rounding leaves no gap between them. */
const SEAM = 1e-6;
const HILL = { x: 205, z: 35, radius: 135, height: 9 };

interface Corner {
  /** Distances along the lap. */
  from: number;
  to: number;
  radius: number;
  inside: Side;
}

/** A straight or an arc, from the pose in which it is entered. */
interface Piece {
  from: number;
  x: number;
  z: number;
  heading: number;
  curvature: number;
  length: number;
  /** Of the heading. */
  sine: number;
  cosine: number;
}

function layOut(): { pieces: Piece[]; corners: Corner[]; length: number } {
  const pieces: Piece[] = [];
  const corners: Corner[] = [];
  let [x, z, heading, from] = [0, 0, 0, 0];
  const lay = (curvature: number, length: number): void => {
    const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
    pieces.push({ from, x, z, heading, sine, cosine, curvature, length });
    from += length;
  };
  OUTLINE.forEach((point, index) => {
    const next = OUTLINE[(index + 1) % OUTLINE.length];
    const turn = wrapAngle(headingOf(next.x - point.x, next.z - point.z) - heading);
    const inside = turn > 0 ? RIGHT : LEFT;
    const cut = point.radius * Math.tan(Math.abs(turn) / 2);
    const arcLength = point.radius * Math.abs(turn);
    lay(0, length2(point.x - x, point.z - z) - cut);
    [x, z] = [point.x - cut * Math.sin(heading), point.z - cut * Math.cos(heading)];
    corners.push({ from, to: from + arcLength, radius: point.radius, inside });
    lay(inside / point.radius, arcLength);
    heading += turn;
    [x, z] = [point.x + cut * Math.sin(heading), point.z + cut * Math.cos(heading)];
  });
  lay(0, length2(x, z));
  return { pieces, corners, length: from };
}

const LAYOUT = layOut();
export const CORNERS: readonly Corner[] = LAYOUT.corners;
export const LAP_LENGTH = LAYOUT.length;

export function groundHeight(x: number, z: number): number {
  return HILL.height * smoothStep(HILL.radius, 0, length2(x - HILL.x, z - HILL.z));
}

/** The point `sideways` to the right of the centre line and `lift` above the ground. */
export function pointAt(distance: number, sideways = 0, lift = 0): Vec3 {
  const inLap = distance - LAP_LENGTH * Math.floor(distance / LAP_LENGTH);
  const piece = LAYOUT.pieces.findLast(({ from }) => from <= inLap)!;
  const run = inLap - piece.from;
  const turn = run * piece.curvature;
  const chord = turn === 0 ? run : 2 * Math.sin(turn / 2) / piece.curvature;
  const [midway, heading] = [piece.heading + turn / 2, piece.heading + turn];
  const x = piece.x + chord * Math.sin(midway) + sideways * Math.cos(heading);
  const z = piece.z + chord * Math.cos(midway) - sideways * Math.sin(heading);
  return [x, groundHeight(x, z) + lift, z];
}

/** Evenly spaced distances from `from` to `to`, both included, about `spacing` apart. */
export function stations(from: number, to: number, spacing: number): number[] {
  const steps = Math.max(1, Math.round((to - from) / spacing));
  return Array.from({ length: steps + 1 }, (_, step) => from + (to - from) * step / steps);
}

export function distanceToCentreLine(x: number, z: number): number {
  let nearest = Infinity;
  for (const piece of LAYOUT.pieces) nearest = Math.min(nearest, distanceBeside(piece, x, z));
  return nearest;
}

/** Infinity for a point that is not level with the piece, as another piece is nearer to it. */
function distanceBeside(piece: Piece, x: number, z: number): number {
  const { sine, cosine, curvature, length } = piece;
  const ahead = (x - piece.x) * sine + (z - piece.z) * cosine;
  const right = (x - piece.x) * cosine - (z - piece.z) * sine;
  if (curvature === 0) return ahead > -SEAM && ahead < length + SEAM ? Math.abs(right) : Infinity;
  const radius = 1 / Math.abs(curvature);
  const outwards = radius - right * Math.sign(curvature);
  const beside = ahead >= 0 && Math.atan2(ahead, outwards) * radius <= length;
  return beside ? Math.abs(length2(ahead, outwards) - radius) : Infinity;
}
