import type { Colour } from "../lib/colour.ts";
import { sumOf } from "../lib/maths.ts";
import type { Picture, Point } from "./picture.ts";

/** Strokes on a grid 4 wide and 6 high, as pairs of digits: x, then y from the top. */
const GLYPHS: Record<string, string> = {
  A: "06 01 10 30 41 46,04 44",
  B: "03 33 44 45 36 06 00 30 41 42 33",
  D: "00 30 41 45 36 06 00",
  E: "40 00 06 46,03 33",
  F: "40 00 06,03 33",
  H: "00 06,40 46,03 43",
  I: "00 06",
  L: "00 06 46",
  M: "06 00 23 40 46",
  O: "10 30 41 45 36 16 05 01 10",
  P: "06 00 30 41 42 33 03",
  R: "06 00 30 41 42 33 03,23 46",
  S: "40 10 01 02 13 33 44 45 36 06",
  T: "00 40,20 26",
  U: "00 05 16 36 45 40",
  W: "00 16 22 36 40",
  X: "00 46,40 06",
  " ": "",
};
const GLYPH_HEIGHT = 6;
const SLANT = 0.2;
const STRETCH = 1.15;

function advanceOf(letter: string): number {
  return letter === "I" || letter === " " ? 2.2 : 6.2;
}

/** Slanted capitals, `height` pixels high and centred on `centre`. */
export function drawText(
  picture: Picture,
  text: string,
  centre: Point,
  height: number,
  colour: Colour,
): void {
  const unit = height / GLYPH_HEIGHT;
  let cursor = 1.1 - sumOf([...text], advanceOf) / 2;
  for (const letter of text) {
    for (const stroke of GLYPHS[letter].split(",").filter(Boolean)) {
      const points = stroke.split(" ").map(([x, y]): Point => {
        const down = Number(y) - GLYPH_HEIGHT / 2;
        const across = (cursor + Number(x)) * STRETCH - down * SLANT;
        return [centre[0] + across * unit, centre[1] + down * unit];
      });
      picture.stroke(points, unit * 1.35, colour);
    }
    cursor += advanceOf(letter);
  }
}
