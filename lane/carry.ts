// Carries pits and lane onto a new export of their track.
import type { Finding, Severity } from "../checks/finding.ts";
import { checkTrack } from "../checks/track/check-track.ts";
import { updateItem } from "../formats/track/item-edits.ts";
import { HEIGHT_ABOVE_GROUND, readSceneItems, type TrackItem } from "../formats/track/items.ts";
import { MARK } from "../formats/track/materials.ts";
import type { Track } from "../formats/track/track.ts";
import { removeAttribute } from "../formats/xml/edit.ts";
import { findAttribute } from "../formats/xml/tree.ts";
import { lerp } from "../lib/maths.ts";
import { applyChanges } from "../lib/text.ts";
import { along, UP, type Vec3 } from "../lib/vec3.ts";
import { buildCourse, type Course } from "../sim/track/course.ts";
import { type Lane, readLane } from "./description.ts";
import { descriptionIn, type Earlier } from "./earlier.ts";
import { type Fit, fitLane } from "./fit.ts";
import { groundBelow } from "./ground.ts";
import { isAdded } from "./marks.ts";
import { LANE_FILE } from "./names.ts";
import { laneItems, withSceneBoxes } from "./plan.ts";
import { roadOf } from "./road.ts";
import { addLane, pathsOf, removeLane, type TrackTexts } from "./texts.ts";
import { mergeScene } from "./three-way.ts";
import { withLane, withoutLane } from "./track.ts";
import { type LaneSite, plainFinding, proofFindings, proofOptions, tryLane } from "./trial.ts";

/** How far the ground may have moved up or down under an item, in metres. */
const GROUND_SHIFT = 15;
const MOST_LEVELS = 8;

/** Plain data. */
export interface Carried {
  texts: TrackTexts;
  /** The items that are back, by their places among the scene's items. */
  added: number[];
  /** What no longer fits. */
  findings: Finding[];
}

export function carry(site: LaneSite, earlier: Earlier): Carried {
  const findings: Finding[] = [];
  const name = (severity: Severity, file: string, message: string): void => {
    findings.push({ rule: "not-carried", severity, file, line: 1, message });
  };
  const description = descriptionIn(site.texts, earlier.saved);
  const [now, saved] = [site.texts, earlier.saved].map((texts) => {
    if (description !== null || laneItems(texts.scene ?? "").length === 0) return texts;
    name("error", LANE_FILE, "It is missing, so of the lane only its items were carried.");
    return { ...texts, scene: withLooseItems(texts.scene!) };
  });
  const merged = mergeTexts(
    { ...site, texts: now },
    { ...earlier, saved },
    (file, message) => name("warning", file, message),
  );
  const track = withoutLane(site.track, merged);
  const course = buildCourse(track);
  const known = site.texts.scene!;
  const texts = { ...merged, scene: settleItems(merged.scene!, known, course) };
  const bare = { ...site, track: withoutLane(track, texts), texts };

  const scenes = [site.texts.scene, earlier.saved.scene];
  const fit = description === null
    ? null
    : refit(course, withSceneBoxes(readLane(description), scenes, proofOptions(site).tuning));
  if (typeof fit === "string") name("error", LANE_FILE, `The lane no longer fits. ${fit}`);
  let result = { texts: { ...texts, lane: site.texts.lane } as TrackTexts, track: bare.track };
  if (fit && typeof fit !== "string") {
    const trial = tryLane(bare, fit.lane);
    findings.push(...fit.findings);
    findings.push(...proofFindings(trial));
    const withIt = addLane(texts, trial.lane, course);
    result = { texts: withIt, track: withLane(bare.track, withIt, trial.lane) };
  }
  const checked = mendChecks(site, result.track, known);
  const isNew = newIn(checked.scene, known);
  return {
    texts: { ...result.texts, scene: checked.scene },
    added: readSceneItems(checked.scene).flatMap((item, at) => isNew(item) ? [at] : []),
    findings: [...findings, ...checked.findings],
  };
}

/** The lane's items become plain ones. */
function withLooseItems(scene: string): string {
  return applyChanges(
    scene,
    laneItems(scene).map(({ element }) => removeAttribute(scene, findAttribute(element, MARK)!)),
  );
}

