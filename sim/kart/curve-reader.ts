import type { Curve } from "../../formats/tuning/curve.ts";

/** Gives what `curveAt` gives. Lives and speeds move slowly, so it keeps the piece that it was on. */
export class CurveReader {
  readonly curve: Curve;
  /** The piece covers what is above `#from`, up to `#to`. */
  #from = NaN;
  #to = NaN;
  #atZero = NaN;
  #slope = NaN;

  constructor(curve: Curve) {
    this.curve = curve;
  }

  at(x: number): number {
    if (!(x > this.#from && x <= this.#to)) this.#find(x);
    return this.#atZero + this.#slope * x;
  }

  #find(x: number): void {
    const { curve } = this;
    const next = curve.findIndex((point) => !(x > point[0]));
    const left = next === 0 ? undefined : curve.at(Math.max(next, 0) - 1);
    const right = next < 0 ? undefined : curve[next];
    this.#from = left?.[0] ?? -Infinity;
    this.#to = right?.[0] ?? Infinity;
    this.#slope = left && right ? (right[1] - left[1]) / (right[0] - left[0]) : 0;
    this.#atZero = left ? left[1] - this.#slope * left[0] : right?.[1] ?? 0;
  }
}
