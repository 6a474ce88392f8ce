// Attributes of a track's files as the game reads them. Undefined is missing or rejected.
import { type Matrix, placement } from "../../lib/matrix.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { attributeText, type XmlElement } from "../xml/tree.ts";
import {
  readBool,
  readFloat,
  readInt,
  readLeadingFloat,
  readList,
  readVec3,
} from "../xml/values.ts";
import type { Colour } from "./track.ts";

export function numberOf(element: XmlElement | undefined, name: string): number | undefined {
  return element && readLeadingFloat(attributeText(element, name));
}

export function intOf(element: XmlElement | undefined, name: string): number | undefined {
  return element && readInt(attributeText(element, name));
}

export function flagOf(element: XmlElement | undefined, name: string): boolean | undefined {
  return element && readBool(attributeText(element, name));
}

export function vectorOf(element: XmlElement | undefined, name: string): Vec3 | undefined {
  return element && readVec3(attributeText(element, name));
}

export function listOf(element: XmlElement | undefined, name: string): string[] {
  return readList(element && attributeText(element, name));
}

export function colourOf(element: XmlElement | undefined, name: string): Colour | undefined {
  const parts = listOf(element, name).map((part) => readLeadingFloat(part) ?? 0);
  return parts.length === 3 || parts.length === 4 ? [parts[0], parts[1], parts[2]] : undefined;
}

/** Three separate attributes, such as `x`, `y` and `z`, each 0 unless it can be read. */
export function separateVector(element: XmlElement, names: "xyz" | "hpr"): Vec3 {
  const part = (at: number): number => readFloat(attributeText(element, names[at])) ?? 0;
  return [part(0), part(1), part(2)];
}

export function positionOf(element: XmlElement): Vec3 {
  return vectorOf(element, "xyz") ?? separateVector(element, "xyz");
}

export function placementOf(element: XmlElement, scale = vectorOf(element, "scale")): Matrix {
  return placement(positionOf(element), vectorOf(element, "hpr") ?? [0, 0, 0], scale ?? [1, 1, 1]);
}

/** Text for people. Only here does the game decode `&#233;` and `&#xE9;`. */
export function displayTextOf(element: XmlElement, name: string): string {
  const decode = (written: string, digits: string): string => {
    const code = Number(`0${digits}`);
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : written;
  };
  return (attributeText(element, name) ?? "").replace(/&#(\d{1,7}|x[\da-f]{1,6});/gi, decode);
}
