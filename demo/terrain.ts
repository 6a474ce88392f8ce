// The grass: one triangulation from the road's two edges out to a ring of distant hills, so that
// road and land meet with no gap and no overlap.
import Delaunator from "delaunator";
import { faceNormal, type MeshBuilder } from "../formats/mesh/mesh-builder.ts";
import { blend, brighten, type Colour } from "../lib/colour.ts";
import { FULL_TURN, length2, smoothStep } from "../lib/maths.ts";
import { noise, roughNoise, speckle } from "../lib/noise.ts";
import { add, normalize, type Vec3 } from "../lib/vec3.ts";
import {
  BARRIER_OFFSET,
  CENTRE,
  distanceToCentreLine,
  groundHeight,
  pointAt,
  SIDES,
  stations,
} from "./circuit.ts";
import { ROAD_STATIONS } from "./road.ts";
import { TEXTURE } from "./texture-names.ts";
import { grassOffsetAt } from "./verges.ts";

const NEAR = { radius: 235, spacing: 11 };
const FAR = { radius: 820, rings: 13, pointsPerRing: 72 };
const HILLS_HEIGHT = 150;
const EDGE_CLEARANCE = 3;
const GRASS_TILE = 16;
const MOWN_REACH = BARRIER_OFFSET + 2;

/** The circuit's own hill, and beyond the circuit the hills on the horizon. */
export function landHeight(x: number, z: number): number {
  const remoteness = smoothStep(NEAR.radius, FAR.radius - 120, length2(x - CENTRE.x, z - CENTRE.z));
  const relief = smoothStep(0.15, 0.9, roughNoise(x / 210 + 31, z / 210 + 17));
  return groundHeight(x, z) + remoteness * HILLS_HEIGHT * (0.12 + relief);
}

function landColour(x: number, z: number): Colour {
  const meadow = blend(0x6da843, 0x9cbf52, smoothStep(0.3, 0.75, roughNoise(x / 60, z / 60)));
  const wild = smoothStep(BARRIER_OFFSET, BARRIER_OFFSET + 12, distanceToCentreLine(x, z));
  const woods = smoothStep(0.42, 0.6, noise(x / 90 + 5, z / 90)) *
    smoothStep(NEAR.radius - 40, NEAR.radius + 80, length2(x - CENTRE.x, z - CENTRE.z));
  const grass = blend(blend(0x74b548, meadow, 0.35 + 0.65 * wild), 0x3c7442, woods);
  return brighten(grass, 0.96 + 0.08 * noise(x / 13, z / 13));
}

function openLandPoints(edges: readonly Vec3[]): Vec3[] {
  const places: number[][] = [];
  const offsets = stations(-NEAR.radius, NEAR.radius, NEAR.spacing);
  offsets.forEach((east, column) =>
    offsets.forEach((north, row) => {
      if (length2(east, north) > NEAR.radius) return;
      places.push([east + speckle(column, row), north + speckle(row, column)]);
    })
  );
  for (let ring = 1; ring <= FAR.rings; ring++) {
    const radius = NEAR.radius * (FAR.radius / NEAR.radius) ** (ring / FAR.rings);
    for (let step = 0; step < FAR.pointsPerRing; step++) {
      const angle = FULL_TURN * (step + ring / 2) / FAR.pointsPerRing;
      places.push([radius * Math.sin(angle), radius * Math.cos(angle)]);
    }
  }
  return places.map(([east, north]) => [CENTRE.x + east, CENTRE.z + north])
    .filter(([x, z]) => isOpenLand(x, z, edges))
    .map(([x, z]) => [x, landHeight(x, z), z]);
}

/** `edges` holds the left edge and then the right, each once round the lap. */
function isOpenLand(x: number, z: number, edges: readonly Vec3[]): boolean {
  if (distanceToCentreLine(x, z) > BARRIER_OFFSET + 2 * EDGE_CLEARANCE) return true;
  const perSide = edges.length / 2;
  let paved = false;
  for (let at = 0; at < edges.length; at++) {
    const next = edges[(at + 1) % perSide + (at < perSide ? 0 : perSide)];
    const x0 = edges[at][0], z0 = edges[at][2], x1 = next[0], z1 = next[2];
    if (length2(x - x0, z - z0) < EDGE_CLEARANCE) return false;
    if (z0 > z !== z1 > z && x < x0 + (x1 - x0) * (z - z0) / (z1 - z0)) paved = !paved;
  }
  return !paved;
}

/** A triangle of one edge alone lies within that loop when it winds the same way as the loop. */
function isGrass(triangle: number[], points: readonly Vec3[], perSide: number): boolean {
  if (triangle.some((index) => index >= 2 * perSide)) return true;
  const [first, second, third] = triangle.toSorted((a, b) => a - b);
  if (first < perSide && third >= perSide) return false;
  const withinLoop = faceNormal(points[first], points[second], points[third])[1] > 0;
  return withinLoop === first >= perSide;
}

export function addTerrain(mesh: MeshBuilder): void {
  const edges = SIDES.flatMap((side) =>
    ROAD_STATIONS.slice(0, -1).map((at) => pointAt(at, side * grassOffsetAt(at, side)))
  );
  const points = edges.concat(openLandPoints(edges));
  const { triangles } = Delaunator.from(points, ([x]) => x, ([, , z]) => z);
  const normals: Vec3[] = points.map(() => [0, 0, 0]);
  const mown: number[] = [];
  const wild: number[] = [];
  const isNear = points.map(([x, , z]) => distanceToCentreLine(x, z) < MOWN_REACH);
  for (let at = 0; at < triangles.length; at += 3) {
    const triangle = [triangles[at], triangles[at + 1], triangles[at + 2]];
    if (!isGrass(triangle, points, edges.length / 2)) continue;
    const normal = faceNormal(points[triangle[0]], points[triangle[1]], points[triangle[2]]);
    for (const index of triangle) normals[index] = add(normals[index], normal);
    (triangle.some((index) => isNear[index]) ? mown : wild).push(...triangle);
  }
  const vertices = points.map((position, index) => ({
    position,
    normal: normalize(normals[index]),
    colour: landColour(position[0], position[2]),
    uv: [(position[0] - CENTRE.x) / GRASS_TILE, position[2] / GRASS_TILE] as const,
  }));
  mesh.add(TEXTURE.grass, { vertices, indices: mown });
  mesh.add(TEXTURE.meadow, { vertices, indices: wild });
}
