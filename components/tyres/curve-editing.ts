// Working on the chosen compound's curves.
import { signal } from "@preact/signals";
import { preference } from "../../editor/browser-storage.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { newGesture } from "../../editor/workspace.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { setResponseCurve } from "../../formats/tuning/curve-edits.ts";
import { type Curve, curveAt, type CurvePoint } from "../../formats/tuning/curve.ts";
import {
  NEW_PERCENT,
  responseKey,
  type ResponseKind,
} from "../../formats/tuning/response-curves.ts";
import { responseAttribute } from "../../formats/tuning/response.ts";
import { revise } from "../../formats/tuning/revision.ts";
import { shortestCurve } from "../../formats/tuning/spelling.ts";
import { decidingLayer } from "../../formats/tuning/tuning.ts";
import { LARGEST_VALUE } from "../../formats/tuning/typed-text.ts";
import { clamp } from "../../lib/maths.ts";
import { workspace } from "../workspace.ts";
import { chosenCompound, layers } from "./lab.ts";

const { applyToTuning, tuning } = tuningOf(workspace);

/** Steps in percent of life, and in a factor. */
export const SNAPS = {
  coarse: { label: "5%", life: 5, factor: 0.05 },
  fine: { label: "1%", life: 1, factor: 0.01 },
  off: { label: "Off", life: 0.1, factor: 0.001 },
} as const;

export const snap = signal<keyof typeof SNAPS>("fine");
export const showRealStats = preference("tyres-real-stats", false);
export const zoomToStint = signal(false);

/** The curve that the point fields act on. Without an index, the point of a new tyre. */
export const chosenPoint = signal<{ kind: ResponseKind; index?: number }>({ kind: "topspeed" });

const LEAST_LIFE_GAP = 0.1;
const SCALED_DIGITS = 4;
/** Every write reads the file again, stores the draft and plans the race: too much for each frame. */
const DRAG_WRITE_MILLISECONDS = 120;

/** A curve under the pointer, which is drawn at once and reaches the file a little later. */
const dragged = {
  topspeed: signal<Curve | null>(null),
  traction: signal<Curve | null>(null),
  turning: signal<Curve | null>(null),
};

export function curveOf(kind: ResponseKind): Curve {
  return dragged[kind].value ?? shortestCurve(chosenCompound.value.curves[kind]);
}

export function chosenIndex(curve: Curve): number {
  return Math.min(chosenPoint.value.index ?? Infinity, curve.length - 1);
}

export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(10));
}

/** `verb` starts the name of the undo step, as in "Move a point of". */
export function drawCurve(verb: string, kind: ResponseKind, curve: Curve, gesture?: string): void {
  const compound = chosenCompound.peek();
  const place = { layer: decidingLayer(layers.peek(), responseKey(kind)), id: compound.id, kind };
  const bounded = curve.map(([x, y]): CurvePoint => [x, clamp(y, -LARGEST_VALUE, LARGEST_VALUE)]);
  const changes = revise(tuning.peek(), (revision) => setResponseCurve(revision, place, bounded));
  const name = `${compoundLabel(compound)}'s ${responseAttribute(kind).label.toLowerCase()} curve`;
  applyToTuning(`${verb} ${name}`, changes, gesture);
}

/** The points for a new and for a worn-out tyre stay, and only their values change. */
export function isEndPoint(curve: Curve, index: number): boolean {
  return (index === 0 && curve[index][0] <= 0) ||
    (index === curve.length - 1 && curve[index][0] >= NEW_PERCENT);
}

export function canRemovePoint(curve: Curve, index: number): boolean {
  return curve.length > 1 && !isEndPoint(curve, index);
}

/** A point cannot pass its neighbours. */
export function lifeLimits(curve: Curve, index: number): [number, number] {
  const [life] = curve[index];
  if (isEndPoint(curve, index)) return [life, life];
  const least = index > 0 ? curve[index - 1][0] + LEAST_LIFE_GAP : 0;
  const most = index < curve.length - 1 ? curve[index + 1][0] - LEAST_LIFE_GAP : NEW_PERCENT;
  return [Math.min(life, roundTo(least, 1e-4)), Math.max(life, roundTo(most, 1e-4))];
}

function withPointAt(curve: Curve, index: number, [life, value]: CurvePoint): Curve {
  return curve.with(index, [clamp(life, ...lifeLimits(curve, index)), value]);
}

export function movePoint(
  kind: ResponseKind,
  index: number,
  to: CurvePoint,
  gesture?: string,
): void {
  drawCurve("Move a point of", kind, withPointAt(curveOf(kind), index, to), gesture);
}

export interface PointDrag {
  moveTo: (point: CurvePoint) => void;
  release: () => void;
}

/** One undo step, however long it lasts. */
export function dragPoint(kind: ResponseKind, index: number): PointDrag {
  const [before, gesture] = [curveOf(kind), newGesture()];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let nextWrite = 0;
  const write = (): void => {
    clearTimeout(timer);
    timer = undefined;
    const curve = dragged[kind].peek();
    if (curve) drawCurve("Move a point of", kind, curve, gesture);
    nextWrite = performance.now() + DRAG_WRITE_MILLISECONDS;
  };
  return {
    moveTo(point: CurvePoint): void {
      dragged[kind].value = withPointAt(before, index, point);
      timer ??= setTimeout(write, Math.max(0, nextWrite - performance.now()));
    },
    release(): void {
      write();
      dragged[kind].value = null;
    },
  };
}

/** On the line, so that the curve keeps its shape. */
export function addPoint(kind: ResponseKind, life: number): void {
  const curve = curveOf(kind);
  const index = curve.filter(([x]) => x < life).length;
  if (curve[index]?.[0] !== life) {
    const value = Number(curveAt(curve, life).toPrecision(SCALED_DIGITS));
    drawCurve("Add a point to", kind, curve.toSpliced(index, 0, [life, value]));
  }
  chosenPoint.value = { kind, index };
}

/** Halfway to the next point, on the worn side if there is one. */
export function addPointBeside(kind: ResponseKind, index: number): void {
  const curve = curveOf(kind);
  const neighbour = (curve[index - 1] ?? curve[index + 1])?.[0] ?? NEW_PERCENT - curve[index][0];
  addPoint(kind, clamp(roundTo((curve[index][0] + neighbour) / 2, LEAST_LIFE_GAP), 0, NEW_PERCENT));
}

export function removePoint(kind: ResponseKind, index: number): void {
  const curve = curveOf(kind);
  if (!canRemovePoint(curve, index)) return;
  drawCurve("Remove a point from", kind, curve.toSpliced(index, 1));
  chosenPoint.value = { kind, index: Math.max(0, index - 1) };
}

export function scaleCurve(kind: ResponseKind, factor: number): void {
  const scaled = curveOf(kind).map(([life, value]): CurvePoint => [
    life,
    Number((value * factor).toPrecision(SCALED_DIGITS)),
  ]);
  drawCurve("Scale", kind, scaled);
}
