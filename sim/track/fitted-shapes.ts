import type { Bounds } from "../../formats/mesh/mesh.ts";
import type { Shape } from "../../formats/track/track.ts";
import { FULL_TURN } from "../../lib/maths.ts";
import { midpoint, scale, subtract } from "../../lib/vec3.ts";

export interface Triangles {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

/** A circle round the shape's axis, as fractions of the bounds' half size. */
type Ring = readonly [height: number, radius: number];

const ROUND_SIDES = 12;
const SPHERE_BANDS = 6;
const SPHERE: Ring[] = Array.from({ length: SPHERE_BANDS + 1 }, (_, band) => {
  const angle = Math.PI * band / SPHERE_BANDS;
  return [-Math.cos(angle), Math.sin(angle)];
});
const CONE: Ring[] = [[-1, 0], [-1, 1], [1, 0]];
const CYLINDER: Ring[] = [[-1, 0], [-1, 1], [1, 1], [1, 0]];
/** A four-sided cylinder whose corners are those of the bounds. */
const BOX: Ring[] = CYLINDER.map(([height, radius]) => [height, radius * Math.SQRT2]);

/** The triangles of a simple shape that fills a model's bounds, in the model's frame. */
export function fittedShape(shape: Exclude<Shape, "exact">, bounds: Bounds): Triangles {
  const centre = midpoint(bounds.min, bounds.max);
  const half = scale(subtract(bounds.max, bounds.min), 0.5);
  if (shape === "box") return revolve(BOX, 4, 1, centre, half);
  if (shape === "sphere") {
    const radius = Math.max(...half);
    return revolve(SPHERE, ROUND_SIDES, 1, centre, [radius, radius, radius]);
  }
  const axis = "XYZ".indexOf(shape.slice(-1));
  return revolve(shape.startsWith("cone") ? CONE : CYLINDER, ROUND_SIDES, axis, centre, half);
}

function revolve(
  rings: Ring[],
  sides: number,
  axis: number,
  centre: readonly number[],
  half: readonly number[],
): Triangles {
  const positions: number[] = [];
  const indices: number[] = [];
  rings.forEach(([height, radius], ring) => {
    for (let side = 0; side < sides; side++) {
      const angle = FULL_TURN * (side + 0.5) / sides;
      const local = [height, radius * Math.cos(angle), radius * Math.sin(angle)];
      for (let at = 0; at < 3; at++) {
        positions.push(centre[at] + half[at] * local[(at - axis + 3) % 3]);
      }
      if (ring === 0) continue;
      const here = ring * sides + side;
      const beside = ring * sides + (side + 1) % sides;
      if (radius > 0) indices.push(here, here - sides, beside);
      if (rings[ring - 1][1] > 0) indices.push(beside, here - sides, beside - sides);
    }
  });
  return { positions, indices };
}
