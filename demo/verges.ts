// What lies beside the road: the pit lane, kerbs and gravel traps, as widths along the lap.
import { smoothStep } from "../lib/maths.ts";
import {
  BARRIER_OFFSET,
  CORNERS,
  HALF_WIDTH,
  KERB_WIDTH,
  LAP_LENGTH,
  RIGHT,
  type Side,
} from "./circuit.ts";

/** On the right of the start straight, where distance is z and the sideways offset is x. */
export const PIT_LANE = {
  from: -96,
  to: 96,
  taper: 44,
  wall: { from: -48, to: 48, x: 7.6 },
  boxesX: 16.5,
  garages: { from: -42, to: 42, x: BARRIER_OFFSET },
};

/** The pump is far enough from the changers for either stop to end before the other begins. */
export const PIT_BOXES = [
  { name: "soft", compound: 2, stopTime: 10, z: -36, colour: 0xe5484d },
  { name: "medium", compound: 3, stopTime: 9, z: -24, colour: 0xf5c431 },
  { name: "hard", compound: 4, stopTime: 8, z: -12, colour: 0x5b84f5 },
  { name: "fuel", compound: 123, stopTime: 5, z: 24, colour: 0xa56be8 },
];

const GRAVEL_TRAPS = [CORNERS[0], CORNERS[3], CORNERS[6]];
const GRAVEL_WIDTH = 11;
const GRAVEL_TAPER = 24;
const KERB_RUN_OUT = 9;

interface Verge {
  surface: "apron" | "gravel";
  width: number;
}

/** Rises from 0 to 1 over `taper` at each end of the stretch. */
function plateau(from: number, to: number, taper: number, distance: number): number {
  return smoothStep(from, from + taper, distance) * smoothStep(to, to - taper, distance);
}

export function vergeAt(distance: number, side: Side): Verge {
  const fromLine = distance > LAP_LENGTH / 2 ? distance - LAP_LENGTH : distance;
  const pit = plateau(PIT_LANE.from, PIT_LANE.to, PIT_LANE.taper, fromLine);
  if (side === RIGHT && pit > 0) {
    return { surface: "apron", width: pit * (BARRIER_OFFSET + 1 - HALF_WIDTH) };
  }
  const shares = GRAVEL_TRAPS.filter(({ inside }) => inside !== side)
    .map(({ from, to }) => plateau(from - 12, to + 18, GRAVEL_TAPER, distance));
  return { surface: "gravel", width: GRAVEL_WIDTH * Math.max(0, ...shares) };
}

/** Kerbs line the inside of each corner, and the outside from its middle to past its exit. */
export function kerbWidthAt(distance: number, side: Side): number {
  const hasKerb = CORNERS.some(({ from, to, inside }) =>
    inside === side
      ? distance > from && distance < to
      : distance > (from + to) / 2 && distance < to + KERB_RUN_OUT
  );
  return hasKerb ? KERB_WIDTH : 0;
}

/** How far from the centre line the grass begins. */
export function grassOffsetAt(distance: number, side: Side): number {
  return HALF_WIDTH + kerbWidthAt(distance, side) + vergeAt(distance, side).width;
}
