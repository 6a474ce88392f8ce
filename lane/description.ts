// A pit lane as it is kept with the track. Everything else about the lane is made from this.
import * as v from "valibot";
import { LARGEST_PIT_VALUE } from "../formats/track/items.ts";
import { WHITE } from "../lib/colour.ts";
import { readStored, versionField } from "../lib/stored.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { LANE_FILE } from "./names.ts";

/** Lengths are in metres. */
export const LANE_LIMITS = { narrowest: 3, widest: 10, longest: 300, handles: 24, boxes: 12 };
/** The strips that the surface is divided into, from its inner edge to its outer. */
export const STRIPS = 6;
export const WALLS = ["none", "wall", "barriers"] as const;

function between(least: number, most: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(least), v.maxValue(most));
}

function whole(least: number, most: number): v.GenericSchema<number> {
  return v.pipe(between(least, most), v.integer());
}

function listOf<Item>(
  item: v.GenericSchema<unknown, Item>,
  least: number,
  most: number,
): v.GenericSchema<unknown, Item[]> {
  return v.pipe(v.array(item), v.minLength(least), v.maxLength(most));
}

const metres = between(-1e6, 1e6);
const seconds = between(0, 1000);
const point: v.GenericSchema<unknown, Vec3> = v.tuple([metres, metres, metres]);
const colour = whole(0, WHITE);

const box = v.object({
  compound: whole(1, LARGEST_PIT_VALUE),
  stopTime: whole(0, LARGEST_PIT_VALUE),
  letter: v.pipe(v.string(), v.maxLength(2)),
  colour,
});

const plan = v.object({
  /** The first and the last are at the edge of the road. The lane rounds off those between. */
  handles: listOf(point, 3, LANE_LIMITS.handles),
  width: between(LANE_LIMITS.narrowest, LANE_LIMITS.widest),
  /** Towards the road, where there is room between the two. */
  wall: v.picklist(WALLS),
  /** Of the surface. */
  colour,
  /** In driving order. */
  boxes: listOf(box, 1, LANE_LIMITS.boxes),
  /** Between a changer and a pump, if the lane is long enough, so that one visit can take both. */
  pumpGap: between(0, LANE_LIMITS.longest),
  /** For the game's computer karts. Null until the lane has been driven. */
  times: v.nullable(v.object({ driveThrough: seconds, tyreChange: seconds, refuel: seconds })),
});

/** A cut across the lane. "Inner" is towards the road. */
const section = v.object({
  inner: v.tuple([metres, metres]),
  outer: v.tuple([metres, metres]),
  heights: listOf(metres, STRIPS + 1, STRIPS + 1),
  /** The ground just beyond the inner and the outer edge. Null at a drop. */
  feet: v.tuple([v.nullable(metres), v.nullable(metres)]),
  /** From the inner edge to the road's quads. */
  roadGap: metres,
});

const sign = v.object({ foot: point, heading: between(-7, 7), reverse: v.boolean() });

const MOST_SECTIONS = 2 * LANE_LIMITS.longest;

const lane = v.pipe(
  v.object({
    version: versionField(1),
    /** What the user chose. The rest is how that lies on the ground. */
    plan,
    /** Of the road, racing forwards: −1 left, 1 right. */
    side: v.picklist([-1, 1]),
    /** The number of the section that each box is centred on. */
    boxSections: listOf(whole(0, MOST_SECTIONS), 1, LANE_LIMITS.boxes),
    signs: listOf(sign, 0, 2),
    /** About a metre apart, racing forwards. */
    sections: listOf(section, 2, MOST_SECTIONS),
  }),
  v.check(
    ({ plan, boxSections, sections }) =>
      boxSections.length === plan.boxes.length && boxSections.every((at) => at < sections.length),
    "its boxes do not match its sections",
  ),
);

export type Box = v.InferOutput<typeof box>;
export type LanePlan = v.InferOutput<typeof plan>;
export type Section = v.InferOutput<typeof section>;
export type Sign = v.InferOutput<typeof sign>;
export type Lane = v.InferOutput<typeof lane>;

export function readLane(text: string): Lane {
  return readStored(lane, text, LANE_FILE);
}

/** To the millimetre, with a line for each handle, box and section, so that a diff can be read. */
export function writeLane({ version, plan, ...fit }: Lane): string {
  const inline = (value: unknown): string =>
    JSON.stringify(value, (_, part) => typeof part === "number" ? +part.toFixed(3) : part);
  const fields = (record: object, indent: string): string =>
    Object.entries(record).map(([name, value]) => {
      const lines = Array.isArray(value) && typeof value[0] === "object" &&
        value.map((item) => `${indent}  ${inline(item)}`).join(",\n");
      return `${indent}"${name}": ${lines ? `[\n${lines}\n${indent}]` : inline(value)}`;
    }).join(",\n");
  const parts = [`  "version": ${version}`, `  "plan": {\n${fields(plan, "    ")}\n  }`];
  return `{\n${[...parts, fields(fit, "  ")].join(",\n")}\n}\n`;
}
