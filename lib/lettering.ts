import type { Colour } from "./colour.ts";
import { sumOf } from "./maths.ts";
import type { Picture, Point } from "./picture.ts";

/** Strokes on a grid 4 wide and 6 high, as pairs of digits: x, then y from the top. */
const GLYPHS: Record<string, string> = {
  A: "06 01 10 30 41 46,04 44",
  B: "03 33 44 45 36 06 00 30 41 42 33",
  C: "41 30 10 01 05 16 36 45",
  D: "00 30 41 45 36 06 00",
  E: "40 00 06 46,03 33",
  F: "40 00 06,03 33",
  G: "41 30 10 01 05 16 36 45 43 23",
  H: "00 06,40 46,03 43",
  I: "00 06",
  J: "40 45 36 16 05",
  K: "00 06,40 03 46",
  L: "00 06 46",
  M: "06 00 23 40 46",
  N: "06 00 46 40",
  O: "10 30 41 45 36 16 05 01 10",
  P: "06 00 30 41 42 33 03",
  Q: "10 30 41 45 36 16 05 01 10,24 46",
  R: "06 00 30 41 42 33 03,23 46",
  S: "40 10 01 02 13 33 44 45 36 06",
  T: "00 40,20 26",
  U: "00 05 16 36 45 40",
  V: "00 26 40",
  W: "00 16 22 36 40",
  X: "00 46,40 06",
  Y: "00 23 40,23 26",
  Z: "00 40 06 46",
  0: "10 30 41 45 36 16 05 01 10",
  1: "11 20 26",
  2: "01 10 30 41 42 06 46",
  3: "00 30 41 42 33 13,33 44 45 36 06",
  4: "36 30 04 44",
  5: "40 00 03 33 44 45 36 06",
  6: "30 10 01 05 16 36 45 44 33 03",
  7: "00 40 16",
  8: "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33",
  9: "16 36 45 41 30 10 01 02 13 43",
  "+": "03 43,21 25",
  "<": "21 03 25,03 43",
  ">": "21 43 25,03 43",
};
const GLYPH_HEIGHT = 6;
const SLANT = 0.2;
const STRETCH = 1.15;

function advanceOf(letter: string): number {
  return letter === "I" || letter === " " ? 2.2 : 6.2;
}

/** How thick a stroke is, as a share of the letters' height. */
export const STROKE_WEIGHT = 0.225;

/** Slanted capitals, 1 high and centred on (0, 0), with y downwards. Other signs are blanks. */
export function strokesOf(text: string): Point[][] {
  let cursor = 1.1 - sumOf([...text], advanceOf) / 2;
  return [...text].flatMap((letter) => {
    const strokes = (GLYPHS[letter]?.split(",") ?? []).map((stroke) =>
      stroke.split(" ").map(([x, y]): Point => {
        const down = Number(y) - GLYPH_HEIGHT / 2;
        const across = (cursor + Number(x)) * STRETCH - down * SLANT;
        return [across / GLYPH_HEIGHT, down / GLYPH_HEIGHT];
      })
    );
    cursor += advanceOf(letter);
    return strokes;
  });
}

/** `height` pixels high and centred on `centre`. */
export function drawText(
  picture: Picture,
  text: string,
  centre: Point,
  height: number,
  colour: Colour,
): void {
  for (const stroke of strokesOf(text)) {
    const points = stroke.map(([x, y]): Point => [centre[0] + x * height, centre[1] + y * height]);
    picture.stroke(points, STROKE_WEIGHT * height, colour);
  }
}
