import { type MeshBuilder, ring } from "../formats/mesh/mesh-builder.ts";
import { CONCRETE, STEEL } from "../lib/colour.ts";
import { add, along, cross, distance, normalize, subtract, UP, type Vec3 } from "../lib/vec3.ts";
import {
  BARRIER_OFFSET,
  CORNERS,
  distanceToCentreLine,
  LAP_LENGTH,
  LEFT,
  pointAt,
  type Side,
  SIDES,
  stations,
} from "./circuit.ts";
import { signArea } from "./signs.ts";
import { TEXTURE } from "./texture-names.ts";
import { PIT_LANE } from "./verges.ts";

const PANEL = { length: 6, height: 1.3, thickness: 0.5, buried: 0.15 };
const FENCE = { height: 2.2, reach: 75 };
const PANEL_RUN = ["pitwall", "plain", "stripes", "plain", "box", "plain"];
const PANELS_PER_SIGN = 3;
const BOARD = { halfWidth: 1.5, height: 1.1, bottom: 1.7 };

/** A length of wall whose sign faces the viewer for whom `left` is on the left. */
function addPanel(mesh: MeshBuilder, left: Vec3, right: Vec3, sign: string): void {
  const behind = normalize(cross(subtract(right, left), UP));
  const [footLeft, footRight] = [left, right].map((foot) => add(foot, [0, -PANEL.buried, 0]));
  const [backLeft, backRight] = [footLeft, footRight].map((foot) =>
    along(foot, behind, PANEL.thickness)
  );
  const paint = { texture: TEXTURE.signs, area: signArea(sign) };
  mesh.wall(footLeft, footRight, PANEL.height, paint);
  mesh.wall(backRight, backLeft, PANEL.height, paint);
  const top = [footLeft, backLeft, backRight, footRight].map((foot) =>
    along(foot, UP, PANEL.height)
  );
  mesh.face(top, { colour: CONCRETE });
}

function addFence(mesh: MeshBuilder, left: Vec3, right: Vec3): void {
  const [from, to] = [left, right].map((foot) => along(foot, UP, PANEL.height - PANEL.buried));
  mesh.wall(from, to, FENCE.height, { texture: TEXTURE.fence, area: [0, 0, 2, 1] });
}

function addBarrier(mesh: MeshBuilder, side: Side): void {
  // Inside a tight corner the offset line crosses itself, so what comes too near is left out.
  const offsetLine = stations(0, LAP_LENGTH, 1).map((at) => pointAt(at, side * BARRIER_OFFSET))
    .filter(([x, , z]) => distanceToCentreLine(x, z) > BARRIER_OFFSET - 0.05);
  const posts = [offsetLine[0]];
  for (const point of offsetLine.slice(1, -2)) {
    if (distance(point, posts.at(-1)!) > PANEL.length - 0.5) posts.push(point);
  }
  posts.forEach((post, at) => {
    const next = posts[(at + 1) % posts.length];
    const [left, right] = side === LEFT ? [post, next] : [next, post];
    const onStraight = Math.abs(post[0]) <= BARRIER_OFFSET + 0.1;
    const reach = Math.max(Math.abs(post[2]), Math.abs(next[2]));
    if (onStraight && side !== LEFT && reach <= PIT_LANE.garages.to + 0.1) return;
    addPanel(mesh, left, right, PANEL_RUN[Math.floor(at / PANELS_PER_SIGN) % PANEL_RUN.length]);
    if (onStraight && side === LEFT && reach < FENCE.reach) addFence(mesh, left, right);
  });
}

function addPitWall(mesh: MeshBuilder): void {
  const { from, to, x } = PIT_LANE.wall;
  const posts = stations(from, to, PANEL.length);
  posts.slice(1).forEach((z, at) =>
    addPanel(mesh, [x, 0, z], [x, 0, posts[at]], at % 2 === 0 ? "pitwall" : "plain")
  );
  for (const z of [from, to]) {
    mesh.box([x - 0.05, 0, z - 0.3], [x + PANEL.thickness + 0.05, PANEL.height, z + 0.3], 0xf5c431);
  }
}

/** Chevron boards round the outside of each tight corner. */
function addCornerBoards(mesh: MeshBuilder): void {
  for (const { from, to, inside } of CORNERS.filter(({ radius }) => radius <= 30)) {
    for (const at of stations(from + 8, to - 4, 9)) {
      const offset = -inside * (BARRIER_OFFSET + 1);
      const foot = pointAt(at, offset);
      const ahead = normalize(subtract(pointAt(at + 1, offset), foot));
      const [back, front] = [-1, 1].map((end) =>
        along(along(foot, ahead, end * BOARD.halfWidth), UP, BOARD.bottom)
      );
      const [left, top, right, bottom] = signArea("chevrons");
      const texture = TEXTURE.signs;
      mesh.wall(back, front, BOARD.height, { texture, area: [left, top, right, bottom] });
      mesh.wall(front, back, BOARD.height, { texture, area: [right, top, left, bottom] });
      const post = ring(foot, 0.1, 4);
      const postTop = post.map((point) => along(point, UP, BOARD.bottom));
      mesh.tube(post, postTop, { colour: STEEL });
    }
  }
}

export function addBarriers(mesh: MeshBuilder): void {
  for (const side of SIDES) addBarrier(mesh, side);
  addPitWall(mesh);
  addCornerBoards(mesh);
}
