import type { Curve } from "../../formats/tuning/curve.ts";

/** Gives what `curveAt` gives. Lives and speeds move slowly, so it keeps the piece that it was on. */
export class CurveReader {
  #curve: Curve | null = null;
  /** The piece covers what is above `#from`, up to `#to`. */
  #from = NaN;
  #to = NaN;
  #start = NaN;
  #rise = NaN;

  at(curve: Curve, x: number): number {
    if (curve !== this.#curve || !(x > this.#from && x <= this.#to)) this.#find(curve, x);
    if (this.#rise === 0) return this.#start;
    return this.#start + (x - this.#from) * this.#rise / (this.#to - this.#from);
  }

  #find(curve: Curve, x: number): void {
    const next = curve.findIndex((point) => !(x > point[0]));
    const left = next === 0 ? undefined : curve.at(Math.max(next, 0) - 1);
    const right = next < 0 ? undefined : curve[next];
    this.#curve = curve;
    this.#from = left?.[0] ?? -Infinity;
    this.#to = right?.[0] ?? Infinity;
    this.#start = (left ?? right)?.[1] ?? 0;
    this.#rise = left && right ? right[1] - left[1] : 0;
  }
}
