// What a lane could be laid through without stopping a kart, though it would look wrong: bushes,
// spectators and loose barrels.
import type { Track } from "../formats/track/track.ts";
import type { Vec3 } from "../lib/vec3.ts";

/** Larger triangles are water, sky or fog. */
const LONGEST_SIDE = 12;
const KEY = { bits: 11, mask: 0x7ff };

/** Cubes of one metre. Those 2 km apart share a key, which only makes a lane seem a little worse. */
export class Clutter {
  readonly #cubes = new Set<number>();

  constructor({ instances }: Track) {
    for (const { levels, matrix, visible, collision, motion } of instances) {
      if (!visible) continue;
      const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz, , east, up, north] = matrix;
      const isSolid = collision !== null && motion === "still";
      for (const { positions, indices, material } of levels.at(-1)!.model.buffers) {
        if (isSolid && material.surface.solid) continue;
        // The middle of each triangle's first side stands for it.
        for (let at = 0; at < indices.length; at += 3) {
          const a = 3 * indices[at], b = 3 * indices[at + 1];
          if (Math.abs(positions[a] - positions[b]) > LONGEST_SIDE) continue;
          const x = (positions[a] + positions[b]) / 2;
          const y = (positions[a + 1] + positions[b + 1]) / 2;
          const z = (positions[a + 2] + positions[b + 2]) / 2;
          this.#cubes.add(keyOf(
            xx * x + yx * y + zx * z + east,
            xy * x + yy * y + zy * z + up,
            xz * x + yz * y + zz * z + north,
          ));
        }
      }
    }
  }

  /** Up to a kart's height over a point. */
  isOver([x, y, z]: Vec3): boolean {
    return this.#cubes.has(keyOf(x, y + 0.3, z)) || this.#cubes.has(keyOf(x, y + 1.3, z));
  }
}

function keyOf(x: number, y: number, z: number): number {
  const { bits, mask } = KEY;
  return (Math.floor(y) & 0xff) << 2 * bits | (Math.floor(x) & mask) << bits | Math.floor(z) & mask;
}
