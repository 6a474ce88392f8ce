// Places on a lane's surface.
import { clamp, length2, lerp } from "../lib/maths.ts";
import { mix, type Vec3 } from "../lib/vec3.ts";
import { type Lane, type Section, STRIPS } from "./description.ts";

/** A box lies along the outer edge, with its item in the middle. */
export const BOX = { length: 4.4, width: 2.2, fromEdge: 1.35 };
export const SIGN_BOARD = { width: 2.6, bottom: 1.7, height: 1.3 };

export function widthOf({ inner, outer }: Section): number {
  return length2(outer[0] - inner[0], outer[1] - inner[1]);
}

/** `share` is 0 at the inner edge and 1 at the outer. Beyond those it stays at the edge's height. */
export function pointOn({ inner, outer, heights }: Section, share: number): Vec3 {
  const across = clamp(share, 0, 1) * STRIPS;
  const strip = Math.min(Math.floor(across), STRIPS - 1);
  const height = lerp(heights[strip], heights[strip + 1], across - strip);
  return [lerp(inner[0], outer[0], share), height, lerp(inner[1], outer[1], share)];
}

/** Metres across the lane from its inner edge (0) or its outer (1). Negative is off the lane. */
export function pointFromEdge(section: Section, edge: 0 | 1, metres: number): Vec3 {
  const share = metres / (widthOf(section) || 1);
  return pointOn(section, edge ? 1 - share : share);
}

/** `row` counts sections, and need not be whole. */
export function between(
  sections: readonly Section[],
  row: number,
  pointAt: (section: Section) => Vec3,
): Vec3 {
  const first = clamp(Math.floor(row), 0, sections.length - 2);
  return mix(pointAt(sections[first]), pointAt(sections[first + 1]), row - first);
}

/** On the surface. */
export function boxCentres({ sections, boxSections }: Lane): Vec3[] {
  return boxSections.map((row) => pointFromEdge(sections[row], 1, BOX.fromEdge));
}

/** Each stretch of sections for which `holds`, as its first and last. */
export function runsOf(
  sections: readonly Section[],
  holds: (section: Section, row: number) => boolean,
): [first: number, last: number][] {
  const runs: [number, number][] = [];
  sections.forEach((section, row) => {
    if (!holds(section, row)) return;
    if (runs.at(-1)?.[1] === row - 1) runs.at(-1)![1] = row;
    else runs.push([row, row]);
  });
  return runs;
}