/** Without any lane. Files other than the scene are carried only if the export left them alone. */
function mergeTexts(
  { texts, track }: LaneSite,
  earlier: Earlier,
  name: (file: string, message: string) => void,
): TrackTexts {
  const paths = pathsOf(track.info);
  const [fresh, saved] = [{ ...removeLane(texts) }, removeLane(earlier.saved)];
  const base = earlier.base && removeLane(earlier.base);
  for (const role of ["info", "quads", "graph"] as const) {
    if (!base?.[role] || !saved[role] || [base[role], fresh[role]].includes(saved[role])) continue;
    if (fresh[role] === base[role]) fresh[role] = saved[role];
    else name(paths[role], "The export has changed it, so your edits to it were not carried.");
  }
  if (saved.scene === null) return fresh;
  const versions = { base: base?.scene ?? null, saved: saved.scene, fresh: fresh.scene! };
  const { text, clashes } = mergeScene(versions, paths.scene);
  for (const { name: element, attributes } of clashes) {
    const id = attributes.find(({ name }) => name === "id")?.value;
    const part = `<${element}>${id ? ` “${id}”` : ""}`;
    name(paths.scene, `The export has changed ${part}, so your edit to it was not carried.`);
  }
  return { ...fresh, scene: text };
}

/** Tells the items of `scene` that `known` does not have. */
function newIn(scene: string, known: string): (item: TrackItem) => boolean {
  const tagIn = (text: string, { element }: TrackItem): string =>
    text.slice(element.start, element.tagEnd);
  const tags = new Set(readSceneItems(known).map((item) => tagIn(known, item)));
  return (item) => !tags.has(tagIn(scene, item));
}

/** An item that would now be buried, or fall far, is written just over the nearest ground. */
function settleItems(scene: string, known: string, course: Course): string {
  const changes = readSceneItems(scene).filter(newIn(scene, known)).flatMap((item) => {
    const { position, drop, attached } = item;
    const ground = drop && !attached ? nearestGround(course, position) : undefined;
    const over = ground ? position[1] - ground[1] : 0;
    if (!ground || (over >= 0 && over < 1)) return [];
    const y = +(ground[1] + HEIGHT_ABOVE_GROUND).toFixed(2);
    return updateItem(scene, item, { position: [position[0], y, position[2]] });
  });
  return applyChanges(scene, changes);
}

function nearestGround(course: Course, position: Vec3): Vec3 | undefined {
  const grounds: Vec3[] = [];
  let from = along(position, UP, GROUND_SHIFT);
  for (let level = 0; level < MOST_LEVELS; level++) {
    const hit = groundBelow(course, from, 0, from[1] - position[1] + GROUND_SHIFT);
    if (!hit) break;
    if (hit.instance.visible && !hit.surface.reset) grounds.push(hit.position);
    from = along(hit.position, UP, -0.01);
  }
  const gap = ([, y]: Vec3): number => Math.abs(y + HEIGHT_ABOVE_GROUND - position[1]);
  return grounds.sort((a, b) => gap(a) - gap(b))[0];
}

/** The handles stay where they were, seen from above, and rise or sink with the road. */
function refit(course: Course, { plan, side }: Lane): Fit | string {
  const [first, last] = [plan.handles[0], plan.handles.at(-1)!]
    .map((end) => (roadOf(course)?.edgeBeside(end, side).edge ?? end)[1] - end[1]);
  const handles = plan.handles.map((handle, at, { length }) =>
    along(handle, UP, lerp(first, last, at / (length - 1)))
  );
  return fitLane(course, { ...plan, handles });
}

/** Widens the check lines that carried pits lie outside, and tells what else is wrong with them. */
function mendChecks(
  site: LaneSite,
  track: Track,
  known: string,
): { scene: string; findings: Finding[] } {
  let text = track.sceneText;
  for (let round = 0;; round++) {
    const isNew = newIn(text, known);
    const findings = checkTrack({ ...site, track, scene: { file: track.info.sceneFile, text } })
      .findings.filter(({ item, severity }) =>
        item?.origin === "scene" && severity !== "note" && (isNew(item) || isAdded(item.element))
      );
    const fix = findings.find(({ check, fix }) => check !== undefined && fix)?.fix;
    if (!fix || round > track.checks.length) {
      return { scene: text, findings: findings.map(plainFinding) };
    }
    text = applyChanges(text, fix.changes);
  }
}
