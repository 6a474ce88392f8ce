// Items as `info` and `place` print them.
import {
  FUEL_COMPOUND,
  isPitItem,
  type ItemKind,
  type ItemOrigin,
  type TrackItem,
} from "../formats/track/items.ts";
import { formatDecimal } from "../lib/numbers.ts";
import type { Vec3 } from "../lib/vec3.ts";
import type { Course } from "../sim/track/course.ts";
import { table } from "./output.ts";

interface ItemJson {
  kind: ItemKind;
  position: Vec3;
  landed: Vec3;
  compound?: number;
  stopTime?: number;
  origin: ItemOrigin;
  line: number;
}

export function itemJson(item: TrackItem, course: Course): ItemJson {
  const { kind, position, compound, stopTime, origin, line } = item;
  const landed = course.dropItem(item).position;
  return { kind, position, landed, ...isPitItem(item) && { compound, stopTime }, origin, line };
}

export function pitTable(pits: readonly ItemJson[]): string[] {
  const point = (position: Vec3): string =>
    position.map((part) => formatDecimal(part, 2)).join(", ");
  return table(
    ["Compound", "Stop time", "Written at", "Lands at", "In"],
    pits.map(({ compound, stopTime, position, landed, origin, line }) => [
      compound === FUEL_COMPOUND ? `${compound} (fuel)` : `${compound}`,
      `${stopTime} s`,
      `(${point(position)})`,
      `(${point(landed)})`,
      `${origin}, line ${line}`,
    ]),
  );
}
