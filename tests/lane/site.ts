import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { readLane } from "../../lane/description.ts";
import { withLaneFiles } from "../../lane/files.ts";
import { fitLane } from "../../lane/fit.ts";
import { newPlan } from "../../lane/plan.ts";
import { addLane, pathsOf, readTexts, ROLES } from "../../lane/texts.ts";
import { withoutLane } from "../../lane/track.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { withFiles } from "../support/stock-game.ts";
import { yardFiles } from "../track/yard.ts";

/** Left of the yard's first straight, from z = `from` to 90 m further on. */
export function handlesFrom(from, x = -12) {
  return [[-6, 0, from], [x, 0, from + 20], [x, 0, from + 70], [-6, 0, from + 90]];
}

/** Past check line 1, and past the finish. */
export const [AT_CHECK, AT_FINISH] = [handlesFrom(50), handlesFrom(-45)];

export async function siteOf(files = yardFiles()) {
  const loaded = await loadTrack(files);
  const texts = await readTexts(files.folder, loaded.info);
  const track = withoutLane(loaded, texts);
  return { files, track, texts, course: buildCourse(track) };
}

export function fitOn({ course }, handles = AT_CHECK, choices = {}) {
  return fitLane(course, { ...newPlan(course, builtInTuning(), handles), ...choices });
}

export function textsWith(site, ...args) {
  return addLane(site.texts, fitOn(site, ...args).lane, site.course);
}

/** The `TrackFiles` that saving these texts would leave. */
export function savedAs({ files, track }, texts) {
  const paths = pathsOf(track.info);
  const { folder } = withFiles(
    files,
    Object.fromEntries(ROLES.map((role) => [paths[role], texts[role]])),
  );
  return { ...files, folder: withLaneFiles(folder, texts.lane && readLane(texts.lane)) };
}
