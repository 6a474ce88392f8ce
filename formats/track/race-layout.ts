// The parts of a scene that make it a race: the start grid and the checks that count laps.
import { LIMITS } from "../../lib/limits.ts";
import { InputError } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { attributeText, childrenNamed, firstChild, type XmlElement } from "../xml/tree.ts";
import { readInt, readLeadingFloat } from "../xml/values.ts";
import { readPath } from "./animation.ts";
import { flagOf, intOf, listOf, numberOf, separateVector, vectorOf } from "./attributes.ts";
import { SCENE_FILE } from "./info.ts";
import { sceneRoot } from "./scene-root.ts";
import type { CannonFlight, Check, CheckBase, CheckLine, StartGrid, Track } from "./track.ts";

type RaceLayout = Pick<Track, "checks" | "startGrid">;

const ORIGIN: Vec3 = [0, 0, 0];
const DEFAULT_CANNON_SPEED = 50;
export const DEFAULT_GRID = { forwardsDistance: 1.5, sidewardsDistance: 3, upwardsDistance: 0.1 };

/** Needs no other file, so `{ ...track, ...readRaceLayout(text) }` follows an edit at once. */
export function readRaceLayout(sceneText: string, file = SCENE_FILE): RaceLayout {
  const scene = sceneRoot(sceneText, file);
  const lineAt = lineFinder(sceneText);
  const checks = checkElements(scene);
  if (checks.length > LIMITS.checks) {
    const message = `It has more than ${LIMITS.checks} checks, which is the limit.`;
    throw new InputError({ file, line: lineAt(checks[LIMITS.checks].start), message });
  }
  return {
    checks: checks.map((element) => readCheck(element, lineAt(element.start))),
    startGrid: readStartGrid(scene, lineAt),
  };
}

/** The element of each of `Track.checks`. */
export function checkElements(scene: XmlElement): XmlElement[] {
  return childrenNamed(scene, "checks").flatMap((checks) => checks.children);
}

/** The game stops reading at the first part that is no whole number. */
export function idsOf(element: XmlElement, name: string): number[] {
  const ids = listOf(element, name).map(readInt);
  const end = ids.indexOf(undefined);
  return (end < 0 ? ids : ids.slice(0, end)) as number[];
}

function kindOf(element: XmlElement): CheckBase["kind"] {
  const kind = attributeText(element, "kind");
  if (kind === "lap" || kind === "activate" || kind === "toggle") return kind;
  return kind === "ambient-light" || ["cannon", "goal"].includes(element.name) ? "none" : "lap";
}

function readStartGrid(scene: XmlElement, lineAt: (offset: number) => number): StartGrid {
  const grid = firstChild(scene, "default-start");
  return {
    kartsPerRow: Math.max(1, intOf(grid, "karts-per-row") ?? 2),
    forwardsDistance: numberOf(grid, "forwards-distance") ?? DEFAULT_GRID.forwardsDistance,
    sidewardsDistance: numberOf(grid, "sidewards-distance") ?? DEFAULT_GRID.sidewardsDistance,
    upwardsDistance: numberOf(grid, "upwards-distance") ?? DEFAULT_GRID.upwardsDistance,
    overrides: childrenNamed(scene, "start").map((start, order) => ({
      slot: intOf(start, "position") ?? order,
      position: separateVector(start, "xyz"),
      heading: numberOf(start, "h") ?? 0,
      line: lineAt(start.start),
    })),
  };
}

function readCheck(element: XmlElement, line: number): Check {
  const ids = (name: string): number[] => idsOf(element, name);
  const kind = kindOf(element);
  const otherIds = ids("other-ids");
  const base: CheckBase = {
    kind,
    active: flagOf(element, "active") ?? (kind === "lap" || element.name === "cannon"),
    otherIds: otherIds.length > 0 ? otherIds : ids("other-id"),
    sameGroup: ids("same-group"),
    line,
  };
  if (element.name === "check-lap") return { ...base, type: "lap" };
  const centre = vectorOf(element, "xyz");
  if (element.name === "check-sphere" && centre) {
    return { ...base, type: "sphere", centre, radius: numberOf(element, "radius") ?? 1 };
  }
  const ends = readEnds(element, "p1", "p2");
  if (element.name === "check-line" && ends) return { ...base, type: "line", ...ends };
  const flight = element.name === "cannon" && readFlight(element);
  return ends && flight
    ? { ...base, type: "cannon", ...ends, ...flight }
    : { ...base, type: "other" };
}

function readEnds(element: XmlElement, first: string, second: string): CheckLine | null {
  const height = numberOf(element, "min-height");
  const fromAbove = (name: string): Vec3 | undefined => {
    const parts = listOf(element, name).map((part) => readLeadingFloat(part) ?? 0);
    if (parts.length === 2 && height !== undefined) return [parts[0], height, parts[1]];
  };
  const upright = fromAbove(first) !== undefined && fromAbove(second) !== undefined;
  const [p1, p2] = [first, second]
    .map((name) => upright ? fromAbove(name) : vectorOf(element, name));
  // The game leaves an end that it cannot read at the origin.
  return p1 || p2 ? { p1: p1 ?? ORIGIN, p2: p2 ?? ORIGIN, upright } : null;
}

function readFlight(cannon: XmlElement): CannonFlight | null {
  const target = readEnds(cannon, "target-p1", "target-p2");
  const path = firstChild(cannon, "curve");
  const curve = readPath(path);
  if (!target || curve.length < 2) return null;
  const speed = numberOf(path, "speed") ?? 0;
  return {
    targetP1: target.p1,
    targetP2: target.p2,
    speed: speed > 0 ? speed : DEFAULT_CANNON_SPEED,
    curve,
  };
}
