// What went wrong in loading a track, and what the game needs of every race track.
import { INFO_FILE } from "../../formats/track/info.ts";
import type { Track, TrackProblem } from "../../formats/track/track.ts";
import { changesBetween, lineFinder } from "../../lib/text.ts";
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
  "missing-extra": "track-extra-missing",
  "material-attribute": "material-misspelt",
  "decimal-comma": "decimal-comma",
  "letter-case": "file-letter-case",
  "item-in-library": "item-misplaced",
};

export function* problemFindings(track: Track, scene: Source): Generator<TrackFinding> {
  const placeNow = scenePlaces(track, scene);
  for (const { kind, file, line = 1, message } of track.problems) {
    const rule = RULE_FOR[kind];
    if (!rule) continue;
    if (file !== track.info.sceneFile) {
      const isExplained = kind === "no-driveline" &&
        (!track.info.isRaceTrack || isBroken(track, file));
      if (!isExplained) yield trackFinding(rule, message, { file, line });
    } else if (kind !== "broken-file" && kind !== "empty-model") {
      // Those two are found afresh in the scene's text, which may have changed since.
      yield trackFinding(rule, message, placeNow(line));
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
