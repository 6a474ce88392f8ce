// Draws out the check lines and the lap line that a kart in the lane would otherwise miss.
import { listOf } from "../formats/track/attributes.ts";
import { endAttributes } from "../formats/track/check-edits.ts";
import { checkElements } from "../formats/track/race-layout.ts";
import type { Check, CheckLine } from "../formats/track/track.ts";
import type { Attributes } from "../formats/xml/edit.ts";
import { childrenNamed, findAttribute, type XmlElement } from "../formats/xml/tree.ts";
import type { TextChange } from "../lib/text.ts";
import { along, distance, dot, subtract, UP, type Vec3 } from "../lib/vec3.ts";
import { crossingOf, widened } from "../sim/track/road-span.ts";
import { nodesBeside } from "./branch.ts";
import type { Lane } from "./description.ts";
import { addChildren, addedElement, changeAttributes } from "./marks.ts";
import { levelDirection, type Road } from "./road.ts";
import { pointOn } from "./surface.ts";

const NOSE_HEIGHT = 0.4;
/** A line further above or below the road than this is for another level. */
const OTHER_LEVEL = 5;
/** A lap line may only begin beside the road, where the lap check leaves off. */
const BESIDE_ROAD = 3;

export function widenChecks(
  road: Road,
  lane: Lane,
  checks: readonly Check[],
  text: string,
  scene: XmlElement,
): TextChange[] {
  const elements = checkElements(scene);
  const crossed = checks.flatMap((check, index) => {
    const wider = check.type === "line" && isAcrossRoad(road, lane, check) &&
      widenedFor(road, lane, check);
    return wider ? [{ check, index, ...wider }] : [];
  }).sort((a, b) => a.added - b.added);
  // Lines of one group stand in for each other, so the one that is nearest will do.
  const chosen = crossed.filter(({ check }, at) =>
    !crossed.slice(0, at).some(({ index }) => check.sameGroup.includes(index))
  );
  const changes = chosen.flatMap(({ index, values }) => changeAttributes(elements[index], values));
  const { start } = road.driveline;
  const lap = checks.findIndex(({ type }) => type === "lap");
  const needsLapLine = lap >= 0 && nodesBeside(road, lane).indexOf(start) > 0 &&
    !chosen.some(({ check }) => check.kind === "lap");
  const [p1, p2] = start.corners;
  const line = needsLapLine && widenedFor(road, lane, { p1, p2, upright: false });
  if (!line) return changes;
  const ends = { ...endAttributes({ p1, p2, upright: false }), ...line.values };
  return [...changes, ...addLapLine(checks, lap, ends, text, scene)];
}

/** Whether it is meant for the stretch of road that the lane runs beside. */
function isAcrossRoad(road: Road, lane: Lane, { p1, p2 }: CheckLine): boolean {
  const across = levelDirection(p1, p2);
  const forward: Vec3 = [across[2], 0, -across[0]];
  return nodesBeside(road, lane).some(({ entry, exit, width }) => {
    const [before, after] = [entry, exit].map((end) => dot(subtract(end, p1), forward));
    const offset = dot(subtract(entry, p1), across);
    const reach = width / 2 + BESIDE_ROAD + Math.abs(dot(subtract(exit, entry), across));
    return before < 0 !== after < 0 && offset > -reach && offset < distance(p1, p2) + reach &&
      Math.abs(entry[1] - (p1[1] + p2[1]) / 2) < OTHER_LEVEL + Math.abs(exit[1] - entry[1]);
  });
}

/** The attributes that change, and the metres that it gains. Null if no line there would do. */
function widenedFor(
  road: Road,
  lane: Lane,
  line: CheckLine,
): { values: Attributes; added: number } | null {
  const atNose = (points: Vec3[]): Vec3[] => points.map((point) => along(point, UP, NOSE_HEIGHT));
  const edges = [0, 1].map((edge) => atNose(lane.sections.map((one) => pointOn(one, edge))))
    .filter((edge) => crossingOf(line, edge));
  const middle = atNose(nodesBeside(road, lane).flatMap(({ entry, exit }) => [entry, exit]));
  const wider = edges.length > 0 && widened(line, road.driveline, edges, [middle]);
  if (!wider) return null;
  const [before, after] = [line, wider].map(endAttributes);
  return {
    values: Object.fromEntries(Object.entries(after).filter(([name, is]) => is !== before[name])),
    added: distance(wider.p1, wider.p2) - distance(line.p1, line.p2),
  };
}

/** It goes last, so that no check changes its number, and is listed wherever `lap` is. */
function addLapLine(
  checks: readonly Check[],
  lap: number,
  ends: Attributes,
  text: string,
  scene: XmlElement,
): TextChange[] {
  const added = checks.length;
  const group = [...new Set([lap, ...checks[lap].sameGroup, added])];
  const listings = checkElements(scene).flatMap((element, index) =>
    changeAttributes(element, {
      ...checks[index].otherIds.includes(lap) &&
        { "other-ids": [...checks[index].otherIds, added].join(" ") },
      ...group.includes(index) && { "same-group": group.join(" ") },
    })
  );
  const line = addedElement("check-line", {
    kind: "lap",
    "other-ids": checks[lap].otherIds.join(" "),
    ...ends,
    "same-group": group.join(" "),
  });
  return [...listings, addChildren(text, childrenNamed(scene, "checks").at(-1)!, [line])];
}

/** After check `removed` has gone, for lists that were edited while it was there. */
export function renumberChecks(scene: XmlElement, removed: number): TextChange[] {
  return checkElements(scene).flatMap((element) =>
    ["other-ids", "same-group"].flatMap((name) => {
      const ids = listOf(element, name).map(Number);
      if (!ids.some((id) => id >= removed)) return [];
      const { valueStart: from, valueEnd: to } = findAttribute(element, name)!;
      const kept = ids.filter((id) => id !== removed).map((id) => id > removed ? id - 1 : id);
      return { from, to, insert: kept.join(" ") };
    })
  );
}
