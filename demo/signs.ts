// Every board and banner is one row of a single texture.
import type { UvRectangle } from "../formats/mesh/mesh-builder.ts";
import { CHARCOAL, type Colour, RACING_RED, STEEL, WHITE } from "../lib/colour.ts";
import { drawText } from "../lib/lettering.ts";
import { Picture } from "../lib/picture.ts";
import { PIT_BOXES } from "./verges.ts";

interface Sign {
  name: string;
  text?: string;
  ink?: Colour;
  /** By the place on the sign, from 0 to 1 each way. */
  background(u: number, v: number): Colour;
}

const SIGNS: readonly Sign[] = [
  { name: "pitwall", text: "PITWALL", ink: WHITE, background: () => RACING_RED },
  { name: "box", text: "BOX BOX", ink: WHITE, background: () => 0x2458b3 },
  { name: "plain", background: (u, v) => u < 0.01 ? 0xb9bdc4 : v > 0.72 ? STEEL : 0xf1f2f4 },
  {
    name: "stripes",
    background: (u, v) => (u * 3 + v * 0.25) % 1 < 0.5 ? RACING_RED : 0xf1f2f4,
  },
  {
    name: "chevrons",
    background: (u, v) => (u * 3 + Math.abs(v - 0.5)) % 1 < 0.5 ? 0xf5c431 : CHARCOAL,
  },
  ...PIT_BOXES.map(({ name, colour }) => ({
    name,
    text: name.toUpperCase(),
    ink: colour,
    background: () => CHARCOAL,
  })),
];

const ROWS = 16;
const ROW = { width: 256, height: 64 };
/** Keeps a row's neighbours from bleeding into it when seen from afar. */
const MARGIN = 0.08;

export function signArea(name: string): UvRectangle {
  const row = SIGNS.findIndex((sign) => sign.name === name);
  return [0, (row + MARGIN) / ROWS, 1, (row + 1 - MARGIN) / ROWS];
}

export function paintSigns(): Picture {
  const picture = new Picture(
    ROW.width,
    ROWS * ROW.height,
    (u, v) => SIGNS[Math.floor(v * ROWS)]?.background(u, v * ROWS % 1) ?? CHARCOAL,
  );
  SIGNS.forEach(({ text = "", ink = WHITE }, row) =>
    drawText(picture, text, [ROW.width / 2, (row + 0.5) * ROW.height], 27, ink)
  );
  return picture;
}
