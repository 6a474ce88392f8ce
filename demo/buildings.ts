// The start straight's buildings. The ground is level there, and the straight runs along +z.
import {
  type MeshBuilder,
  rectangle,
  ring,
  type UvRectangle,
} from "../formats/mesh/mesh-builder.ts";
import { brighten, CHARCOAL, CONCRETE, RACING_RED, STEEL, WHITE } from "../lib/colour.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { BARRIER_OFFSET, HALF_WIDTH, stations } from "./circuit.ts";
import { signArea } from "./signs.ts";
import { TEXTURE } from "./texture-names.ts";
import { PIT_BOXES, PIT_LANE } from "./verges.ts";

const GLASS = 0x4f86b0;
const GARAGE_WIDTH = 12;
const STAND = { front: -BARRIER_OFFSET - 3, rows: 8, tread: 1.3, riser: 0.8, base: 1.4 };
const CROWD_TILE = 12;

function addGantry(mesh: MeshBuilder): void {
  const [reach, bottom, top] = [HALF_WIDTH + 1.85, 5.6, 7.6];
  for (const x of [-reach, reach]) {
    mesh.box([x - 0.35, 0, -0.35], [x + 0.35, top, 0.35], CONCRETE);
    mesh.box([x - 0.45, 0, -0.45], [x + 0.45, 1.4, 0.45], RACING_RED);
  }
  mesh.box([-reach, bottom, -0.4], [reach, top, 0.4], CHARCOAL);
  mesh.box([-reach - 0.6, top, -0.6], [reach + 0.6, top + 0.25, 0.6], RACING_RED);
  for (const facing of [-1, 1]) {
    const banner = (from: number, to: number, texture: string, area: UvRectangle): void =>
      mesh.wall([-facing * from, bottom, facing * 0.43], [-facing * to, bottom, facing * 0.43], 2, {
        texture,
        area,
      });
    banner(-4.8, 4.8, TEXTURE.signs, signArea("pitwall"));
    banner(-7.3, -4.8, TEXTURE.chequer, [0, 0, 2.5, 2]);
    banner(4.8, 7.3, TEXTURE.chequer, [0, 0, 2.5, 2]);
  }
  addShade(mesh, 3.5 - reach, 2.8, 3.5 + reach, 4.4);
  mesh.box([-2, bottom - 0.8, -0.25], [2, bottom, 0.25], CHARCOAL);
  for (const x of stations(-1.5, 1.5, 0.75)) {
    mesh.box([x - 0.22, bottom - 0.62, -0.3], [x + 0.22, bottom - 0.18, 0.3], 0x3be07a);
  }
}

function addGarage(mesh: MeshBuilder, z: number): void {
  const { x } = PIT_LANE.garages;
  const box = PIT_BOXES.find((candidate) => candidate.z === z);
  mesh.wall([x - 0.03, 0, z + 4.4], [x - 0.03, 0, z - 4.4], 3.2, { colour: CHARCOAL });
  for (const y of stations(box ? 2.4 : 0, 2.8, 0.4)) {
    mesh.wall([x - 0.08, y, z + 4.3], [x - 0.08, y, z - 4.3], 0.35, { colour: 0xa9b1bc });
  }
  mesh.wall([x - 0.06, 3.3, z + 3], [x - 0.06, 3.3, z - 3], 1.25, {
    texture: TEXTURE.signs,
    area: signArea(box?.name ?? "pitwall"),
  });
  if (!box) return;
  for (const end of [z - 5.2, z + 5.2]) {
    for (const y of [0, 0.36, 0.72]) {
      const tyre = (height: number): Vec3[] => ring([x - 0.6, y + height, end], 0.48, 8);
      mesh.prism(tyre(0), tyre(0.32), { colour: y === 0.36 ? box.colour : CHARCOAL });
    }
  }
}

function addPitBuilding(mesh: MeshBuilder): void {
  const { from, to, x } = PIT_LANE.garages;
  mesh.box([x, 0, from], [x + 13, 4.7, to], 0xeceef1);
  for (const z of stations(from + GARAGE_WIDTH / 2, to - GARAGE_WIDTH / 2, GARAGE_WIDTH)) {
    addGarage(mesh, z);
  }
  mesh.box([x - 1.2, 4.7, from - 0.6], [x + 13.6, 5.1, to + 0.6], RACING_RED);
  mesh.box([x + 1.5, 5.1, from + 2], [x + 12, 8, to - 14], GLASS);
  for (const z of stations(from + 2, to - 14, 4)) {
    mesh.box([x + 1.4, 5.1, z - 0.1], [x + 12.1, 8, z + 0.1], WHITE);
  }
  mesh.box([x - 0.4, 8, from], [x + 13, 8.4, to - 12], 0xeceef1);
  for (const z of stations(from + 8, to - 20, 14)) {
    mesh.box([x + 4, 8.4, z - 4], [x + 10, 8.6, z + 4], 0x2c4668);
  }
  addControlTower(mesh, x + 6.5, to - 6);
}

