// The <curve> children of an object or a library, and where they have it at a given time.
import { indexAt, lerp, radians } from "../../lib/maths.ts";
import {
  type Matrix,
  matrixFromAxes,
  multiplyMatrices,
  placement,
  transformPoint,
} from "../../lib/matrix.ts";
import { add, distance, mix, subtract, type Vec3 } from "../../lib/vec3.ts";
import { attributeText, childrenNamed, type XmlElement } from "../xml/tree.ts";
import { readLeadingFloat } from "../xml/values.ts";
import { listOf, numberOf, positionOf, vectorOf } from "./attributes.ts";
import type { Animation, Curve, CurvePoint, Key } from "./track.ts";

const CHANNELS = ["Loc", "Rot", "Scale"].flatMap((kind) => [..."XYZ"].map((axis) => kind + axis));
const DEFAULT_FPS = 25;
/** Of a `LocXYZ` curve, in m/s. */
const DEFAULT_SPEED = 30;
const PIECES_PER_SEGMENT = 64;

/** A library that is placed many times is read once. */
const curvesByElement = new WeakMap<XmlElement, Curve[]>();

/** `offset` leads to the element's own frame from that of `parent`, or of the world. */
export function readAnimation(element: XmlElement, offset: Matrix, parent?: Animation): Animation {
  const fps = numberOf(element, "fps") || DEFAULT_FPS;
  const curves = curvesByElement.get(element) ??
    childrenNamed(element, "curve").flatMap((curve) => readCurve(curve, fps));
  curvesByElement.set(element, curves);
  const turn = vectorOf(element, "hpr") ?? [0, 0, 0];
  const rest = [...positionOf(element), ...turn, ...vectorOf(element, "scale") ?? [1, 1, 1]];
  return { parent, offset, rest, curves };
}

function readCurve(element: XmlElement, fps: number): Curve[] {
  const name = attributeText(element, "channel") ?? "";
  const written = attributeText(element, "interpolation");
  const interpolation = written === "const" || written === "linear" ? written : "bezier";
  const cyclic = attributeText(element, "extend") === "cyclic";
  const curves: Curve[] = name === "LocXYZ"
    ? pathKeys(element, interpolation === "bezier").map((keys, channel) => (
      { channel, interpolation: interpolation === "const" ? "const" : "linear", cyclic, keys }
    ))
    : [{ channel: CHANNELS.indexOf(name), interpolation, cyclic, keys: frameKeys(element, fps) }];
  return curves.filter(({ channel, keys }) => channel >= 0 && keys.length > 0);
}

/** Each point is a frame, counted from 1, and a value. The game ignores the frames of handles. */
function frameKeys(curve: XmlElement, fps: number): Key[] {
  return curve.children.map((point) => {
    const [[frame = 0, value = 0], [, before = 0], [, after = 0]] = ["c", "h1", "h2"]
      .map((name) => listOf(point, name).map(readLeadingFloat));
    return { time: (frame - 1) / fps, value, before, after };
  });
}

/** A path through space is followed at a steady speed. Gives the keys of x, y and z. */
function pathKeys(curve: XmlElement, smooth: boolean): Key[][] {
  const speed = numberOf(curve, "speed") || DEFAULT_SPEED;
  const written = readPath(curve);
  const points = smooth ? pointsAlong(written) : written.map(({ point }) => point);
  let time = 0;
  const times = points.map((point, at) => time += distance(points[at - 1] ?? point, point) / speed);
  return [0, 1, 2].map((axis) =>
    points.map(({ [axis]: value }, at) => ({ time: times[at], value, before: value, after: value }))
  );
}

export function readPath(curve: XmlElement | undefined): CurvePoint[] {
  return (curve?.children ?? []).flatMap((element) => {
    const point = vectorOf(element, "c");
    if (!point) return [];
    const [before = point, after = point] = ["h1", "h2"].map((name) => vectorOf(element, name));
    return { point, before, after };
  });
}

