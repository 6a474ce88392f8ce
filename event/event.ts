// An event is everything that decides a race. Pages, workers and the command line all describe it
// with an `EventSpec`, and turn that into records with `resolveEvent`.
import type { TrackCheck } from "../checks/track/check-track.ts";
import type { GameSwitches } from "../formats/game-switches.ts";
import { BUILT_IN_ODDS, type Odds } from "../formats/odds/odds.ts";
import { readOdds } from "../formats/odds/read.ts";
import { NORMAL_POLICY, type Policy } from "../formats/policy/policy.ts";
import { readPolicy } from "../formats/policy/read.ts";
import type { RaceSettings } from "../formats/race-settings.ts";
import { existsInRaces, readSceneItems, type TrackItem } from "../formats/track/items.ts";
import { readOverlayItems } from "../formats/track/overlay.ts";
import { readRaceLayout } from "../formats/track/race-layout.ts";
import type { Track } from "../formats/track/track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { readTuning, type Tuning } from "../formats/tuning/tuning.ts";
import { readOr } from "../lib/problem.ts";
import type { NamedText } from "../lib/text.ts";
import { buildCourse, type Course } from "../sim/track/course.ts";

/** Plain data, so that it can go to a worker. A file that is left out has its default. */
export interface EventSpec {
  settings: RaceSettings;
  /** The game's name for the track, where the user has corrected it. */
  ident?: string;
  /** In place of the scene that the track was loaded with: its items, check lines and grid. */
  scene?: NamedText;
  overlay?: NamedText;
  tuning?: NamedText;
  odds?: NamedText;
  policy?: NamedText;
  switches?: GameSwitches;
}

/** What races, plans and checks take. */
export interface ResolvedEvent extends TrackCheck {
  scene: NamedText;
  /** Its `reverse` is false on a track that does not allow it. */
  settings: RaceSettings;
  course: Course;
  /** The overlay's, then the scene's, as the game creates them. */
  items: TrackItem[];
  tuning: Tuning;
  odds: Odds;
  policy: Policy;
}

/** A file that cannot be used gives way to the default. The checks say why. */
function read<Value>(
  source: NamedText | undefined,
  reader: (text: string, file: string) => Value,
): Value | undefined {
  return source && readOr(() => reader(source.text, source.file), undefined);
}

export function resolveEvent(spec: EventSpec, loaded: Track): ResolvedEvent {
  const { scene = { file: loaded.info.sceneFile, text: loaded.sceneText } } = spec;
  const track = { ...loaded, ...read(spec.scene, readRaceLayout) };
  const ident = spec.ident ?? track.ident;
  const reverse = spec.settings.reverse && track.info.allowsReverse;
  const added = read(spec.overlay, (text, file) => readOverlayItems(text, ident, file)) ?? [];
  return {
    track,
    scene,
    overlay: spec.overlay && { ...spec.overlay, ident },
    settings: { ...spec.settings, reverse },
    switches: spec.switches,
    course: buildCourse(track, { reverse }),
    items: added.concat(read(scene, readSceneItems) ?? []).filter(existsInRaces),
    tuning: read(spec.tuning, readTuning) ?? builtInTuning(),
    odds: read(spec.odds, readOdds) ?? BUILT_IN_ODDS,
    policy: read(spec.policy, readPolicy) ?? NORMAL_POLICY,
  };
}
