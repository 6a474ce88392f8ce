// The mod's runs on the demo track, and the race that they were made in. See docs/accuracy.md.
import { join } from "node:path";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { csvRows, REPO, sharedText } from "./needs.ts";

export const januaryTuning = () => readTuning(sharedText("samples/characteristics/2026-01.xml"));

export function modRuns(name) {
  return csvRows(Deno.readTextFileSync(join(REPO, `tests/fixtures/mod/${name}.csv`)));
}

let demo;

export async function demoInJanuary(reverse = false) {
  const track = demo ??= await loadTrack(demoTrackFiles());
  const items = readSceneItems(track.sceneText, "scene.xml");
  return { course: buildCourse(track, { reverse }), tuning: januaryTuning(), items };
}
