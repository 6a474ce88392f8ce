// Attribute values as the game reads them. Undefined stands for missing or rejected.
import type { Vec3 } from "../../lib/vec3.ts";

const INT = /^[ \t\r\n]*[+-]?\d+$/;
const FLOAT = /^[ \t\r\n]*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

export function readInt(text: string | undefined): number | undefined {
  if (text === undefined || !INT.test(text)) return undefined;
  const value = Number(text);
  return value === (value | 0) ? value | 0 : undefined;
}

export function readFloat(text: string | undefined): number | undefined {
  if (text === undefined || !FLOAT.test(text)) return undefined;
  const value = Number(text);
  return Number.isFinite(Math.fround(value)) ? value : undefined;
}

/** Most single numbers keep their readable start, so `0,5` is 0. */
export function readLeadingFloat(text: string | undefined): number | undefined {
  const value = Number.parseFloat(text ?? "");
  return Number.isFinite(Math.fround(value)) ? value : undefined;
}

export function readBool(text: string | undefined): boolean | undefined {
  return text === undefined ? undefined : /^(?:[TtYy]|1$|#[tT]$)/.test(text);
}

/** Each space is a separator, so a doubled or leading one makes an empty part. A last one does not. */
export function readList(text: string | undefined): string[] {
  const parts = text?.split(" ") ?? [];
  if (parts.at(-1) === "") parts.pop();
  return parts;
}

export function readVec3(text: string | undefined): Vec3 | undefined {
  const [x, y, z, ...extra] = readList(text).map(readFloat);
  return x === undefined || y === undefined || z === undefined || extra.length > 0
    ? undefined
    : [x, y, z];
}

const CHARACTERS: Record<string, string> = {
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&apos;": "'",
};
const ENTITIES = Object.fromEntries(Object.entries(CHARACTERS).map(([name, is]) => [is, name]));

/** The game knows only the five named entities, and leaves any other as written. */
export function decodeEntities(raw: string): string {
  return raw.includes("&") ? raw.replace(/&(?:amp|lt|gt|quot|apos);/g, (e) => CHARACTERS[e]) : raw;
}

export function escapeXml(value: string): string {
  return value.replace(/[&<>"']/g, (character) => ENTITIES[character]);
}
