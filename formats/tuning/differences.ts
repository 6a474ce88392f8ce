// How two tunings differ, whatever their generations, and how to take each difference over.
import { readList } from "../xml/values.ts";
import { type Attribute, ATTRIBUTES } from "./attributes.ts";
import {
  canRename,
  COLOUR,
  itemOf,
  LONG_NAMES,
  nameProblem,
  renameCompound,
  setCompoundHue,
  setCompoundItem,
  setShortName,
  SHORT_NAMES,
  UNCHANGED_ITEM,
} from "./compound-edits.ts";
import { compoundLabel, HIDDEN_HUE, listCompounds } from "./compounds.ts";
import { setResponseCurve } from "./curve-edits.ts";
import { GENERATIONS } from "./generations.ts";
import {
  type Compound,
  COMPOUND_ATTRIBUTES,
  curveFinder,
  isInUse,
  kartStats,
} from "./kart-stats.ts";
import { layerLabel } from "./layer-labels.ts";
import { responseAttribute } from "./response.ts";
import { RESPONSES } from "./response-curves.ts";
import type { Edit } from "./revision.ts";
import { sameCurve, spellCurve, spellNumber } from "./spelling.ts";
import { type Layer, type Section, SECTIONS, type Tuning } from "./tuning.ts";
import { builtInText, keyInFile, readsAttribute } from "./values.ts";

export interface Difference {
  /** A compound, a layer, or a compound in a layer. */
  subject: readonly string[];
  label: string;
  ours: string;
  theirs: string;
  /** `extra` is a compound that only we have, which carrying leaves alone. */
  about: "compounds" | "karts" | "extra";
  /** The id of the slot that it is about. */
  compound?: number;
  /** Makes ours like theirs. Without it, `obstacle` says why that cannot be done. */
  take?: Edit;
  obstacle?: string;
}

interface Sides<Thing> {
  ours: Thing;
  theirs: Thing;
}

const SLOT_KEYS = ["tyres.compound-number", LONG_NAMES.key, SHORT_NAMES.key];
/** Everything that is not part of a compound. */
export const KART_ATTRIBUTES = ATTRIBUTES.filter(({ kind, key }) =>
  kind !== "perCompound" && kind !== "responseCurves" && !SLOT_KEYS.includes(key)
);

export function listDifferences(ours: Tuning, theirs: Tuning): Difference[] {
  const tunings = { ours, theirs };
  const layers = [{ ours: ours.base, theirs: theirs.base }];
  const missing: Difference[] = [];
  for (const section of Object.keys(SECTIONS) as Section[]) {
    for (const [name, layer] of theirs[section]) {
      const twin = ours[section].get(name);
      if (twin) layers.push({ ours: twin, theirs: layer });
      else missing.push(absent(layerLabel(theirs, layer), "karts", "This file has no such layer."));
    }
  }
  const tyreLayers = layers.filter((pair) => keysOf(pair).some((key) => key.startsWith("tyres.")));
  const ourCompounds = kartStats(ours).compounds;
  return [
    ...kartStats(theirs).compounds.flatMap((their, index) =>
      compoundDifferences(tunings, tyreLayers, { ours: ourCompounds[index], theirs: their })
    ),
    ...layers.flatMap((pair) =>
      KART_ATTRIBUTES.flatMap((one) => textDifference(tunings, pair, one))
    ),
    ...missing,
  ];
}

function keysOf({ ours, theirs }: Sides<Layer>): string[] {
  return [...ours.values.keys(), ...theirs.values.keys()];
}

function absent(subject: string, about: Difference["about"], obstacle: string): Difference {
  return { subject: [subject], label: "All of it", ours: "", theirs: "present", about, obstacle };
}

function compoundDifferences(
  tunings: Sides<Tuning>,
  layers: readonly Sides<Layer>[],
  { ours, theirs }: { ours: Compound | undefined; theirs: Compound },
): Difference[] {
  if (!isInUse(theirs)) {
    if (!ours?.selectable) return [];
    const take: Edit = (revision) => setCompoundHue(revision, ours.id, HIDDEN_HUE);
    const subject = [compoundLabel(ours)];
    return [{
      subject,
      label: "Offered to players",
      ours: "yes",
      theirs: "no",
      about: "extra",
      take,
    }];
  }
  if (!ours) return [absent(compoundLabel(theirs), "compounds", "This file has too few slots.")];
  const compounds = { ours, theirs };
  const name = compoundLabel(ours.selectable ? ours : theirs);
  const within = (layer: Layer): string[] =>
    layer === tunings.ours.base ? [name] : [name, layerLabel(tunings.ours, layer)];

  return [
    ...nameDifferences(tunings.ours, compounds).map((found) => ({ ...found, subject: [name] })),
    ...layers.flatMap((pair) =>
      [
        ...curveDifferences(tunings, pair, compounds),
        ...COMPOUND_ATTRIBUTES.flatMap((one) => itemDifference(tunings, pair, ours.id, one)),
      ].map((found) => ({ ...found, subject: within(pair.ours) }))
    ),
  ].map((found) => ({ ...found, about: "compounds", compound: ours.id }));
}

type Found = Omit<Difference, "subject" | "about">;

