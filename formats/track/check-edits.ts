import { formatDecimal } from "../../lib/numbers.ts";
import type { TextChange } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { appendChildren, removeAttribute, setAttributes, writeEmptyElement } from "../xml/edit.ts";
import { childrenNamed } from "../xml/tree.ts";
import { SCENE_FILE } from "./info.ts";
import { checkElements, readRaceLayout } from "./race-layout.ts";
import { sceneRoot } from "./scene-root.ts";
import type { Check, CheckLine } from "./track.ts";

export function endAttributes({ p1, p2, upright }: CheckLine): Record<string, string> {
  const write = (parts: readonly number[]): string =>
    parts.map((part) => formatDecimal(part, 2)).join(" ");
  const end = ([x, y, z]: Vec3): string => write(upright ? [x, z] : [x, y, z]);
  return { p1: end(p1), p2: end(p2), ...upright && { "min-height": write([p1[1]]) } };
}

function attributesOf(check: Check): Record<string, string> {
  return {
    kind: check.kind,
    "other-ids": check.otherIds.join(" "),
    ...check.type === "line" && endAttributes(check),
    "same-group": check.sameGroup.join(" "),
    ...check.active !== (check.kind === "lap") && { active: `${check.active}` },
  };
}

/**
 * The changes that give a scene these checks. Only values that differ are written. Lap checks and
 * lines past the scene's own are added at the end, so that no check changes its number.
 */
export function writeChecks(text: string, checks: readonly Check[]): TextChange[] {
  const root = sceneRoot(text, SCENE_FILE);
  const before = readRaceLayout(text).checks;
  const changes = checkElements(root).flatMap((element, index) => {
    const [was, is] = [before[index], checks[index]].map(attributesOf);
    const differing = Object.entries(is).filter(([name, value]) => value !== was[name]);
    const dropsActive = !is.active && (was.active !== undefined || is.kind !== was.kind);
    return [
      ...setAttributes(element, Object.fromEntries(differing)),
      ...element.attributes.filter(({ name }) => dropsActive && name === "active")
        .map((attribute) => removeAttribute(text, attribute)),
    ];
  });
  const added = checks.slice(before.length)
    .map((check) => writeEmptyElement(`check-${check.type}`, attributesOf(check)));
  if (added.length === 0) return changes;
  const parent = childrenNamed(root, "checks").at(-1);
  const lines = parent ? added : ["<checks>", ...added.map((line) => `  ${line}`), "</checks>"];
  return [...changes, appendChildren(text, parent ?? root, lines)];
}
