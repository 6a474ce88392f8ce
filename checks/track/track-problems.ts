// What went wrong in loading a track, and what the game needs of every race track.
import { INFO_FILE } from "../../formats/track/info.ts";
import type { Track, TrackProblem } from "../../formats/track/track.ts";
import { changesBetween, lineFinder } from "../../lib/text.ts";
import { withoutFix } from "../finding.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import { isEditable, loopFix, problemFixes } from "./other-files.ts";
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
  "missing-extra": "track-extra-missing",
  "material-attribute": "material-misspelt",
  "decimal-comma": "decimal-comma",
  "letter-case": "file-letter-case",
  "item-in-library": "item-misplaced",
};

export function* problemFindings(track: Track, scene: Source): Generator<TrackFinding> {
  const placeNow = scenePlaces(track, scene);
  const fixes = new Map<string, ReturnType<typeof problemFixes>>();
  for (const problem of track.problems) {
    const { kind, file, line = 1, message } = problem;
    const rule = RULE_FOR[kind];
    if (!rule) continue;
    if (file !== track.info.sceneFile) {
      const isExplained = kind === "no-driveline" &&
        (!track.info.isRaceTrack || isBroken(track, file));
      if (isExplained) continue;
      if (!fixes.has(file)) fixes.set(file, problemFixes(track, file));
      const fix = kind === "no-graph" ? loopFix(track.quadGraph!) : fixes.get(file)!(problem);
      yield trackFinding(rule, message, { file, line, fix });
    } else if (kind !== "broken-file" && kind !== "empty-model") {
      // Those two are found afresh in the scene's text, which may have changed since.
      yield trackFinding(rule, message, placeNow(line));
    }
  }
}

const syntaxByTrack = new WeakMap<Track["otherTexts"], TrackFinding[]>();

/** An edit to one of these files loads the track anew, so the answer can be kept. */
export function otherFileFindings(track: Track): TrackFinding[] {
  const findings = syntaxByTrack.get(track.otherTexts) ??
    track.otherTexts.filter(({ file }) => !isBroken(track, file)).flatMap(({ file, text }) => {
      const found = checkXmlSyntax(text, file);
      return isEditable(track, file) ? found : found.map(withoutFix);
    });
  syntaxByTrack.set(track.otherTexts, findings);
  return findings;
}

function isBroken({ problems }: Track, file: string): boolean {
  return problems.some((problem) => problem.kind === "broken-file" && problem.file === file);
}

/** From a line of the scene that was loaded to the same line after the edits made since. */
export function scenePlaces(
  { sceneText }: Track,
  scene: Source,
): (line: number) => Pick<TrackFinding, "file" | "line" | "origin"> {
  const [change] = changesBetween(sceneText, scene.text);
  const lastChanged = change ? lineFinder(sceneText)(change.to) : Infinity;
  const shift = change ? scene.lineAt(change.from + change.insert.length) - lastChanged : 0;
  const { file, origin } = scene;
  return (line) => ({ file, origin, line: line >= lastChanged ? line + shift : line });
}

export function* versionFindings(track: Track): Generator<TrackFinding> {
  const { version } = track.info;
  if (LISTED_VERSIONS.includes(version) || isBroken(track, INFO_FILE)) return;
  const message = `The version is ${version}, and the game lists only tracks of 6 or 7.`;
  yield trackFinding("track-version", message, { file: INFO_FILE });
}