/** A Bézier path as short straight pieces, from its first point to its last. */
export function pointsAlong(path: readonly CurvePoint[]): Vec3[] {
  return path.flatMap((to, at) => {
    if (at === 0) return [to.point];
    const from = path[at - 1];
    return Array.from({ length: PIECES_PER_SEGMENT }, (_, piece) => {
      const share = (piece + 1) / PIECES_PER_SEGMENT;
      const middle = mix(from.after, to.before, share);
      const first = mix(mix(from.point, from.after, share), middle, share);
      return mix(first, mix(middle, mix(to.before, to.point, share), share), share);
    });
  });
}

function valueAt({ keys, interpolation, cyclic }: Curve, seconds: number): number {
  const start = keys[0].time;
  const end = keys[keys.length - 1].time;
  if (!(end > start)) return keys[0].value;
  // Outside its keys a cycle is counted from 0, so one that starts late jumps at either end.
  const outside = cyclic ? start + seconds % (end - start) : seconds < start ? start : end;
  const time = seconds >= start && seconds <= end ? seconds : outside;
  const at = Math.min(indexAt(keys, "time", time), keys.length - 2);
  const from = keys[at], to = keys[at + 1];
  if (interpolation === "const" || to.time <= from.time) return from.value;
  const share = (time - from.time) / (to.time - from.time);
  if (interpolation === "linear") return lerp(from.value, to.value, share);
  const left = 1 - share;
  return left * left * (left * from.value + 3 * share * from.after) +
    share * share * (3 * left * to.before + share * to.value);
}

/** Position, degrees about each axis and scale, at `seconds` after "Go". `rest` fills the gaps. */
function channelsAt(
  curves: readonly Curve[],
  rest: readonly number[],
  seconds: number,
): [position: Vec3, degrees: Vec3, scale: Vec3] {
  const now = rest.slice();
  for (const curve of curves) now[curve.channel] = valueAt(curve, Math.max(seconds, 0));
  return [[now[0], now[1], now[2]], [now[3], now[4], now[5]], [now[6], now[7], now[8]]];
}

/** From the model's frame to the world's, at `seconds` after "Go". Until then nothing moves. */
export function matrixAt({ parent, offset, rest, curves }: Animation, seconds: number): Matrix {
  const place = curves.length > 0 ? animatedPlacement : placement;
  const own = multiplyMatrices(offset, place(...channelsAt(curves, rest, seconds)));
  return parent ? multiplyMatrices(matrixAt(parent, seconds), own) : own;
}

/** What has curves turns about X, then Z, then Y, unlike everything else in a scene. */
function animatedPlacement(position: Vec3, [x, y, z]: Vec3, scale: Vec3): Matrix {
  const sinX = Math.sin(radians(x)), sinY = Math.sin(radians(y)), sinZ = Math.sin(radians(z));
  const cosX = Math.cos(radians(x)), cosY = Math.cos(radians(y)), cosZ = Math.cos(radians(z));
  return matrixFromAxes(
    [cosY * cosZ, sinZ, -sinY * cosZ],
    [sinY * sinX - cosY * sinZ * cosX, cosZ * cosX, sinY * sinZ * cosX + cosY * sinX],
    [cosY * sinZ * sinX + sinY * cosX, -cosZ * sinX, cosY * cosX - sinY * sinZ * sinX],
    position,
    scale,
  );
}

/**
 * Where the game has an item that is `attached` to something with curves, and was dropped at
 * `position`. It takes no notice of libraries round that thing, and adds a position curve's value
 * on top of the thing's own position: such an item travels twice as far.
 */
export function attachedAt({ curves, rest }: Animation, position: Vec3, seconds: number): Vec3 {
  const [travel, degrees] = channelsAt(curves, rest.map(() => 0), seconds);
  const [carrier] = channelsAt(curves, rest, seconds);
  const arm = subtract(position, [rest[0], rest[1], rest[2]]);
  return transformPoint(placement(add(carrier, travel), degrees, [1, 1, 1]), arm);
}

/** Seconds until the slowest of its curves, or of its parents', has run once. */
export function durationOf({ parent, curves }: Animation): number {
  const own = curves.reduce((most, { keys }) => Math.max(most, keys.at(-1)!.time), 0);
  return parent ? Math.max(own, durationOf(parent)) : own;
}
