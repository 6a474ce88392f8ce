import { type MeshBuilder, ring } from "../formats/mesh/mesh-builder.ts";
import type { Colour } from "../lib/colour.ts";
import { length2 } from "../lib/maths.ts";
import { noise } from "../lib/noise.ts";
import type { Vec3 } from "../lib/vec3.ts";

/** In the infield, where the ground is level. */
export const POND = { x: 60, z: -90, radius: 19 };

export function addPond(mesh: MeshBuilder): void {
  const rings: [share: number, colour: Colour][] = [[1.14, 0xd8c79a], [1, 0x62b4d8], [
    0.8,
    0x4499cf,
  ]];
  rings.forEach(([share, colour], layer) => {
    const shore = ring([0, 0, 0], 1, 24).map(([east, , north]): Vec3 => {
      const reach = POND.radius * share * (0.8 + 0.35 * noise(east + 4, north + 7));
      return [POND.x + east * reach, 0.1 * (layer + 1), POND.z + north * reach];
    });
    mesh.face([[POND.x, shore[0][1], POND.z], ...shore, shore[0]], { colour });
  });
}

export function isInPond(x: number, z: number): boolean {
  return length2(x - POND.x, z - POND.z) < 1.4 * POND.radius;
}
