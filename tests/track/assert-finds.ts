import assert from "node:assert/strict";
import { checkTrack } from "../../checks/track/check-track.ts";
import { applyChanges } from "../../lib/text.ts";
import { loadYard, scene } from "./yard.ts";

export function check(track, text, more = {}) {
  const { findings } = checkTrack({ track, scene: { file: "scene.xml", text }, ...more });
  return findings.filter(({ rule }) => rule !== "pits-incomplete");
}

/** Asserts that there is just this finding, and with `fixes` that its fix leaves none. */
export async function assertFinds(
  rule,
  message,
  { lines = [], checks, scenery, files, fixes = false },
) {
  const text = scene(lines, checks);
  const track = await loadYard({ "scene.xml": text, ...files }, scenery, {});
  const findings = check(track, text);
  assert.deepEqual(findings.map((finding) => finding.rule), [rule]);
  const [finding] = findings;
  assert.match(finding.message, message);
  const fixed = fixes && applyChanges(text, finding.fix.changes);
  if (fixes) assert.deepEqual(check(track, fixed), []);
  return { ...finding, fixed };
}
