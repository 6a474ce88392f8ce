// Reads items from whatever people paste: scene lines, the line that the game logs on pause, the
// form in the mod's README, or a bare position. Unlike the game, it reads what was meant.
import { readTypedNumber } from "../../lib/numbers.ts";
import { changesBetween } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { decodeEntities, readBool } from "../xml/values.ts";
import { DEFAULT_COMPOUND, defaultStopTime, type NewItem } from "./item-edits.ts";
import {
  DEFAULT_HEIGHT,
  FUEL_COMPOUND,
  ITEM_KINDS,
  type ItemKind,
  LARGEST_PIT_VALUE,
} from "./items.ts";

export interface PastedItems {
  items: NewItem[];
  /** Why something that looked like an item was not taken. */
  refusals: string[];
}

/** What a line without a name or compound becomes. */
type PasteDefaults = Pick<NewItem, "kind" | "compound" | "stopTime">;

const LONGEST_LINE = 2000;
const COMMENT_OR_TAG_OR_LINE = /<!--[^]{0,2000}?-->|<[^<>]*>?|[^<\r\n]+/g;
const NAME_AND_VALUE =
  /(?<![\w-])([a-z][\w-]*)\s*[=:]\s*(?:["“”„]([^"“”]*)["“”]|['‘’]([^'‘’]*)['‘’]|([-+−]?[\d.]+(?:,\d+)?(?:e[-+]?\d+)?|[a-z]+(?![\w-]|\s*[=:])))/gi;

/** The ids of the game's own tuning. */
const COMPOUND_NAMES = new Map([["soft", 2], ["medium", 3], ["hard", 4], ["fuel", FUEL_COMPOUND]]);

/** A name without its letter case and separators, and with the game's spelling of "tyre". */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, "").replace("tire", "tyre");
}

/** The one of `names` that differs from what is written by a slip of a letter or two. */
export function likeliest(written: string, names: readonly string[]): string | undefined {
  const slipTo = (name: string): number => {
    const [change] = changesBetween(looseName(written), looseName(name));
    return change ? Math.max(change.to - change.from, change.insert.length) : 0;
  };
  return names.filter((name) => slipTo(name) <= 2).sort((a, b) => slipTo(a) - slipTo(b))[0];
}

const LOOSE_KINDS = new Map(
  (Object.keys(ITEM_KINDS) as ItemKind[]).map((kind) => [looseName(kind), kind]),
);

/** The item that an element's name was probably meant to be. */
export function meantItemKind(name: string): ItemKind | undefined {
  const loose = looseName(name);
  return /^tyres?change/.test(loose) ? "tyre-change" : LOOSE_KINDS.get(loose);
}

/** A compound as people write it: `2`, `2.0` or `SOFT`. */
export function meantCompound(written: string): number | undefined {
  const value = readTypedNumber(written) ?? COMPOUND_NAMES.get(looseName(written));
  return Number.isInteger(value) && value! >= 1 && value! <= LARGEST_PIT_VALUE ? value : undefined;
}

/** Three numbers. With spaces or semicolons between them, each may have a decimal comma. */
export function readTypedPosition(text: string): Vec3 | undefined {
  const bare = text.trim().replace(/^[([]|[)\]]$/g, "").trim();
  for (const separator of [",", /[,;]?\s+|;/]) {
    const [x, y, z, ...extra] = bare.split(separator).map(readTypedNumber);
    if (extra.length === 0 && isCoordinate(x) && isCoordinate(y) && isCoordinate(z)) {
      return [x, y, z];
    }
  }
}

function isCoordinate(value: number | undefined): value is number {
  return value !== undefined && Number.isFinite(Math.fround(value));
}

export function readPastedItems(
  text: string,
  defaults: PasteDefaults = { kind: "tyre-change" },
): PastedItems {
  const pasted: PastedItems = { items: [], refusals: [] };
  for (const [piece] of text.matchAll(COMMENT_OR_TAG_OR_LINE)) {
    const result = piece.length > LONGEST_LINE ? undefined : readPiece(piece, defaults);
    if (typeof result === "string") pasted.refusals.push(result);
    else if (result) pasted.items.push(result);
  }
  return pasted;
}

function readPiece(piece: string, defaults: PasteDefaults): NewItem | string | undefined {
  const tag = /^<\s*([^\s>]*)/.exec(piece)?.[1];
  const values = new Map(
    piece.matchAll(NAME_AND_VALUE).map(([, name, double, single, bare]) => [
      looseName(name),
      decodeEntities(double ?? single ?? bare),
    ]),
  );
  const unnamed = values.has("compound") ? "tyre-change" : defaults.kind;
  const kind = tag === undefined ? unnamed : tag.startsWith("/") ? undefined : meantItemKind(tag);
  if (!kind) return;
  const position = readPosition(values) ??
    readTypedPosition(piece.slice(Math.max(piece.lastIndexOf(":"), piece.lastIndexOf("=")) + 1));
  if (!position) {
    const meantAsItem = tag !== undefined || values.has("x");
    return meantAsItem ? `“${piece.trim().slice(0, 80)}” has no readable x, y and z.` : undefined;
  }
  const item: NewItem = {
    kind,
    position,
    id: values.get("id") ?? "",
    drop: readBool(values.get("drop")) ?? true,
    ctf: readBool(values.get("ctf")) ?? false,
    attached: values.get("attached") ?? "",
  };
  return kind === "tyre-change" ? withPitValues(item, values, defaults) : item;
}

function readPosition(values: ReadonlyMap<string, string>): Vec3 | undefined {
  if (!values.has("x")) return readTypedPosition(values.get("xyz") ?? "");
  const [x, y, z] = [values.get("x"), values.get("y") ?? `${DEFAULT_HEIGHT}`, values.get("z")]
    .map((written) => readTypedNumber(written ?? ""));
  return isCoordinate(x) && isCoordinate(y) && isCoordinate(z) ? [x, y, z] : undefined;
}

/** A value that is missing, or a placeholder such as `X`, takes the default. */
function withPitValues(
  item: NewItem,
  values: ReadonlyMap<string, string>,
  defaults: PasteDefaults,
): NewItem | string {
  const written = values.get("compound") ?? "";
  const meant = meantCompound(written);
  if (meant === undefined && readTypedNumber(written) !== undefined) {
    return `The compound ${written} is not a whole number from 1 to ${LARGEST_PIT_VALUE}.`;
  }
  const compound = meant ?? defaults.compound ?? DEFAULT_COMPOUND;
  const usual = compound === defaults.compound ? defaults.stopTime : undefined;
  const stopTime = readTypedNumber(values.get("stoptime") ?? "") ?? usual ??
    defaultStopTime(compound);
  return stopTime >= 0 && stopTime <= LARGEST_PIT_VALUE
    ? { ...item, compound, stopTime: Math.round(stopTime) }
    : `The stop time ${stopTime} is not from 0 to ${LARGEST_PIT_VALUE} seconds.`;
}
