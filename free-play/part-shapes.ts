import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  OctahedronGeometry,
  TorusGeometry,
} from "three";
import { mergeGeometries } from "three/examples/jsm/utils/BufferGeometryUtils.js";
import { QUARTER_TURN } from "../lib/maths.ts";
import { bothSides, type Part as Piece, sculpt, slab } from "../view/sculpt.ts";
import { type PartName, PARTS } from "./parts.ts";

const DARK = "#23262c";

/** Body parts, where they sit on a kart. */
const FITTED: Partial<Record<PartName, (colour: string) => Piece[]>> = {
  noseCone: (
    colour,
  ) => [[new ConeGeometry(0.2, 0.75, 12).rotateX(QUARTER_TURN).translate(0, 0.25, 1), colour]],
  ram: (colour) => [
    [
      slab([[-0.55, 0], [0, 0.35], [0.55, 0]], 0.3).rotateX(QUARTER_TURN).translate(0, 0.25, 0.72),
      colour,
    ],
  ],
  wings: (colour) =>
    bothSides((side) => [
      [
        slab(
          [[0.25 * side, 0.35], [1.4 * side, -0.2], [1.4 * side, -0.45], [0.25 * side, -0.3]],
          0.02,
        ).rotateX(QUARTER_TURN).rotateZ(0.12 * side).translate(0, 0.32, 0),
        colour,
      ],
      [new BoxGeometry(0.03, 0.22, 0.3).translate(1.4 * side, 0.57, -0.33), "#e5392f"],
    ]),
  skirts: (colour) =>
    bothSides((side) => [[new BoxGeometry(0.1, 0.2, 1.3).translate(0.52 * side, 0.16, 0), colour]]),
  turbine: (colour) => [
    [
      new CylinderGeometry(0.21, 0.16, 0.5, 14).rotateX(QUARTER_TURN).translate(0, 0.5, -0.85),
      colour,
    ],
    [
      new CylinderGeometry(0.13, 0.13, 0.52, 14).rotateX(QUARTER_TURN).translate(0, 0.5, -0.85),
      DARK,
    ],
  ],
  airBrake: (colour) =>
    bothSides((
      side,
    ) => [[
      new BoxGeometry(0.38, 0.4, 0.03).rotateX(-0.5).translate(0.32 * side, 0.6, -0.85),
      colour,
    ]]),
};

/** Null for a part that does not show on the kart. */
export function fittedGeometry(name: PartName): BufferGeometry | null {
  const pieces = FITTED[name]?.(PARTS[name].colour);
  return pieces ? sculpt(pieces) : null;
}

/** As it lies on the track: a gem for a stat, and otherwise a shape inside a ring. */
export function looseGeometry(name: PartName): BufferGeometry {
  const { slot, colour } = PARTS[name];
  if (slot === "stat") return sculpt([[new OctahedronGeometry(0.42).scale(1, 1.3, 1), colour]]);
  const core = fittedGeometry(name) ?? sculpt([[new IcosahedronGeometry(1), colour]]);
  core.center().computeBoundingSphere();
  const scale = 0.55 / core.boundingSphere!.radius;
  const ring = sculpt([[new TorusGeometry(0.72, 0.06, 6, 24), colour]]);
  return mergeGeometries([core.scale(scale, scale, scale), ring]);
}