function addControlTower(mesh: MeshBuilder, x: number, z: number): void {
  const level = (y: number, radius: number): Vec3[] => ring([x, y, z], radius, 8, 0.5);
  mesh.tube(level(5.1, 3.2), level(12, 3.2), { colour: 0xeceef1 });
  mesh.prism(level(12, 3.2), level(13, 5), { colour: RACING_RED });
  mesh.tube(level(13, 4.6), level(15.6, 5.3), { colour: GLASS });
  mesh.prism(level(15.6, 5.9), level(16.1, 5.6), { colour: WHITE });
  mesh.tube(level(16.1, 0.12), level(21, 0.04), { colour: STEEL });
}

function addGrandstand(mesh: MeshBuilder, from: number, to: number): void {
  const { front, rows, tread, riser, base } = STAND;
  const back = front - rows * tread;
  for (let row = 0; row < rows; row++) {
    const [x, y] = [front - row * tread, base + row * riser];
    mesh.box([x - tread, 0, from], [x, y, to], brighten(CONCRETE, row % 2 ? 0.86 : 0.94));
    const shift = row * 0.37 + from;
    mesh.wall([x - 0.5, y, from + 0.5], [x - 0.5, y, to - 0.5], 1.15, {
      texture: TEXTURE.crowd,
      area: [shift % 1, 0, shift % 1 + (to - from) / CROWD_TILE, 1],
    });
  }
  const eaves = base + rows * riser + 3;
  mesh.box([back - 0.3, 0, from], [back, eaves - 1.6, to], 0xeceef1);
  addShade(mesh, back + 6, from + 5.5, front + 8, to + 5.5);
  const bays = stations(from, to, 6);
  bays.forEach((z, bay) => {
    mesh.box([back - 0.5, 0, z - 0.15], [back - 0.1, eaves, z + 0.15], STEEL);
    if (bay === 0) return;
    const canopy = (y: number): Vec3[] =>
      rectangle(back - 1, bays[bay - 1], front + 0.5, z, y)
        .map(([x, level, along]) => [x, level + (x - back) * 0.14, along] as const);
    mesh.prism(canopy(eaves), canopy(eaves + 0.25), { colour: bay % 2 ? RACING_RED : WHITE });
  });
}

/** Team lorries, parked behind the garages. */
function addPaddock(mesh: MeshBuilder): void {
  const { from, to, x } = PIT_LANE.garages;
  mesh.face(rectangle(x + 13, from, x + 36, to, 0.08), { texture: TEXTURE.apron, tile: 6 });
  const liveries = [RACING_RED, 0x2f6fd0, 0xf5c431, WHITE, 0x35c47c, 0xf07f2a, CHARCOAL];
  stations(from + 6, to - 6, GARAGE_WIDTH).forEach((z, team) => {
    mesh.box([x + 17, 0, z - 1.1], [x + 29, 0.9, z + 1.1], CHARCOAL);
    mesh.box([x + 16.5, 0.9, z - 1.3], [x + 26.5, 3.8, z + 1.3], liveries[team]);
    mesh.box([x + 27, 0.6, z - 1.2], [x + 29.4, 3.1, z + 1.2], WHITE);
    mesh.box([x + 28.2, 1.9, z - 1.24], [x + 29.44, 2.7, z + 1.24], GLASS);
  });
}

/** Painted on, as the sun stands behind the grandstand and the editor draws no real shadows. */
function addShade(mesh: MeshBuilder, x0: number, z0: number, x1: number, z1: number): void {
  mesh.face(rectangle(x0, z0, x1, z1, 0.04), { texture: TEXTURE.shade });
}

export function addBuildings(mesh: MeshBuilder): void {
  addGantry(mesh);
  addPitBuilding(mesh);
  addPaddock(mesh);
  addGrandstand(mesh, -56, -2);
  addGrandstand(mesh, 4, 46);
}

/** Where buildings stand, and so trees do not. */
export function isBuiltUp(x: number, z: number): boolean {
  return x > -46 && x < 66 && Math.abs(z) < 64;
}
