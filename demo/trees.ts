import { MeshBuilder, rectangle, ring } from "../formats/mesh/mesh-builder.ts";
import { blend, type Colour } from "../lib/colour.ts";
import { length2 } from "../lib/maths.ts";
import { noise, speckle } from "../lib/noise.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { isBuiltUp } from "./buildings.ts";
import { BARRIER_OFFSET, CENTRE, distanceToCentreLine, stations } from "./circuit.ts";
import { isInPond } from "./pond.ts";
import { landHeight } from "./terrain.ts";
import { TEXTURE } from "./texture-names.ts";

const WOODS = { radius: 250, spacing: 14 };
const BARK = 0x6b4a32;

function trunk(height: number): MeshBuilder {
  const mesh = new MeshBuilder();
  mesh.tube(ring([0, -1, 0], 0.42, 4), ring([0, height, 0], 0.26, 4), { colour: BARK });
  return mesh;
}

function pine(): MeshBuilder {
  const mesh = trunk(2);
  [[1.7, 3, 6], [4, 2.35, 8], [6.3, 1.6, 10.4]].forEach(([bottom, radius, tip], tier) => {
    const skirt = ring([0, bottom, 0], radius, 6, tier / 2);
    const colour = blend(0x2a6a40, 0x458f4c, tier / 2);
    mesh.tube(skirt, ring([0, tip, 0], 0, 6), { colour });
    if (tier === 0) mesh.face(skirt.toReversed(), { colour });
  });
  return mesh;
}

function broadleaf(shade: Colour, light: Colour): MeshBuilder {
  const mesh = trunk(3);
  const levels = [[2.2, 0], [3.1, 2.7], [5.3, 3.3], [7.3, 2.1], [8.1, 0]]
    .map(([y, radius], level) => ring([0, y, 0], radius, 6, level / 2));
  levels.slice(1).forEach((upper, level) => {
    const lower = levels[level];
    lower.forEach((point, at) => {
      const next = (at + 1) % lower.length;
      const colour = blend(shade, light, (level + speckle(at, level)) / 4);
      mesh.face([lower[next], upper[at], point], { colour });
      mesh.face([lower[next], upper[next], upper[at]], { colour });
    });
  });
  return mesh;
}

/** Library objects by name. */
export const TREE_MODELS = {
  pitwall_pine: pine,
  pitwall_oak: (): MeshBuilder => broadleaf(0x3d8038, 0x7dba48),
  pitwall_maple: (): MeshBuilder => broadleaf(0xc4602a, 0xf0b13c),
};

export interface Tree {
  library: keyof typeof TREE_MODELS;
  position: Vec3;
  degrees: number;
  size: number;
}

export function plantTrees(): Tree[] {
  const offsets = stations(-WOODS.radius, WOODS.radius, WOODS.spacing);
  return offsets.flatMap((east, column) =>
    offsets.flatMap((north, row): Tree[] => {
      const roll = (salt: number): number => speckle(column + 100 * salt, row);
      const x = CENTRE.x + east + (roll(1) - 0.5) * WOODS.spacing;
      const z = CENTRE.z + north + (roll(2) - 0.5) * WOODS.spacing;
      if (length2(east, north) > WOODS.radius || isBuiltUp(x, z) || isInPond(x, z)) return [];
      const clearance = distanceToCentreLine(x, z) - BARRIER_OFFSET;
      const density = noise(x / 55 + 3, z / 55 + 9) + 0.3 - clearance / 170;
      if (clearance < 5 || roll(3) > 1.6 * density - 0.4) return [];
      const broad = roll(4) < 0.16 ? "pitwall_maple" : "pitwall_oak";
      return [{
        library: noise(x / 80, z / 80 + 40) + 0.4 * roll(5) > 0.68 ? "pitwall_pine" : broad,
        position: [x, landHeight(x, z), z],
        degrees: 360 * roll(6),
        size: 0.95 + 0.65 * roll(7),
      }];
    })
  );
}

/** Soft patches, which seat the trees on the grass where no real shadows are drawn. */
export function addTreeShadows(mesh: MeshBuilder): void {
  for (const { position, size } of plantTrees()) {
    const [x, z, radius] = [position[0] + 1.6 * size, position[2] + 1.3 * size, 4.4 * size];
    const corners = rectangle(x - radius, z - radius, x + radius, z + radius, 0)
      .map(([east, , north]): Vec3 => [east, landHeight(east, north) + 0.15, north]);
    mesh.face(corners, { texture: TEXTURE.shadow });
  }
}
