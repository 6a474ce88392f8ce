// What drivers see but never touch: lines, kerbs, boxes, lettering and signs.
import { faceNormal, MeshBuilder, ring, type UvRectangle } from "../formats/mesh/mesh-builder.ts";
import { brighten, type Colour, RACING_RED, STEEL } from "../lib/colour.ts";
import { STROKE_WEIGHT, strokesOf } from "../lib/lettering.ts";
import { length2, lerp } from "../lib/maths.ts";
import type { Point } from "../lib/picture.ts";
import { along, scale, UP, type Vec3 } from "../lib/vec3.ts";
import type { Box, Lane, Sign } from "./description.ts";
import { TEXTURES } from "./names.ts";
import { levelDirection, toSide } from "./road.ts";
import { PAINT_WHITE } from "./solid-model.ts";
import { between, BOX, pointFromEdge, pointOn, runsOf, SIGN_BOARD, widthOf } from "./surface.ts";
import { boxArea, signArea } from "./textures.ts";

/** Over the surface: paint, and paint on paint. */
const COATS = [0.015, 0.03];
const LINE = 0.16;
const KERB = 0.3;
/** The entry and exit lines cross the lane where it has this share of its full width. */
const OPEN_SHARE = 0.7;
const BOX_BOARD = { width: 1.1, bottom: 1.3, height: 1.1 };
const POST_RADIUS = 0.06;

/** Sections along the lane, and metres across it from one of its edges. */
type Spot = readonly [row: number, across: number];

/** Paints in measures that follow one edge of the lane. */
class Brush {
  constructor(readonly mesh: MeshBuilder, readonly lane: Lane, readonly edge: 0 | 1) {}

  patch(spots: readonly Spot[], colour: Colour, coat = 0): void {
    const corners = spots.map(([row, across]) => {
      const point = between(
        this.lane.sections,
        row,
        (one) => pointFromEdge(one, this.edge, across),
      );
      return along(point, UP, COATS[coat]);
    });
    if (faceNormal(corners[0], corners[1], corners[2])[1] < 0) corners.reverse();
    this.mesh.face(corners, { texture: TEXTURES.paint, colour, area: [0, 0, 0.2, 0.2] });
  }

  /** In pieces small enough to follow the surface. */
  rectangle([row0, across0]: Spot, [row1, across1]: Spot, colour: Colour, coat = 0): void {
    const strips = Math.ceil(Math.abs(across1 - across0) / 0.8);
    for (let row = row0; row < row1; row = Math.floor(row + 1)) {
      const next = Math.min(row1, Math.floor(row + 1));
      for (let strip = 0; strip < strips; strip++) {
        const [a, b] = [strip, strip + 1].map((at) => lerp(across0, across1, at / strips));
        this.patch([[row, a], [next, a], [next, b], [row, b]], colour, coat);
      }
    }
  }

  /** Drawn out along the lane as road lettering is, to be read by a driver going `onwards`. */
  write(text: string, [row, across]: Spot, size: number, onwards: number, coat = 0): void {
    const rightwards = onwards * this.lane.side * (this.edge ? -1 : 1);
    const spotAt = (
      [x, y]: Point,
    ): Spot => [row - onwards * 2 * size * y, across + rightwards * size * x];
    const half = STROKE_WEIGHT / 2.4;
    for (const stroke of strokesOf(text)) {
      stroke.forEach(([x, y], at) => {
        const dot = ring([x, 0, y], half, 8).map(([east, , north]) => spotAt([east, north]));
        this.patch(dot, PAINT_WHITE, coat);
        if (at === 0) return;
        const [runX, runY] = [stroke[at - 1][0] - x, stroke[at - 1][1] - y];
        const run = length2(runX, runY);
        const pieces = Math.ceil(3 * size * run);
        const corner = (piece: number, side: number): Spot =>
          spotAt([
            x + runX * piece / pieces + side * half * runY / run,
            y + runY * piece / pieces - side * half * runX / run,
          ]);
        for (let piece = 0; piece < pieces; piece++) {
          const spots = [
            corner(piece, 1),
            corner(piece + 1, 1),
            corner(piece + 1, -1),
            corner(piece, -1),
          ];
          this.patch(spots, PAINT_WHITE, coat);
        }
      });
    }
  }
}

