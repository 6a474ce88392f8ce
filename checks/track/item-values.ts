// An item's own attributes, against the tuning.
import { withDecimalPoints } from "../../formats/track/decimal-commas.ts";
import { DEFAULT_COMPOUND, defaultStopTime } from "../../formats/track/item-edits.ts";
import {
  FUEL_COMPOUND,
  isPitItem,
  LARGEST_PIT_VALUE,
  SHORTEST_FUEL_STOP,
} from "../../formats/track/items.ts";
import { looseName, meantCompound, readTypedPosition } from "../../formats/track/pasted-items.ts";
import { compoundLabel, compoundWithId } from "../../formats/tuning/compounds.ts";
import { removeAttribute } from "../../formats/xml/edit.ts";
import { attributeText, findAttribute, type XmlAttribute } from "../../formats/xml/tree.ts";
import { readFloat, readInt } from "../../formats/xml/values.ts";
import { clamp } from "../../lib/maths.ts";
import { formatDecimal, readTypedNumber } from "../../lib/numbers.ts";
import type { Fix } from "../finding.ts";
import { type CheckedRace, isPump, itemName } from "./race.ts";
import { attributeFix, type Placed, type TrackFinding } from "./source.ts";

export function itemValueFindings(placed: Placed, race: CheckedRace): TrackFinding[] {
  const { item } = placed;
  const position = [...positionFindings(placed)];
  if (!isPitItem(item)) return position;
  const ctfOnly = item.ctf && placed.finding(
    "pit-ctf",
    `This ${itemName(item, race)} exists only in capture the flag, and not in races.`,
    { fix: placed.fix("Use it in races", { ctf: false }) },
  );
  return [...position, compoundFinding(placed, race), stopTimeFinding(placed, race), ctfOnly]
    .filter((finding) => finding !== undefined && finding !== false);
}

/** Whether the game puts it where its author meant, so that its place is worth judging. */
export function hasReadablePosition({ item: { element } }: Placed): boolean {
  const isReadable = (name: string): boolean =>
    readFloat(attributeText(element, name)) !== undefined;
  return isReadable("x") && isReadable("z") && (isReadable("y") || !findAttribute(element, "y"));
}

/** An attribute that is `name` but for letter case or separators. */
function misspelling({ item }: Placed, name: string): XmlAttribute | undefined {
  const loose = looseName(name);
  return item.element.attributes.findLast((attribute) => looseName(attribute.name) === loose);
}

function respell({ source }: Placed, attribute: XmlAttribute, name: string, value: number): Fix {
  const insert = `${name}=${source.text[attribute.valueEnd]}${formatDecimal(value)}`;
  const changes = [{ from: attribute.start, to: attribute.valueEnd, insert }];
  return { label: `Write ${name}="${formatDecimal(value)}"`, changes };
}

function* positionFindings(placed: Placed): Generator<TrackFinding> {
  const { item: { element }, source } = placed;
  const xyz = findAttribute(element, "xyz");
  if (xyz && !hasReadablePosition(placed)) {
    const position = readTypedPosition(xyz.value);
    const fix = position && placed.fix("Write x, y and z", { position });
    fix?.changes.push(removeAttribute(source.text, xyz));
    const message =
      "The game does not read xyz on items, only x, y and z, so this is out of place.";
    yield placed.finding("item-position", message, { fix });
    return;
  }
  for (const name of ["x", "y", "z"]) {
    const written = attributeText(element, name);
    if (readFloat(written) !== undefined || withDecimalPoints(written ?? "")) continue;
    const attribute = findAttribute(element, name) ?? misspelling(placed, name);
    const meant = readTypedNumber(attribute?.value ?? "");
    const fix = attribute && meant !== undefined
      ? respell(placed, attribute, name, meant)
      : undefined;
    const cause = attribute ? `The game cannot read ${quote(attribute)}` : `It has no ${name}`;
    const effect = name === "y" ? "it falls from 1000 m onto the highest thing" : `${name} is 0`;
    const rule = name === "y" && !attribute ? "item-height" : "item-position";
    yield placed.finding(rule, `${cause}, so ${effect}.`, { fix });
  }
}

function quote({ name, value }: XmlAttribute): string {
  return `${name}="${value}"`;
}

