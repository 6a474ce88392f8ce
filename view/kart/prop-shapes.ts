// Our own models of the powerups, each about a metre across and centred on its origin. One model
// serves as the projectile, the attachment and the sign above a box.
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import type { Powerup } from "../../formats/powerups.ts";
import { QUARTER_TURN } from "../../lib/maths.ts";
import { bothSides, type Part, sculpt, slab } from "../sculpt.ts";

export type PropShape = Powerup | "bomb" | "gum";

const PINK = "#ff7ac2";
const DARK = "#23262c";
const WOOD = "#c99a5b";
const RED = "#e5392f";
const STEEL = "#7d8794";

function ball(radius: number, x = 0, y = 0, z = 0): BufferGeometry {
  return new SphereGeometry(radius, 14, 10).translate(x, y, z);
}

function rod(radius: number, length: number, y = 0): BufferGeometry {
  return new CylinderGeometry(radius, radius, length, 14).translate(0, y, 0);
}

function arrow(): BufferGeometry {
  const half = [[-0.4, 0.07], [0.1, 0.07], [0.1, 0.2]] as const;
  return slab([...half, [0.42, 0], ...half.map(([x, y]) => [x, -y] as const).reverse()], 0.1);
}

function star(): BufferGeometry {
  const corner = (_: unknown, index: number): [number, number] => {
    const [radius, angle] = [index % 2 ? 0.22 : 0.5, index * Math.PI / 5];
    return [radius * Math.sin(angle), radius * Math.cos(angle)];
  };
  return slab(Array.from({ length: 10 }, corner), 0.1);
}

function canopy(): Part[] {
  return Array.from({ length: 8 }, (_, panel): Part[] => {
    const from = panel * Math.PI / 4;
    const cord = rod(0.006, 0.78).rotateZ(0.66).translate(-0.24, -0.2, 0).rotateY(from);
    const cloth = new SphereGeometry(0.5, 2, 5, from, Math.PI / 4, 0, 1.35);
    return [[cloth, panel % 2 ? RED : "white"], [cord, "white"]];
  }).flat();
}

const SHAPES: Record<PropShape, () => Part[]> = {
  "bubblegum": () => [[ball(0.4), PINK]],
  "gum": () => [
    [ball(0.42).scale(1, 0.45, 1), PINK],
    ...bothSides((side) => [[ball(0.24, side * 0.3, 0, side * 0.2).scale(1, 0.5, 1), PINK]]),
  ],
  "cake": () => [
    [rod(0.38, 0.3, -0.08), "#7a4526"],
    [rod(0.41, 0.12, 0.1), "#fff1dc"],
    [ball(0.1, 0, 0.25), RED],
  ],
  "bowling": () => [
    [ball(0.45), "#2b3a8f"],
    [ball(0.07, 0, 0.39), "white"],
    ...bothSides((side) => [[ball(0.07, side * 0.11, 0.32, 0.2), "white"]]),
  ],
  "zipper": () =>
    [-0.3, 0.1].map((y) => [
      slab([[-0.4, 0], [0, 0.2], [0.4, 0], [0.4, 0.2], [0, 0.42], [-0.4, 0.2]], 0.1)
        .translate(0, y, 0),
      "#ff9d1c",
    ]),
  "plunger": () => [
    [new ConeGeometry(0.28, 0.3, 14).rotateX(-QUARTER_TURN).translate(0, 0, 0.35), RED],
    [rod(0.04, 0.8).rotateX(QUARTER_TURN).translate(0, 0, -0.1), WOOD],
  ],
  "switch": () => [
    [arrow().translate(0, 0.22, 0), "#3ddc84"],
    [arrow().rotateZ(Math.PI).translate(0, -0.22, 0), RED],
  ],
  "swatter": () => [
    [new BoxGeometry(0.42, 0.46, 0.03).translate(0, 0.28, 0), "#3ddc84"],
    [rod(0.025, 0.6, -0.22), DARK],
  ],
  "rubber-ball": () => [
    [ball(0.45), "#f07818"],
    ...[0, QUARTER_TURN].map((turn): Part => [
      new TorusGeometry(0.445, 0.015, 4, 20).rotateY(turn),
      DARK,
    ]),
  ],
  "parachute": canopy,
  "nitro-hack": () => [
    [new CapsuleGeometry(0.2, 0.45, 4, 12), RED],
    [rod(0.21, 0.18), DARK],
    [rod(0.07, 0.14, 0.46), DARK],
  ],
  "electro-shield": () => [[
    slab([[0.15, 0.5], [-0.3, -0.06], [-0.02, -0.06], [-0.15, -0.5], [0.3, 0.1], [0.02, 0.1]], 0.1),
    "#4fd8ff",
  ]],
  "mini-wish": () => [[star(), "#ffd83d"]],
  "anchor": () => [
    [rod(0.05, 0.75, -0.03), STEEL],
    [new TorusGeometry(0.35, 0.055, 6, 12, Math.PI).rotateZ(Math.PI).translate(0, -0.08, 0), STEEL],
    [new TorusGeometry(0.09, 0.03, 6, 10).translate(0, 0.42, 0), STEEL],
    [new BoxGeometry(0.4, 0.07, 0.07).translate(0, 0.22, 0), STEEL],
  ],
  "bomb": () => [[ball(0.38), DARK], [rod(0.09, 0.14, 0.4), STEEL], [ball(0.07, 0, 0.53), RED]],
};

export function propGeometry(shape: PropShape): BufferGeometry {
  return sculpt(SHAPES[shape]());
}
