import { type MeshBuilder, type Paint, rectangle } from "../formats/mesh/mesh-builder.ts";
import { type Colour, WHITE } from "../lib/colour.ts";
import type { Vec3 } from "../lib/vec3.ts";
import {
  CORNERS,
  HALF_WIDTH,
  LAP_LENGTH,
  LEFT,
  pointAt,
  type Side,
  SIDES,
  stations,
} from "./circuit.ts";
import { signArea } from "./signs.ts";
import { TEXTURE } from "./texture-names.ts";
import { grassOffsetAt, kerbWidthAt, PIT_BOXES, PIT_LANE, vergeAt } from "./verges.ts";

export const ROAD_STATIONS: readonly number[] = stations(0, LAP_LENGTH, 2.5);
export const GRID = { slots: 20, perRow: 2, forwards: 3, sidewards: 4.5 };
const BOOST_PAD = { from: CORNERS[2].to + 8, length: 6, left: -4.5, right: -0.5 };

const STATIONS_PER_ROAD_TEXTURE = 5;
const VERGE_TILE = 6;
const PAINT_HEIGHT = 0.02;
const LINE_WIDTH = 0.16;
/** The game puts the first kart's centre this far behind the line, plus one grid step. */
const GRID_SETBACK = 0.75;
const CHEQUER_SIZE = 0.75;

function addBand(
  mesh: MeshBuilder,
  [from, to]: readonly number[],
  side: Side,
  offsets: (distance: number) => number[],
  paint: Paint,
): void {
  const [[innerFrom, outerFrom], [innerTo, outerTo]] = [from, to].map((distance) =>
    offsets(distance).map((offset) => pointAt(distance, side * offset))
  );
  const corners = [innerFrom, innerTo, outerTo, outerFrom];
  mesh.face(side === LEFT ? corners.toReversed() : corners, paint);
}

function addSlice(mesh: MeshBuilder, index: number): void {
  const span = ROAD_STATIONS.slice(index, index + 2);
  const bottom = (index % STATIONS_PER_ROAD_TEXTURE) / STATIONS_PER_ROAD_TEXTURE;
  const top = bottom + 1 / STATIONS_PER_ROAD_TEXTURE;
  for (const side of SIDES) {
    const kerbEdge = (distance: number): number => HALF_WIDTH + kerbWidthAt(distance, side);
    const left = side === LEFT ? 0 : 0.5;
    const road: Paint = {
      texture: TEXTURE.road,
      area: [left, top, left + 0.5, bottom],
    };
    const [near, far] = side === LEFT ? [-HALF_WIDTH, 0] : [0, HALF_WIDTH];
    mesh.face(patch(span[0], span[1], near, far, 0), road);
    addBand(mesh, span, side, (at) => [HALF_WIDTH, kerbEdge(at)], { texture: TEXTURE.kerb });
    const verge = span.map((at) => vergeAt(at, side)).find(({ width }) => width > 0);
    if (!verge) continue;
    addBand(mesh, span, side, (at) => [kerbEdge(at), grassOffsetAt(at, side)], {
      texture: TEXTURE[verge.surface],
      tile: VERGE_TILE,
    });
  }
}

function patch(from: number, to: number, left: number, right: number, lift: number): Vec3[] {
  return [[from, left], [to, left], [to, right], [from, right]]
    .map(([distance, sideways]) => pointAt(distance, sideways, lift));
}

/** On the level ground of the start straight. */
function addPaint(
  mesh: MeshBuilder,
  [x0, z0, x1, z1]: readonly number[],
  colour: Colour = WHITE,
): void {
  mesh.face(rectangle(x0, z0, x1, z1, PAINT_HEIGHT), { texture: TEXTURE.paint, colour });
}

function addGridMarks(mesh: MeshBuilder): void {
  for (let slot = 0; slot < GRID.slots; slot++) {
    const limit = (GRID.perRow - 0.5) * GRID.sidewards / 2;
    const stagger = Math.floor(slot / GRID.perRow) % 2 === 0 ? GRID.sidewards / 2 : 0;
    const x = stagger + (slot % GRID.perRow) * GRID.sidewards - limit;
    const front = 1.1 - GRID_SETBACK - (slot + 1) * GRID.forwards;
    addPaint(mesh, [x - 0.9, front, x + 0.9, front + LINE_WIDTH]);
    for (const edge of [x - 0.9, x + 0.9 - LINE_WIDTH]) {
      addPaint(mesh, [edge, front - 0.8, edge + LINE_WIDTH, front]);
    }
  }
}

function addPitMarks(mesh: MeshBuilder): void {
  const { wall, boxesX } = PIT_LANE;
  for (const z of stations(wall.from, wall.to, 4)) {
    addPaint(mesh, [boxesX - 3.2, z - 1, boxesX - 3.2 + LINE_WIDTH, z + 1]);
  }
  for (const z of [wall.from, wall.to]) {
    addPaint(mesh, [wall.x, z - 0.2, PIT_LANE.garages.x, z + 0.2]);
  }
  for (const { name, z, colour } of PIT_BOXES) {
    const [left, right, back, front] = [boxesX - 2, boxesX + 2, z - 3, z + 3];
    for (const x of [left, right]) addPaint(mesh, [x - 0.12, back, x + 0.12, front], colour);
    for (const end of [back, front]) {
      addPaint(mesh, [left - 0.12, end - 0.12, right + 0.12, end + 0.12], colour);
    }
    mesh.face(rectangle(left, back - 1.9, right, back - 0.3, PAINT_HEIGHT), {
      texture: TEXTURE.floorSigns,
      area: signArea(name),
    });
  }
}

export function addRoad(mesh: MeshBuilder): void {
  for (let index = 0; index < ROAD_STATIONS.length - 1; index++) addSlice(mesh, index);
  mesh.face(patch(-CHEQUER_SIZE * 1.5, CHEQUER_SIZE * 1.5, -HALF_WIDTH, HALF_WIDTH, PAINT_HEIGHT), {
    texture: TEXTURE.chequer,
    area: [0, 0, HALF_WIDTH / CHEQUER_SIZE, 1.5],
  });
  const { from, length, left, right } = BOOST_PAD;
  mesh.face(patch(from, from + length, left, right, 2 * PAINT_HEIGHT), {
    texture: TEXTURE.boost,
    area: [0, 0, 1, 2],
  });
  addGridMarks(mesh);
  addPitMarks(mesh);
}