function compoundFinding(placed: Placed, race: CheckedRace): TrackFinding | undefined {
  const { compound, element } = placed.item;
  const { compounds } = race.stats;
  if (compound === -1) {
    const attribute = findAttribute(element, "compound") ?? misspelling(placed, "compound");
    const written = attribute?.value ?? "";
    const named = compounds.find(({ name }) => name.toLowerCase() === written.trim().toLowerCase());
    const meant = named?.id ?? meantCompound(written) ?? DEFAULT_COMPOUND;
    const cause = attribute ? `${quote(attribute)} is no compound's number` : "It has no compound";
    const fix = attribute
      ? respell(placed, attribute, "compound", meant)
      : attributeFix(element, "compound", `${meant}`);
    const message = `${cause}, so the game exits when a player touches this changer.`;
    return placed.finding("pit-compound", message, { fix });
  }
  if (compound < 1) {
    const message = `Compounds count from 1, so a changer for ${compound} does nothing.`;
    return placed.finding("pit-compound-none", message);
  }
  if (compound > LARGEST_PIT_VALUE) return tooLarge(placed, "compound", compound);
  if (compound >= FUEL_COMPOUND) return kartSwapFinding(placed, race);
  const fitted = compoundWithId(compounds, compound);
  const name = compoundLabel(fitted);
  const wraps = `The tuning has ${compounds.length} compounds, so ${compound} fits ${name}`;
  if (!fitted.fittable) {
    const which = fitted.id === compound ? `This fits ${name}` : wraps;
    const message =
      `${which}, which lacks a response curve. The game exits when a player takes it.`;
    return placed.finding("pit-compound-no-curves", message);
  }
  if (fitted.id !== compound) {
    const fix = attributeFix(element, "compound", `${fitted.id}`);
    return placed.finding("pit-compound-wraps", `${wraps}. Fuel is ${FUEL_COMPOUND}.`, { fix });
  }
  if (fitted.selectable) return;
  const message = `${name} is hidden from the game's menus, but this changer fits it anyway.`;
  return placed.finding("pit-compound-hidden", message);
}

function tooLarge(placed: Placed, name: string, value: number, fix?: Fix): TrackFinding {
  const message = `Online, ${name} travels as one byte, so ${value} becomes ${value % 256}.`;
  return placed.finding("pit-value-too-large", message, { fix });
}

function kartSwapFinding(placed: Placed, { stats, karts }: CheckedRace): TrackFinding | undefined {
  const { compound } = placed.item;
  const kart = stats.tyres.changeKartMap[compound - FUEL_COMPOUND - 1];
  if (isPump(placed.item) || (kart && (karts?.includes(kart) ?? true))) return;
  const message = kart
    ? `Compound ${compound} swaps the kart for “${kart}”, which is not installed, so players get Tux.`
    : `Compound ${compound} is a kart swap that the tuning does not list, so nothing happens.`;
  return placed.finding("pit-kart-swap", message);
}

function stopTimeFinding(placed: Placed, race: CheckedRace): TrackFinding | undefined {
  const { item } = placed;
  const attribute = findAttribute(item.element, "stop-time") ?? misspelling(placed, "stop-time");
  const usual = defaultStopTime(item.compound);
  const effect = isPump(item) ? `takes only ${SHORTEST_FUEL_STOP} s` : "is free";
  if (attribute && (attribute.name !== "stop-time" || readInt(attribute.value) === undefined)) {
    const meant = readTypedNumber(attribute.value.replace(/s(?:ec\w{0,4})? *$/i, "")) ?? usual;
    const seconds = clamp(Math.round(meant), 0, LARGEST_PIT_VALUE);
    const message = `The game reads only whole seconds in stop-time, so with ${
      quote(attribute)
    } the stop ${effect}.`;
    const fix = respell(placed, attribute, "stop-time", seconds);
    return placed.finding("pit-stop-time", message, { fix });
  }
  const setTo = (seconds: number): Fix => attributeFix(item.element, "stop-time", `${seconds}`);
  if (item.stopTime > LARGEST_PIT_VALUE) {
    return tooLarge(placed, "stop-time", item.stopTime, setTo(LARGEST_PIT_VALUE));
  }
  if (race.overridesStops) return;
  if (item.stopTime <= 0) {
    const cause = attribute ? `Its stop time is ${item.stopTime}` : "It has no stop time";
    const message = `${cause}, so a stop at this ${itemName(item, race)} ${effect}.`;
    return placed.finding("pit-stop-free", message, { fix: setTo(usual) });
  }
  const scaled = item.stopTime * (isPump(item) ? 1 : race.stats.tyres.pitTimeMultiplier);
  const served = isPump(item)
    ? Math.max(scaled, SHORTEST_FUEL_STOP)
    : Math.trunc(Math.fround(scaled));
  if (Math.abs(served - scaled) < 0.001) return;
  const message = isPump(item)
    ? `A fuel stop takes at least ${served} s, not ${scaled}.`
    : `The tuning makes this stop ${formatDecimal(scaled, 2)} s, which the game cuts to ${served}.`;
  return placed.finding("pit-stop-adjusted", message);
}
