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
    let next = 0;
    while (next < curve.length && x > curve[next][0]) next++;
    const left = next > 0 ? curve[next - 1] : null;
    const right = next < curve.length ? curve[next] : null;
    this.#from = left?.[0] ?? -Infinity;
    this.#to = right?.[0] ?? Infinity;
    this.#slope = left && right ? (right[1] - left[1]) / (right[0] - left[0]) : 0;
    this.#atZero = left ? left[1] - this.#slope * left[0] : right?.[1] ?? 0;
  }
}
