// Checks that the game reads otherwise than they were meant. The scene's text alone shows these.
import { withDecimalPoints } from "../../formats/track/decimal-commas.ts";
import { renameElement } from "../../formats/track/item-edits.ts";
import { likeliest } from "../../formats/track/pasted-items.ts";
import { checkElements, idsOf, readRaceLayout } from "../../formats/track/race-layout.ts";
import { listOf, vectorOf } from "../../formats/track/attributes.ts";
import type { Check } from "../../formats/track/track.ts";
import { removeElement } from "../../formats/xml/edit.ts";
import { findAttribute, type XmlElement } from "../../formats/xml/tree.ts";
import { readOr } from "../../lib/problem.ts";
import { listInWords } from "../../lib/words.ts";
import { attributeFix, type Source, type TrackFinding } from "./source.ts";

const ELEMENTS = ["check-line", "check-lap", "check-sphere", "cannon", "goal"];
const KINDS = ["lap", "activate", "toggle", "ambient-light"];
const LISTS = ["other-ids", "other-id", "same-group"];

export function isKnownCheck({ name }: XmlElement): boolean {
  return ELEMENTS.includes(name);
}

export function* checkWritingFindings(scene: Source): Generator<TrackFinding> {
  const elements = checkElements(scene.root);
  const checks = readOr(() => readRaceLayout(scene.text, scene.file).checks, []);
  for (const [index, check] of checks.entries()) {
    const element = elements[index];
    if (!isKnownCheck(element)) {
      yield unknownElement(scene, element);
      continue;
    }
    for (const name of LISTS) yield* listFindings(scene, element, name, checks.length);
    if (element.name.startsWith("check-")) yield* valueFindings(scene, element, check, index);
  }
}

function unknownElement(scene: Source, element: XmlElement): TrackFinding {
  const meant = likeliest(element.name, ELEMENTS);
  const message =
    `The game knows no <${element.name}>. It gives it no number, which puts the other checks' links out of step and can crash it.`;
  const fix = meant
    ? { label: `Rename to ${meant}`, changes: renameElement(scene.text, element, meant) }
    : { label: "Remove it", changes: [removeElement(scene.text, element)] };
  return scene.at(element, "check-unknown", message, { fix });
}

function* listFindings(
  scene: Source,
  element: XmlElement,
  name: string,
  count: number,
): Generator<TrackFinding> {
  const attribute = findAttribute(element, name);
  if (!attribute) return;
  const ids = idsOf(element, name);
  const written = `${name}="${attribute.value}"`;
  const absent = ids.filter((id) => id < 0 || id >= count);
  if (absent.length > 0) {
    const message = `${written} names check ${
      listInWords(absent.slice(0, 5).map(String))
    }, but the checks are 0 to ${count - 1}. The game crashes on that.`;
    const fix = attributeFix(element, name, ids.filter((id) => id >= 0 && id < count).join(" "));
    yield scene.at(attribute, "check-no-such", message, { fix });
  } else if (ids.length < listOf(element, name).length) {
    const read = ids.length > 0 ? `only "${ids.join(" ")}"` : "none of it";
    const message =
      `${written} is not whole numbers with single spaces, so the game reads ${read}.`;
    const meant = attribute.value.replace(/\.0+\b/g, "").match(/\d+/g)?.join(" ");
    const fix = meant === undefined ? undefined : attributeFix(element, name, meant);
    yield scene.at(attribute, "check-misread", message, { fix });
  }
}

function* valueFindings(
  scene: Source,
  element: XmlElement,
  check: Check,
  index: number,
): Generator<TrackFinding> {
  const kind = findAttribute(element, "kind");
  if (!KINDS.includes(kind?.value ?? "")) {
    const meant = element.name === "check-lap" ? "lap" : likeliest(kind?.value ?? "", KINDS);
    const cause = kind ? `The game knows no kind="${kind.value}"` : `Check ${index} has no kind`;
    yield scene.at(kind ?? element, "check-misread", `${cause}, so it takes it for a lap check.`, {
      fix: meant ? attributeFix(element, "kind", meant) : undefined,
    });
  }
  const hasCommas = element.attributes.some(({ value }) => withDecimalPoints(value));
  const isPlaced = check.type === "line" && !check.upright
    ? vectorOf(element, "p1") && vectorOf(element, "p2")
    : check.type !== "other";
  if (isPlaced || hasCommas) return;
  const needs = element.name === "check-line"
    ? 'p1 and p2, both as "x y z" or both as "x z" with a min-height'
    : 'xyz as "x y z"';
  const message = `The game cannot tell where check ${index} is. It needs ${needs}.`;
  yield scene.at(element, "check-misread", message);
}
