// What went wrong in loading a track, and what the game needs of every race track.
import { INFO_FILE } from "../../formats/track/info.ts";
import type { Track, TrackProblem } from "../../formats/track/track.ts";
import { firstChild } from "../../formats/xml/tree.ts";
import { changesBetween, lineFinder } from "../../lib/text.ts";
import type { Course } from "../../sim/track/course.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import type { TrackRule } from "./rules.ts";
import { type Source, type TrackFinding, trackFinding } from "./source.ts";

const LISTED_VERSIONS = [6, 7];

const RULE_FOR: Record<TrackProblem["kind"], TrackRule | null> = {
  "no-game-data": null,
  "no-main-model": "track-no-main-model",
  "no-driveline": "track-no-driveline",
  "no-graph": "track-no-graph",
  "broken-file": "track-file-broken",
  "empty-model": "object-left-out",
  "missing-model": "object-left-out",
  "missing-library": "object-left-out",
  "library-cycle": "library-cycle",
  "missing-texture": "texture-missing",
  "decimal-comma": "decimal-comma",
  "letter-case": "file-letter-case",
  "item-in-library": "item-misplaced",
};

export function* problemFindings(track: Track, scene: Source): Generator<TrackFinding> {
  const lineNow = lineTracker(track.sceneText, scene);
  for (const { kind, file, line = 1, message } of track.problems) {
    const rule = RULE_FOR[kind];
    if (!rule) continue;
    if (file !== track.info.sceneFile) {
      const isExplained = kind === "no-driveline" &&
        (!track.info.isRaceTrack || isBroken(track, file));
      if (!isExplained) yield trackFinding(rule, message, { file, line });
    } else if (kind !== "broken-file" && kind !== "empty-model") {
      // Those two are found afresh in the scene's text, which may have changed since.
      yield trackFinding(rule, message, { file: scene.file, origin: "scene", line: lineNow(line) });
    }
  }
}

const syntaxByTrack = new WeakMap<Track["otherTexts"], TrackFinding[]>();

/** Pitwall does not edit these files, so there are no fixes and no edit changes the answer. */
export function otherFileFindings({ otherTexts }: Track): TrackFinding[] {
  const findings = syntaxByTrack.get(otherTexts) ??
    otherTexts.flatMap(({ file, text }) => checkXmlSyntax(text, file))
      .map(({ rule, severity, file, line, message }) => ({ rule, severity, file, line, message }));
  syntaxByTrack.set(otherTexts, findings);
  return findings;
}

function isBroken({ problems }: Track, file: string): boolean {
  return problems.some((problem) => problem.kind === "broken-file" && problem.file === file);
}

/** From a line of the text that was loaded to the same line after the edits made since. */
function lineTracker(loaded: string, scene: Source): (line: number) => number {
  const [change] = changesBetween(loaded, scene.text);
  if (!change) return (line) => line;
  const lastChanged = lineFinder(loaded)(change.to);
  const shift = scene.lineAt(change.from + change.insert.length) - lastChanged;
  return (line) => line >= lastChanged ? line + shift : line;
}

export function* essentialFindings(
  courses: readonly Course[],
  scene: Source,
): Generator<TrackFinding> {
  const { track } = courses[0];
  const { info, checks, quadGraph } = track;
  if (!LISTED_VERSIONS.includes(info.version) && !isBroken(track, INFO_FILE)) {
    const message = `The version is ${info.version}, and the game lists only tracks of 6 or 7.`;
    yield trackFinding("track-version", message, { file: INFO_FILE });
  }
  if (!info.isRaceTrack || !quadGraph) return;
  if (courses.some((course) => !course.driveline)) {
    const message =
      "The graph has a loop that avoids the start line, so laps are unavailable and the game exits.";
    yield trackFinding("track-no-driveline", message, { file: info.graphFile });
  }
  if (!checks.some(({ kind }) => kind === "lap")) {
    const message = 'No check has kind="lap", so the game exits on loading the track.';
    yield scene.at(firstChild(scene.root, "checks") ?? scene.root, "track-no-lap-check", message);
  }
}
