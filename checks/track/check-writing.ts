// Checks that the game reads otherwise than they were meant.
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
import type { Course } from "../../sim/track/course.ts";
import { isProvable, LapProof } from "../../sim/track/lap-proof.ts";
import { attributeFix, type Source, type TrackFinding } from "./source.ts";

const ELEMENTS = ["check-line", "check-lap", "check-sphere", "cannon", "goal"];
const KINDS = ["lap", "activate", "toggle", "ambient-light"];
const LISTS = ["other-ids", "other-id", "same-group"];

function isKnown({ name }: XmlElement): boolean {
  return ELEMENTS.includes(name);
}

/**
 * The game gives an unknown element no number, but still hands out the links by position. That does
 * no harm while no link starts or ends past the shortened list, and a lap needs nothing that follows.
 */
export function areLinksInStep(elements: readonly XmlElement[]): boolean {
  const first = elements.findIndex((element) => !isKnown(element));
  const count = elements.filter(isKnown).length;
  const hasLapCheck = elements.slice(0, first).some(({ name }) => name === "check-lap");
  const isSpare = (element: XmlElement): boolean =>
    element.name === "cannon" || !isKnown(element) ||
    (hasLapCheck && findAttribute(element, "kind")?.value === "lap");
  return first < 0 || elements.every((element, at) => {
    const ids = LISTS.flatMap((name) => idsOf(element, name));
    return (at < first || isSpare(element)) && ids.every((id) => at < count && id < count);
  });
}

/** `courses` show which checks lie in the karts' way. Without them, all are taken to. */
export function* checkWritingFindings(
  scene: Source,
  courses: readonly Course[],
): Generator<TrackFinding> {
  const elements = checkElements(scene.root);
  const checks = readOr(() => readRaceLayout(scene.text, scene.file).checks, []);
  const isInStep = areLinksInStep(elements);
  for (const [index, check] of checks.entries()) {
    const element = elements[index];
    if (!isKnown(element)) {
      yield unknownElement(scene, element, isInStep);
      continue;
    }
    for (const name of LISTS) {
      yield* listFindings(scene, element, name, checks.length, () => isUsed(courses, index, name));
    }
    if (element.name.startsWith("check-")) yield* valueFindings(scene, element, check, index);
  }
}

const metByCourses = new WeakMap<readonly Course[], Set<number>>();

/** The game follows a list when its check fires. To race in reverse, it follows `other-ids` at once. */
function isUsed(courses: readonly Course[], index: number, list: string): boolean {
  const [forward] = courses;
  if (!forward || !isProvable(forward) || courses.some(({ driveline }) => !driveline)) return true;
  if (list !== "same-group" && courses.length > 1) return true;
  const met = metByCourses.get(courses) ?? new Set(
    courses.flatMap((course) => new LapProof(course, course.driveline!).meetings())
      .map(({ check }) => check.index),
  );
  metByCourses.set(courses, met);
  return met.has(index) || forward.track.checks[index]?.type !== "line";
}

function unknownElement(scene: Source, element: XmlElement, isInStep: boolean): TrackFinding {
  const meant = likeliest(element.name, ELEMENTS);
  const effect = isInStep
    ? ", and leaves it out."
    : ". It gives it no number, which puts the other checks' links out of step and can crash it.";
  const fix = meant
    ? { label: `Rename to ${meant}`, changes: renameElement(scene.text, element, meant) }
    : { label: "Remove it", changes: [removeElement(scene.text, element)] };
  const message = `The game knows no <${element.name}>${effect}`;
  return scene.at(element, isInStep ? "check-ignored" : "check-unknown", message, { fix });
}

function* listFindings(
  scene: Source,
  element: XmlElement,
  name: string,
  count: number,
  isUsed: () => boolean,
): Generator<TrackFinding> {
  const attribute = findAttribute(element, name);
  if (!attribute) return;
  const ids = idsOf(element, name);
  const written = `${name}="${attribute.value}"`;
  const absent = ids.filter((id) => id < 0 || id >= count);
  if (absent.length > 0) {
    const [rule, when] = isUsed()
      ? ["check-no-such", "on that"] as const
      : ["check-no-such-aside", "if a player leaves the road and crosses this line"] as const;
    const message = `${written} names check ${
      listInWords(absent.slice(0, 5).map(String))
    }, but the checks are 0 to ${count - 1}. The game can crash ${when}.`;
    const fix = attributeFix(element, name, ids.filter((id) => id >= 0 && id < count).join(" "));
    yield scene.at(attribute, rule, message, { fix });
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
