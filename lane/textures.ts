import type { UvRectangle } from "../formats/mesh/mesh-builder.ts";
import { brighten, CHARCOAL, STEEL, WHITE } from "../lib/colour.ts";
import { drawText } from "../lib/lettering.ts";
import { grain } from "../lib/noise.ts";
import { Picture } from "../lib/picture.ts";
import type { Box } from "./description.ts";

const SIZE = 256;
/** The signs are one picture of 4 by 8 cells: a box's board takes one, and a sign two. */
const CELL = 128;
const GRID = { columns: 4, rows: 8 };
const SIGNS = { left: "<PIT", right: "PIT>", back: "" };
const FIRST_BOX_CELL = 8;
const SIGN_BLUE = 0x1c56c4;
/** Keeps a cell's neighbours from bleeding into it when seen from afar. */
const MARGIN = 0.03;

/** Nearly white, as the vertex colours tint them. */
export function paintSurface(): Picture {
  return new Picture(SIZE, SIZE, (u, v) => brighten(0xe0e0e0, grain(u, v, 0.26, 0.2)));
}

export function paintPaint(): Picture {
  return new Picture(SIZE, SIZE, (u, v) => brighten(0xe8e8e8, grain(u, v, 0.1, 0.12)));
}

function cellAt(cell: number): [column: number, row: number] {
  return [cell % GRID.columns, Math.floor(cell / GRID.columns)];
}

function areaOf(cell: number, cells: number): UvRectangle {
  const [column, row] = cellAt(cell);
  return [
    (column + MARGIN) / GRID.columns,
    (row + MARGIN) / GRID.rows,
    (column + cells - MARGIN) / GRID.columns,
    (row + 1 - MARGIN) / GRID.rows,
  ];
}

export function signArea(name: keyof typeof SIGNS): UvRectangle {
  return areaOf(2 * Object.keys(SIGNS).indexOf(name), 2);
}

export function boxArea(box: number): UvRectangle {
  return areaOf(FIRST_BOX_CELL + box, 1);
}

export function paintSigns(boxes: readonly Box[]): Picture {
  const boards = [
    ...Object.values(SIGNS).map((text, at) => (
      { cell: 2 * at, cells: 2, text, colour: text ? SIGN_BLUE : STEEL, height: 50 }
    )),
    ...boxes.map(({ letter: text, colour }, at) => (
      { cell: FIRST_BOX_CELL + at, cells: 1, text, colour, height: text.length > 1 ? 38 : 60 }
    )),
  ];
  const picture = new Picture(GRID.columns * CELL, GRID.rows * CELL, (u, v) => {
    const here = Math.floor(u * GRID.columns) + GRID.columns * Math.floor(v * GRID.rows);
    return boards.find(({ cell, cells }) => here >= cell && here < cell + cells)?.colour ??
      CHARCOAL;
  });
  for (const { cell, cells, text, height } of boards.filter(({ text }) => text)) {
    const [left, top] = cellAt(cell).map((at) => at * CELL + 11);
    const [right, bottom] = [left + cells * CELL - 22, top + CELL - 22];
    picture.stroke(
      [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]],
      6,
      WHITE,
    );
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    drawText(picture, text, [x + 2, y + 3], height, CHARCOAL);
    drawText(picture, text, [x, y], height, WHITE);
  }
  return picture;
}
