// What a lane could be laid through without stopping a kart, though it would look wrong: bushes,
// spectators and loose barrels.
import { canMove } from "../formats/track/objects.ts";
import type { Instance, ModelBuffer } from "../formats/track/track.ts";
import { transformPoint } from "../lib/matrix.ts";
import { distance, mix, type Vec3 } from "../lib/vec3.ts";
import type { Road } from "./road.ts";

/** Larger triangles are water, sky or fog. */
const LONGEST_SIDE = 14;
/** Only what is within a block of the road's middle is looked at. */
const BLOCK = 20;
const KEY = { bits: 11, mask: 0x7ff };

/** Cubes of one metre. Those 2 km apart share a key, which only makes a lane seem a little worse. */
export class Clutter {
  readonly #cubes = new Set<number>();
  readonly #blocks = new Set<number>();

  constructor({ course, stations }: Road) {
    for (const { centre: [x, y, z] } of stations) {
      for (let block = 0; block < 27; block++) {
        const [east, up, north] = [1, 3, 9].map((size) => Math.floor(block / size) % 3 - 1);
        this.#blocks.add(keyOf([x + BLOCK * east, y + 4 * up, z + BLOCK * north], BLOCK));
      }
    }
    for (const instance of course.track.instances.filter(({ visible }) => visible)) {
      const isSolid = instance.collision !== null && !canMove(instance);
      for (const buffer of instance.levels.at(-1)!.model.buffers) {
        if (!isSolid || !buffer.material.surface.solid) this.#add(buffer, instance);
      }
    }
  }

  /** Up to the height of a sign over a point. */
  isOver([x, y, z]: Vec3): boolean {
    return [0.4, 1.4, 2.4].some((height) => this.#cubes.has(keyOf([x, y + height, z])));
  }

  #add({ positions, indices }: ModelBuffer, { matrix }: Instance): void {
    const corner = (at: number): Vec3 => {
      const first = 3 * indices[at];
      return transformPoint(matrix, [positions[first], positions[first + 1], positions[first + 2]]);
    };
    for (let at = 0; at < indices.length; at += 3) {
      const a = corner(at);
      if (!this.#blocks.has(keyOf(a, BLOCK))) continue;
      const [b, c] = [corner(at + 1), corner(at + 2)];
      const steps = Math.ceil(Math.max(distance(a, b), distance(a, c)));
      for (let row = 0; row <= steps && steps <= LONGEST_SIDE; row++) {
        const [from, to] = [mix(a, b, row / steps), mix(a, c, row / steps)];
        for (let step = 0; step <= row; step++) {
          this.#cubes.add(keyOf(mix(from, to, step / (row || 1))));
        }
      }
    }
  }
}

function keyOf([x, y, z]: Vec3, size = 1): number {
  const { bits, mask } = KEY;
  return (Math.floor(y / size) & 0xff) << 2 * bits | (Math.floor(x / size) & mask) << bits |
    Math.floor(z / size) & mask;
}