function nameDifferences(tuning: Tuning, { ours, theirs }: Sides<Compound>): Found[] {
  const rename: Edit = (revision) => {
    const holder = listCompounds(revision.tuning).find(({ name }) => name === theirs.name);
    if (holder) renameCompound(revision, holder.id, `${holder.name}_${holder.id}`);
    renameCompound(revision, ours.id, theirs.name);
  };
  const shorten: Edit = (revision) => setShortName(revision, ours.id, theirs.shortName);
  return [
    { label: "Name", ours: ours.name, theirs: theirs.name, take: rename },
    { label: "Short name", ours: ours.shortName, theirs: theirs.shortName, take: shorten },
  ].filter((found) => found.ours !== found.theirs).map(({ take, ...found }) => {
    const obstacle = canRename(tuning)
      ? nameProblem(found.theirs)
      : `${gameOf(tuning)} has fixed names.`;
    return obstacle ? { ...found, obstacle } : { ...found, take };
  });
}

function gameOf({ generation }: Tuning): string {
  return generation === "current"
    ? "The current game"
    : `The game of ${GENERATIONS[generation].label}`;
}

function curveDifferences(
  tunings: Sides<Tuning>,
  layers: Sides<Layer>,
  compounds: Sides<Compound>,
): Found[] {
  return RESPONSES.flatMap((kind) => {
    const { key, label } = responseAttribute(kind);
    const isBase = layers.ours === tunings.ours.base;
    if (!isBase && !layers.ours.values.has(key) && !layers.theirs.values.has(key)) return [];
    const [ours, theirs] = (["ours", "theirs"] as const).map((side) =>
      curveFinder(tunings[side], [tunings[side].base, layers[side]], kind)(compounds[side])
    );
    if (theirs.length === 0 || sameCurve(ours, theirs)) return [];
    const place = { layer: layers.ours, id: compounds.ours.id, kind };
    const take: Edit = (revision) => setResponseCurve(revision, place, theirs);
    return [{ label: `${label} curve`, ours: spellCurve(ours), theirs: spellCurve(theirs), take }];
  });
}

/** The same for `*.50` and `*0.5`, and empty for anything that changes nothing. */
export function meaningOf(text: string): string {
  const plain = text.trim().replace(
    /\d+(?:\.\d*)?|\.\d+/g,
    (digits) => Number.isFinite(Math.fround(Number(digits))) ? spellNumber(Number(digits)) : digits,
  );
  return readList(plain).every((item) => item === UNCHANGED_ITEM) ? "" : plain;
}

/** Where a generation lacks the attribute, what it behaves by stands in for the base text. */
function textIn(tuning: Tuning, layer: Layer, attribute: Attribute): string {
  const key = keyInFile(tuning, attribute);
  if (key) return layer.values.get(key)?.value ?? "";
  return layer === tuning.base ? builtInText(attribute) : "";
}

/** Of attributes that share one key in an older file, the first carries it. */
function obstacleTo(tuning: Tuning, attribute: Attribute): string | undefined {
  if (readsAttribute(tuning, attribute)) return undefined;
  const key = keyInFile(tuning, attribute);
  const sharing = key ? ATTRIBUTES.filter((other) => keyInFile(tuning, other) === key) : [];
  const carrier = sharing.find((other) => other.key === key) ?? sharing[0];
  return carrier === attribute ? undefined : `${gameOf(tuning)} has no such setting.`;
}

function compared(tuning: Tuning, attribute: Attribute, texts: Sides<string>, take: Edit): Found[] {
  if (texts.ours === texts.theirs) return [];
  const [ours, theirs] = [meaningOf(texts.ours), meaningOf(texts.theirs)];
  if (ours === theirs) return [];
  const obstacle = obstacleTo(tuning, attribute);
  return [{ label: attribute.label, ours, theirs, ...obstacle ? { obstacle } : { take } }];
}

function itemDifference(
  tunings: Sides<Tuning>,
  layers: Sides<Layer>,
  id: number,
  attribute: Attribute,
): Found[] {
  const [ours, theirs] = (["ours", "theirs"] as const).map((side) =>
    itemOf(textIn(tunings[side], layers[side], attribute), id) ?? UNCHANGED_ITEM
  );
  const isBase = layers.ours === tunings.ours.base;
  if ((isBase && theirs === UNCHANGED_ITEM) || (!isBase && attribute === COLOUR)) return [];
  const take: Edit = (revision) =>
    setCompoundItem(revision, { layer: layers.ours, id, attribute }, theirs);
  return compared(tunings.ours, attribute, { ours, theirs }, take);
}

function textDifference(
  tunings: Sides<Tuning>,
  layers: Sides<Layer>,
  attribute: Attribute,
): Difference[] {
  if (!keyInFile(tunings.theirs, attribute)) return [];
  const ours = textIn(tunings.ours, layers.ours, attribute);
  const theirs = textIn(tunings.theirs, layers.theirs, attribute);
  if (ours === theirs || (theirs === "" && layers.ours === tunings.ours.base)) return [];
  const take: Edit = (revision) =>
    revision.set(layers.ours, keyInFile(tunings.ours, attribute)!, theirs);
  const subject = [layerLabel(tunings.ours, layers.ours)];
  return compared(tunings.ours, attribute, { ours, theirs }, take)
    .map((difference) => ({ ...difference, subject, about: "karts" }));
}
