// What karts drive on and bump into: the surface, its shoulders and its walls.
import { faceNormal, MeshBuilder, type Paint } from "../formats/mesh/mesh-builder.ts";
import { blend, brighten, type Colour, CONCRETE, RACING_RED } from "../lib/colour.ts";
import { along, normalize, UP, type Vec3 } from "../lib/vec3.ts";
import { type Lane, type Section, STRIPS } from "./description.ts";
import { TEXTURES } from "./names.ts";
import { SHOULDER } from "./sections.ts";
import { pointFromEdge, pointOn, runsOf, widthOf } from "./surface.ts";

/** Metres after which the texture repeats. */
const TILE = 5;
/** A shoulder ends this far under the ground, so that it rises out of it with no step. */
const BURIED = 0.02;
const WALL = { height: 0.8, thickness: 0.3, footing: 0.9, block: 2 };
/** A wall towards the road keeps this far from it, and leaves this many sections open at each end. */
const PIT_WALL = { roadGap: 2, opening: 3, shortest: 6 };
/** A wall where the lane is narrower than this would be in the racers' way. */
const LEAST_GUARDED = 1.2;
export const PAINT_WHITE: Colour = 0xf4f4f0;

export function solidModel(lane: Lane): MeshBuilder {
  const mesh = new MeshBuilder();
  addSurface(mesh, lane);
  const { sections, plan } = lane;
  const isNearDrop = (row: number, edge: 0 | 1): boolean =>
    sections.slice(Math.max(0, row - 3), row + 4).some(({ feet }) => feet[edge] === null);
  const outer = runsOf(
    sections,
    (section, row) => isNearDrop(row, 1) && widthOf(section) + section.roadGap > LEAST_GUARDED,
  );
  for (const run of outer) addWall(mesh, lane, 1, run, false);
  const { roadGap, opening, shortest } = PIT_WALL;
  const islands = runsOf(sections, (section) => plan.wall !== "none" && section.roadGap >= roadGap)
    .map(([first, last]): [number, number] => [first + opening, last - opening])
    .filter(([first, last]) => last - first >= shortest);
  for (const run of islands) addWall(mesh, lane, 0, run, plan.wall === "barriers");
  const inner = runsOf(
    sections,
    (section, row) =>
      section.roadGap > 0 && isNearDrop(row, 0) &&
      !islands.some(([first, last]) => row > first && row < last),
  );
  for (const run of inner) addWall(mesh, lane, 0, run, false);
  return mesh;
}

function shoulderOf(section: Section, edge: 0 | 1): Vec3 {
  const foot = section.feet[edge];
  const [x, y, z] = pointFromEdge(section, edge, foot === null ? -WALL.thickness : -SHOULDER);
  return [x, (foot ?? y) - BURIED, z];
}

/** One sheet with shared corners, as the game blends their normals under a kart's wheels. */
function addSurface(mesh: MeshBuilder, { sections, side, plan }: Lane): void {
  const rows = sections.map((section) => [
    shoulderOf(section, 0),
    ...section.heights.map((_, column) => pointOn(section, column / STRIPS)),
    shoulderOf(section, 1),
  ]);
  const columns = rows[0].length;
  const points = rows.flat();
  const normals = points.map((): Vec3 => [0, 0, 0]);
  const indices: number[] = [];
  for (let at = 0; at + columns < points.length; at++) {
    const column = at % columns;
    if (column === columns - 1) continue;
    const [near, far] = [at, at + columns];
    for (const triangle of [[near, far, far + 1], [near, far + 1, near + 1]]) {
      const [a, b, c] = side > 0 ? triangle : triangle.reverse();
      indices.push(a, b, c);
      const isShoulder = column === 0 || column === columns - 2;
      const normal = faceNormal(points[a], points[b], points[c]);
      for (const corner of triangle) {
        normals[corner] = along(normals[corner], normal, isShoulder ? 0.01 : 1);
      }
    }
  }
  // Texture places are half floats, which are only fine enough near 0.
  const [east, , north] = points[points.length >> 1];
  const vertices = points.map((position, at) => ({
    position,
    normal: normalize(normals[at]),
    colour: at % columns % (columns - 1) === 0 ? brighten(plan.colour, 0.9) : plan.colour,
    uv: [(position[0] - east) / TILE, (position[2] - north) / TILE] as const,
  }));
  mesh.add(TEXTURES.surface, { vertices, indices });
}

/** Just outside an edge. Its ends slope down, so that a kart is not stopped dead by one. */
function addWall(
  mesh: MeshBuilder,
  { sections, side, plan }: Lane,
  edge: 0 | 1,
  [first, last]: [number, number],
  inBlocks: boolean,
): void {
  const profile = (row: number): Vec3[] => {
    const [near, far] = [0, -WALL.thickness].map((out) => pointFromEdge(sections[row], edge, out));
    const height = WALL.height *
      (inBlocks ? 1 : Math.min(1, 0.05 + (row - first) / 2, 0.05 + (last - row) / 2));
    const corners = [
      along(near, UP, -WALL.footing),
      along(near, UP, height),
      along(far, UP, height),
      along(far, UP, -WALL.footing),
    ];
    return side > 0 === (edge === 1) ? corners : corners.reverse();
  };
  for (let row = first; row < last; row++) {
    const [block, part] = [
      Math.floor((row - first) / (WALL.block + 1)),
      (row - first) % (WALL.block + 1),
    ];
    if (inBlocks && part === WALL.block) continue;
    const stripe = block % 2 ? RACING_RED : PAINT_WHITE;
    const paint = (colour: Colour): Paint => ({
      texture: TEXTURES.paint,
      colour,
      area: [0, 0, 0.3, 0.3],
    });
    const flank = paint(inBlocks ? stripe : blend(CONCRETE, plan.colour, 0.55));
    const [from, to] = [profile(row), profile(row + 1)];
    from.forEach((corner, at) => {
      const next = (at + 1) % from.length;
      mesh.face([corner, to[at], to[next], from[next]], at === 1 ? paint(stripe) : flank);
    });
    if (row === first || (inBlocks && part === 0)) mesh.face(from, flank);
    if (row === last - 1 || (inBlocks && part === WALL.block - 1)) {
      mesh.face(to.toReversed(), flank);
    }
  }
}
