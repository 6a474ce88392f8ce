// Our own kart, of about Tux's size. It stands on its origin and faces +z.
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  RingGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { QUARTER_TURN } from "../../lib/maths.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { bothSides, type Part, sculpt, slab } from "../sculpt.ts";

const CARBON = "#23262c";
export const RUBBER = "#17181b";
const METAL = "#aab2bd";
const TRIM = "#f4f6f8";

export const WHEEL_RADIUS = 0.15;

/** Front left, front right, rear left, rear right. */
export const WHEEL_POSITIONS: readonly Vec3[] = [
  [-0.35, WHEEL_RADIUS, 0.44],
  [0.35, WHEEL_RADIUS, 0.44],
  [-0.36, WHEEL_RADIUS, -0.44],
  [0.36, WHEEL_RADIUS, -0.44],
];

/** A shape drawn from the side, as pairs of length and height. */
function profile(outline: readonly number[], width: number, x = 0, round = 0.02): BufferGeometry {
  const points = Array.from(
    { length: outline.length / 2 },
    (_, at) => [outline[2 * at], outline[2 * at + 1]] as const,
  );
  return slab(points, width, round).rotateY(-QUARTER_TURN).translate(x, 0, 0);
}

function bodywork(paint: string): Part[] {
  return [
    [new BoxGeometry(0.56, 0.03, 1.1).translate(0, 0.07, 0), CARBON],
    [profile([0.72, 0.11, 0.7, 0.14, 0.42, 0.24, 0.16, 0.3, 0.12, 0.11], 0.17, 0, 0.035), paint],
    [profile([0.7, 0.18, 0.42, 0.28, 0.16, 0.34, 0.16, 0.3, 0.42, 0.24], 0.05, 0, 0.003), TRIM],
    [profile([0.16, 0.11, 0.16, 0.25, -0.3, 0.27, -0.56, 0.2, -0.56, 0.11], 0.3, 0, 0.03), paint],
    [profile([0.76, 0.07, 0.62, 0.11, 0.62, 0.07], 0.74, 0, 0.008), CARBON],
    [profile([-0.55, 0.5, -0.72, 0.56, -0.72, 0.535], 0.66, 0, 0.01), paint],
    [profile([-0.69, 0.585, -0.76, 0.63, -0.76, 0.615], 0.66, 0, 0.005), TRIM],
    ...bothSides((side) => [
      [profile([0.22, 0.11, 0.14, 0.19, -0.22, 0.22, -0.24, 0.11], 0.11, side * 0.28, 0.03), paint],
      [profile([0.77, 0.06, 0.74, 0.12, 0.61, 0.15, 0.61, 0.06], 0.008, side * 0.38, 0.004), paint],
      [
        profile([-0.53, 0.47, -0.58, 0.6, -0.78, 0.65, -0.76, 0.48], 0.008, side * 0.34, 0.004),
        CARBON,
      ],
      [
        profile([-0.46, 0.2, -0.6, 0.52, -0.65, 0.52, -0.55, 0.2], 0.012, side * 0.13, 0.003),
        CARBON,
      ],
    ]),
  ];
}

function machinery(): Part[] {
  const axle = (z: number): BufferGeometry =>
    new CylinderGeometry(0.018, 0.018, 0.66, 6).rotateZ(QUARTER_TURN).translate(0, WHEEL_RADIUS, z);
  const pipe = (radius: number, length: number, x: number): BufferGeometry =>
    new CylinderGeometry(radius, radius, length, 10).rotateX(QUARTER_TURN).translate(
      x,
      0.27,
      -0.58,
    );
  return [
    [axle(0.44), METAL],
    [axle(-0.44), METAL],
    [new BoxGeometry(0.24, 0.14, 0.2).translate(0, 0.32, -0.43), CARBON],
    [new BoxGeometry(0.09, 0.05, 0.02).translate(0, 0.17, -0.6), "#ff3b30"],
    [new TorusGeometry(0.085, 0.016, 6, 14).rotateX(0.5).translate(0, 0.41, 0.16), CARBON],
    ...bothSides((side) => [
      [pipe(0.042, 0.22, side * 0.17), METAL],
      [pipe(0.03, 0.225, side * 0.17), RUBBER],
    ]),
  ];
}

function driver(paint: string): Part[] {
  const head = (shell: BufferGeometry): BufferGeometry => shell.translate(0, 0.64, -0.1);
  return [
    [profile([-0.22, 0.25, -0.28, 0.46, -0.3, 0.46, -0.28, 0.25], 0.22), CARBON],
    [new CapsuleGeometry(0.115, 0.12, 4, 12).scale(1.2, 1, 0.9).translate(0, 0.37, -0.13), TRIM],
    [head(new SphereGeometry(0.14, 18, 12)), paint],
    [head(new TorusGeometry(0.114, 0.034, 8, 24).rotateY(QUARTER_TURN)), TRIM],
    [head(new SphereGeometry(0.148, 12, 4, 0.45, 2.24, 1.2, 0.6)), RUBBER],
    ...bothSides((side) => [
      [new CapsuleGeometry(0.036, 0.22, 3, 8).rotateX(1.75).translate(side * 0.12, 0.43, 0), TRIM],
      [new SphereGeometry(0.042, 8, 6).translate(side * 0.1, 0.41, 0.15), paint],
    ]),
  ];
}

export function ownBody(paint: string): BufferGeometry {
  return sculpt([...bodywork(paint), ...machinery(), ...driver(paint)]);
}

/** Its axle runs along x. The material's colour shows only on the white band and the hub. */
export function ownWheel(): BufferGeometry {
  const disc = (radius: number, width: number): BufferGeometry =>
    new CylinderGeometry(radius, radius, width, 18).rotateZ(QUARTER_TURN);
  const ring = (radius: number, tube: number, x: number): BufferGeometry =>
    new TorusGeometry(radius, tube, 5, 18).rotateY(QUARTER_TURN).translate(x, 0, 0);
  return sculpt([
    [disc(WHEEL_RADIUS, 0.11), "#0c0c0c"],
    [disc(WHEEL_RADIUS + 0.002, 0.025), "white"],
    [disc(0.03, 0.17), "white"],
    [new BoxGeometry(0.15, 0.17, 0.025), "gray"],
    [new BoxGeometry(0.15, 0.025, 0.17), "gray"],
    ...bothSides((side) => [
      [ring(WHEEL_RADIUS - 0.032, 0.032, side * 0.055), "#0c0c0c"],
      [ring(0.105, 0.012, side * 0.078), "white"],
    ]),
  ]);
}

/** Of radius 1 and width 1. */
export function plainTyre(): BufferGeometry {
  return new CylinderGeometry(1, 1, 0.96, 10).rotateZ(QUARTER_TURN);
}

/** A stripe round the tread and a ring on each wall, for a wheel of radius 1 and width 1. */
export function compoundBand(): BufferGeometry {
  return sculpt([
    [new CylinderGeometry(1.03, 1.03, 0.22, 18, 1, true).rotateZ(QUARTER_TURN), "white"],
    ...bothSides((side) => [[
      new RingGeometry(0.68, 0.82, 18).rotateY(side * QUARTER_TURN).translate(side * 0.5, 0, 0),
      "white",
    ]]),
  ]);
}
