// Our own models of the items, each standing on its origin.
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { QUARTER_TURN } from "../../lib/maths.ts";
import { type Part, sculpt } from "../sculpt.ts";

/** Parts painted like this take the colour of their item. */
const OWN = "#ffffff";
const RUBBER = "#3a3a3a";

function box(width: number, height: number, depth: number, centreY: number): BufferGeometry {
  return new BoxGeometry(width, height, depth).translate(0, centreY, 0);
}

function tyre(level: number): Part[] {
  const y = 0.17 + level * 0.33;
  const wall = new TorusGeometry(0.35, 0.17, 8, 20).rotateX(QUARTER_TURN).translate(0, y, 0);
  const tread = new CylinderGeometry(0.53, 0.53, 0.11, 20, 1, true).translate(0, y, 0);
  return [[wall, OWN], [tread, RUBBER]];
}

function nitro(size: number): Part[] {
  const parts: Part[] = [
    [new CapsuleGeometry(0.26, 0.5, 4, 12).translate(0, 0.55, 0), OWN],
    [new CylinderGeometry(0.27, 0.27, 0.2, 12).translate(0, 0.55, 0), RUBBER],
    [new CylinderGeometry(0.09, 0.09, 0.2, 8).translate(0, 1.1, 0), RUBBER],
  ];
  return parts.map(([geometry, colour]) => [geometry.scale(size, size, size), colour]);
}

const SHAPES = {
  changer: (): Part[] => [0, 1, 2].flatMap(tyre),
  pump: (): Part[] => [
    [box(0.8, 0.12, 0.6, 0.06), RUBBER],
    [box(0.62, 1.25, 0.42, 0.72), OWN],
    [box(0.46, 0.3, 0.45, 1.08), RUBBER],
    [
      new TorusGeometry(0.32, 0.04, 6, 10, Math.PI).rotateZ(-QUARTER_TURN).translate(0.3, 0.7, 0),
      RUBBER,
    ],
  ],
  box: (): Part[] => [
    [box(0.8, 0.7, 0.8, 0.5), OWN],
    [box(0.88, 0.16, 0.88, 0.87), OWN],
    [box(0.16, 0.84, 0.9, 0.55), "#707070"],
    [box(0.9, 0.84, 0.16, 0.55), "#707070"],
  ],
  banana: (): Part[] => [
    [new TorusGeometry(0.42, 0.13, 6, 10, 2.4).rotateZ(Math.PI + 0.37).translate(0, 0.58, 0), OWN],
    [new SphereGeometry(0.13, 6, 4).translate(0.39, 0.43, 0), RUBBER],
    [new SphereGeometry(0.13, 6, 4).translate(-0.39, 0.43, 0), RUBBER],
  ],
  bigNitro: (): Part[] => nitro(1.1),
  smallNitro: (): Part[] => nitro(0.65),
  egg: (): Part[] => [[new SphereGeometry(0.3, 12, 8).scale(1, 1.3, 1).translate(0, 0.4, 0), OWN]],
};

export type ItemShape = keyof typeof SHAPES;

export function itemGeometry(shape: ItemShape): BufferGeometry {
  return sculpt(SHAPES[shape]());
}
