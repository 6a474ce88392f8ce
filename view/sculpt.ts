// Small models of our own, put together from coloured primitives and drawn in one call.
import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  ExtrudeGeometry,
  Shape,
  Vector2,
} from "three";
import { mergeGeometries } from "three/examples/jsm/utils/BufferGeometryUtils.js";

export type Part = readonly [geometry: BufferGeometry, colour: string];

/** Draw the result with a material that has `vertexColors`. */
export function sculpt(parts: readonly Part[]): BufferGeometry {
  return mergeGeometries(parts.map(([part, colour]) => {
    const geometry = part.index ? part.toNonIndexed() : part;
    const rgb = new Color(colour).toArray();
    const colours = new Float32Array(geometry.attributes.position.count * 3);
    colours.forEach((_, at) => colours[at] = rgb[at % 3]);
    return geometry.setAttribute("color", new BufferAttribute(colours, 3));
  }));
}

/** An outline in x and y, given a thickness along z and centred on it, with rounded edges. */
export function slab(
  outline: readonly (readonly [x: number, y: number])[],
  thickness: number,
  rounding = 0.015,
): BufferGeometry {
  const shape = new Shape(outline.map(([x, y]) => new Vector2(x, y)));
  const bevel = { bevelSize: rounding, bevelThickness: rounding, bevelSegments: 2 };
  return new ExtrudeGeometry(shape, { depth: thickness, ...bevel }).translate(0, 0, -thickness / 2);
}

/** A part and its twin on the other side. */
export function bothSides(make: (side: number) => Part[]): Part[] {
  return [-1, 1].flatMap(make);
}
