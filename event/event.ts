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

/** Remembers its last file. One that cannot be used gives the default, and the checks say why. */
function reader<Value>(
  read: (text: string, file: string) => Value,
  fallback: () => Value,
): (source: NamedText | undefined) => Value {
  let last: NamedText & { value: Value } | undefined;
  return (source) => {
    if (!source) return fallback();
    const { text, file } = source;
    if (last?.text !== text || last.file !== file) {
      last = { text, file, value: readOr(() => read(text, file), null) ?? fallback() };
    }
    return last.value;
  };
}

export const tuningIn = reader(readTuning, builtInTuning);
export const oddsIn = reader(readOdds, () => BUILT_IN_ODDS);
export const policyIn = reader(readPolicy, () => NORMAL_POLICY);

const lastCourses = new WeakMap<Track, { layout: string; track: Track; courses: Course[] }>();

/** The same course for as long as check lines and grid stay the same, as much is kept by course. */
export function courseOf(loaded: Track, scene: NamedText, reverse: boolean): Course {
  const edited = readOr(() => readRaceLayout(scene.text, scene.file), {});
  const layout = JSON.stringify(edited);
  if (lastCourses.get(loaded)?.layout !== layout) {
    lastCourses.set(loaded, { layout, track: { ...loaded, ...edited }, courses: [] });
  }
  const { track, courses } = lastCourses.get(loaded)!;
  return courses[Number(reverse)] ??= buildCourse(track, { reverse });
}

export function resolveEvent(spec: EventSpec, loaded: Track): ResolvedEvent {
  const { scene = { file: loaded.info.sceneFile, text: loaded.sceneText } } = spec;
  const overlay = spec.overlay && { ...spec.overlay, ident: spec.ident ?? loaded.ident };
  const reverse = spec.settings.reverse && loaded.info.allowsReverse;
  const course = courseOf(loaded, scene, reverse);
  const items = [
    ...overlay ? readOr(() => readOverlayItems(overlay.text, overlay.ident), []) : [],
    ...readOr(() => readSceneItems(scene.text), []),
  ];
  return {
    track: course.track,
    course,
    scene,
    overlay,
    items: items.filter(existsInRaces),
    settings: { ...spec.settings, reverse },
    switches: spec.switches,
    tuning: tuningIn(spec.tuning),
    odds: oddsIn(spec.odds),
    policy: policyIn(spec.policy),
  };
}