export function markingsModel(lane: Lane): MeshBuilder {
  const mesh = new MeshBuilder();
  const [inner, outer] = [new Brush(mesh, lane, 0), new Brush(mesh, lane, 1)];
  const { sections, plan, boxSections } = lane;
  const widths = sections.map(widthOf);
  const isOpen = (width: number): boolean =>
    width >= OPEN_SHARE * Math.min(plan.width, Math.max(...widths));
  const clear = BOX.length / 2 + 1;
  const entry = Math.max(0.5, Math.min(widths.findIndex(isOpen), boxSections[0] - clear));
  const exit = Math.min(
    widths.length - 1.5,
    Math.max(widths.findLastIndex(isOpen), boxSections.at(-1)! + clear),
  );

  for (let row = 0; row < sections.length - 1; row++) {
    const room = Math.min(widths[row], widths[row + 1]);
    // A broken line may be crossed, as on any road.
    const isBroken = sections[row].roadGap === 0 && row % 3 === 2;
    if (room > KERB + LINE && !isBroken) inner.rectangle([row, 0], [row + 1, LINE], PAINT_WHITE);
    outer.rectangle([row, 0], [row + 1, Math.min(KERB, room)], row % 2 ? RACING_RED : PAINT_WHITE);
  }
  for (const row of [entry, exit]) {
    const width = Math.min(widths[Math.floor(row)], widths[Math.ceil(row)]);
    inner.rectangle([row - 0.25, LINE], [row + 0.25, Math.max(LINE, width - KERB)], PAINT_WHITE, 1);
  }
  for (const { reverse } of lane.signs) {
    const [row, nearestBox] = reverse
      ? [exit - 2.5, boxSections.at(-1)!]
      : [entry + 2.5, boxSections[0]];
    const width = widths[Math.round(row)] ?? 0;
    if (Math.abs(row - nearestBox) < clear + 1 || width < 2.5) continue;
    inner.write("PIT", [row, width / 2], Math.min(1.3, width / 3.6), reverse ? -1 : 1);
  }
  const boxLine = BOX.fromEdge + BOX.width / 2 + 0.3;
  const roomy = runsOf(
    sections,
    (_, row) =>
      Math.abs(row - (boxSections[0] + boxSections.at(-1)!) / 2) <
        (boxSections.at(-1)! - boxSections[0]) / 2 + clear && widths[row] > boxLine + 1.8,
  );
  for (const [first, last] of roomy) {
    for (let row = first; row < last; row += 2) {
      outer.rectangle([row, boxLine], [row + 1, boxLine + LINE / 1.5], PAINT_WHITE);
    }
  }
  plan.boxes.forEach((box, at) => addBox(outer, box, at));
  for (const sign of lane.signs) addSign(mesh, lane, sign);
  return mesh;
}

function addBox(brush: Brush, { letter, colour }: Box, at: number): void {
  const { mesh, lane: { sections, boxSections } } = brush;
  const row = boxSections[at];
  const [first, last] = [row - BOX.length / 2, row + BOX.length / 2];
  const [far, near] = [KERB, BOX.fromEdge + BOX.width / 2];
  brush.rectangle([first, far], [last, near], brighten(colour, 0.9));
  for (const end of [first, last - LINE]) {
    brush.rectangle([end, far], [end + LINE, near], PAINT_WHITE, 1);
  }
  brush.rectangle([first, near - LINE], [last, near], PAINT_WHITE, 1);
  brush.write(letter, [row, (far + near - LINE) / 2], letter.length > 1 ? 0.7 : 1.25, 1, 1);

  const [behind, ahead] = [-1, 1].map((step) =>
    between(sections, row + step, (one) => pointOn(one, 1))
  );
  const foot = pointFromEdge(sections[row], 1, -0.15);
  addBoard(mesh, foot, levelDirection(behind, ahead), BOX_BOARD, [boxArea(at), boxArea(at)]);
}

function addSign(mesh: MeshBuilder, { side }: Lane, { foot, heading, reverse }: Sign): void {
  const forward: Vec3 = [Math.sin(heading), 0, Math.cos(heading)];
  addBoard(mesh, foot, forward, SIGN_BOARD, [
    signArea(side > 0 === reverse ? "left" : "right"),
    signArea("back"),
  ]);
}

/** On a post. The first area faces a driver who is going `forward`. */
function addBoard(
  mesh: MeshBuilder,
  foot: Vec3,
  forward: Vec3,
  { width, bottom, height }: typeof BOX_BOARD,
  areas: readonly [UvRectangle, UvRectangle],
): void {
  const [base, top] = [-0.9, bottom + height / 2].map((rise) =>
    ring(along(foot, UP, rise), POST_RADIUS, 6)
  );
  mesh.tube(base, top, { texture: TEXTURES.paint, colour: STEEL });
  areas.forEach((area, at) => {
    const facing = scale(forward, at ? -1 : 1);
    const middle = along(along(foot, UP, bottom), facing, -POST_RADIUS - 0.005);
    const [left, right] = ([-1, 1] as const).map((side) =>
      along(middle, toSide(facing, side), width / 2)
    );
    mesh.wall(left, right, height, { texture: TEXTURES.signs, area });
  });
}
