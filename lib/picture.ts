import { encode } from "fast-png";
import { blend, type Colour } from "./colour.ts";
import type { Bytes } from "./files.ts";
import { clamp, length2 } from "./maths.ts";

export type Point = readonly [x: number, y: number];
/** A function of the place in the picture, with u and v from 0 to 1 and (0, 0) at the top left. */
type Shader = (u: number, v: number) => number;

/** Just enough of a canvas to paint textures where there is no DOM. */
export class Picture {
  private readonly colours: Uint32Array;

  constructor(readonly width: number, readonly height: number, colourAt: Shader) {
    this.colours = new Uint32Array(width * height).map((_, at) => this.sample(colourAt, at));
  }

  private sample(shader: Shader, at: number): number {
    const column = at % this.width;
    return shader((column + 0.5) / this.width, ((at - column) / this.width + 0.5) / this.height);
  }

  /** A smooth line with round ends through `points`, in pixels. One point makes a dot. */
  stroke(points: readonly Point[], thickness: number, colour: Colour): void {
    points.forEach((to, at) => {
      if (at > 0 || points.length === 1) this.segment(points.at(at - 1)!, to, thickness, colour);
    });
  }

  private segment([x0, y0]: Point, [x1, y1]: Point, thickness: number, colour: Colour): void {
    const reach = thickness / 2 + 0.5;
    const [runX, runY] = [x1 - x0, y1 - y0];
    const right = Math.min(this.width, Math.max(x0, x1) + reach);
    const bottom = Math.min(this.height, Math.max(y0, y1) + reach);
    for (let y = Math.max(0, Math.floor(Math.min(y0, y1) - reach)); y < bottom; y++) {
      for (let x = Math.max(0, Math.floor(Math.min(x0, x1) - reach)); x < right; x++) {
        const share = ((x - x0) * runX + (y - y0) * runY) / (runX * runX + runY * runY || 1);
        const along = clamp(share, 0, 1);
        const cover = reach - length2(x - x0 - along * runX, y - y0 - along * runY);
        const at = y * this.width + x;
        if (cover > 0) this.colours[at] = blend(this.colours[at], colour, Math.min(1, cover));
      }
    }
  }

  /** `opacityAt` gives 0 to 1, and is also told the pixel's colour. */
  toPng(opacityAt?: (u: number, v: number, colour: Colour) => number): Bytes {
    const channels = opacityAt ? 4 : 3;
    const data = new Uint8ClampedArray(this.colours.length * channels);
    this.colours.forEach((colour, at) => {
      data[at * channels] = colour >> 16;
      data[at * channels + 1] = (colour >> 8) & 0xff;
      data[at * channels + 2] = colour & 0xff;
      if (opacityAt) data[at * 4 + 3] = 0xff * this.sample((u, v) => opacityAt(u, v, colour), at);
    });
    const { width, height } = this;
    return Uint8Array.from(encode({ width, height, channels, data }, { zlib: { level: 1 } }));
  }
}
