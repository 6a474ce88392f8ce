// The picture on the track's card: the circuit from above, with the start straight at the bottom.
import { blend, CHARCOAL, type Colour, RACING_RED, WHITE } from "../lib/colour.ts";
import { roughNoise } from "../lib/noise.ts";
import { Picture, type Point } from "../lib/picture.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { CENTRE, HALF_WIDTH, LAP_LENGTH, pointAt, SIDES, stations } from "./circuit.ts";
import { POND } from "./pond.ts";
import { plantTrees, type Tree } from "./trees.ts";
import { kerbWidthAt, PIT_BOXES, PIT_LANE, vergeAt } from "./verges.ts";

const [WIDTH, HEIGHT] = [640, 480];
const PIXELS_PER_METRE = 1.5;
const FOLIAGE: Record<Tree["library"], Colour> = {
  pitwall_pine: 0x2f7344,
  pitwall_oak: 0x4d9440,
  pitwall_maple: 0xe0963a,
};

function toPixels([x, , z]: Vec3): Point {
  return [
    WIDTH / 2 - (z - CENTRE.z) * PIXELS_PER_METRE,
    HEIGHT / 2 - (x - CENTRE.x + 6) * PIXELS_PER_METRE,
  ];
}

export function paintPlan(): Picture {
  const picture = new Picture(
    WIDTH,
    HEIGHT,
    (u, v) => blend(0x5d9c42, 0x8dbb52, roughNoise(u * 5, v * 4)),
  );
  const draw = (points: Vec3[], metres: number, colour: Colour): void =>
    picture.stroke(points.map(toPixels), metres * PIXELS_PER_METRE, colour);
  const lap = stations(0, LAP_LENGTH, 3);
  const centreLine = lap.map((distance) => pointAt(distance));
  draw(centreLine, 42, 0x80bd52);
  draw([[POND.x, 0, POND.z]], 2.2 * POND.radius, 0xd8c79a);
  draw([[POND.x, 0, POND.z]], 1.95 * POND.radius, 0x4fa3d3);
  for (const { position: [x, , z], size, library } of plantTrees()) {
    draw([[x - 1, 0, z - 1]], 7 * size, 0x3f7a3a);
    draw([[x, 0, z]], 6 * size, FOLIAGE[library]);
  }
  for (const side of SIDES) {
    for (const distance of stations(0, LAP_LENGTH, 1)) {
      const { surface, width } = vergeAt(distance, side);
      const across = [pointAt(distance), pointAt(distance, side * (HALF_WIDTH + width - 1))];
      draw(across, 3, surface === "gravel" ? 0xe0c898 : 0x8b8f96);
    }
    lap.forEach((distance, at) => {
      if (kerbWidthAt(distance, side) === 0) return;
      const kerb = [distance, distance + 3].map((end) => pointAt(end, side * (HALF_WIDTH + 0.8)));
      draw(kerb, 2.6, at % 2 ? RACING_RED : WHITE);
    });
  }
  draw(centreLine, 2 * HALF_WIDTH + 1.2, WHITE);
  draw(centreLine, 2 * HALF_WIDTH, 0x474b54);
  draw([pointAt(0, -HALF_WIDTH), pointAt(0, HALF_WIDTH)], 2, WHITE);
  const { from, to, x } = PIT_LANE.garages;
  draw([[x + 7, 0, from + 4], [x + 7, 0, to - 4]], 11, 0xeceef1);
  draw([[-24, 0, -50], [-24, 0, 42]], 9, RACING_RED);
  for (const { z, colour } of PIT_BOXES) {
    draw([[PIT_LANE.boxesX - 1, 0, z]], 9, CHARCOAL);
    draw([[PIT_LANE.boxesX - 1, 0, z]], 6.5, colour);
  }
  return picture;
}
