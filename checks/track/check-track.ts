import { existsInRaces, isPitItem } from "../../formats/track/items.ts";
import type { OverlayText } from "../../formats/track/overlay.ts";
import { readRaceLayout } from "../../formats/track/race-layout.ts";
import type { Instance, Track } from "../../formats/track/track.ts";
import { firstChild } from "../../formats/xml/tree.ts";
import type { NamedText } from "../../lib/text.ts";
import { type Course, racedCourses } from "../../sim/track/course.ts";
import { isProvable } from "../../sim/track/lap-proof.ts";
import { sortFindings } from "../finding.ts";
import { overlayFindingsFor, racePits, sceneTextFindings } from "./check-texts.ts";
import { gridSlots } from "./grid.ts";
import { hasReadablePosition } from "./item-values.ts";
import type { Dropped } from "./landing.ts";
import { attachmentFindings } from "./moving.ts";
import { allocationFindings, crowdedPits, missingChoices } from "./pit-set.ts";
import { MOST_PITS_DRIVEN, placementFindings, type Setting } from "./placement.ts";
import { type CheckedRace, itemName, type RaceChoices, raceOf } from "./race.ts";
import { raceFindings } from "./raceability.ts";
import { passedInStop } from "./road.ts";
import { type Placed, Source, type TrackFinding, type TrackReport } from "./source.ts";
import { switchFindings } from "./switches.ts";
import { otherFileFindings, problemFindings, versionFindings } from "./track-problems.ts";

export interface TrackCheck extends RaceChoices {
  track: Track;
  /** The scene as it is now. Its items, checks and grid may differ from those that were loaded. */
  scene?: NamedText;
  overlay?: OverlayText;
}

/** Runs every check, in both directions where the track allows reverse. The worst come first. */
export function checkTrack(input: TrackCheck): TrackReport {
  const { track, scene: sceneText = { file: track.info.sceneFile, text: track.sceneText } } = input;
  const race = raceOf(input);
  const scene = new Source("scene", sceneText);
  const overlay = input.overlay && new Source("overlay", input.overlay);
  const ident = input.overlay?.ident ?? track.ident;
  const entry = overlay && firstChild(overlay.root, ident);
  const items = [...entry ? overlay.itemsIn(entry) : [], ...scene.itemsIn(scene.root)];
  const courses = coursesOf(track, scene);
  const slots = track.info.isRaceTrack || track.info.isArena ? gridSlots(courses) : [];
  const findings = [
    ...sceneTextFindings(scene, race, courses),
    ...overlay ? overlayFindingsFor(overlay, ident, race) : [],
    ...problemFindings(track, scene),
    ...otherFileFindings(track),
    ...versionFindings(track),
    ...raceFindings(courses, slots, scene, race),
    ...track.info.isRaceTrack ? setFindings(racePits(items), scene, courses[0], race) : [],
    ...attachmentFindings(items, track),
    ...hasGround(track) ? groundFindings(items, { courses, slots, scene, race }) : [],
  ];
  return {
    findings: sortFindings(findings),
    leftOut: leftOutOf(courses[0], racePits(items).length),
  };
}

function hasGround({ instances }: Track): boolean {
  return instances[0]?.kind === "main";
}

const lastCourses = new WeakMap<readonly Instance[], { layout: string; courses: Course[] }>();

/** The same courses for as long as checks and grid stay the same, as much is remembered by course. */
function coursesOf(track: Track, scene: Source): Course[] {
  const current = { ...track, ...readRaceLayout(scene.text, scene.file) };
  const layout = JSON.stringify(
    [current.checks, current.startGrid],
    (key, value) => key === "line" ? 0 : value,
  );
  const last = lastCourses.get(track.instances);
  if (last?.layout === layout && last.courses[0].track.quadGraph === track.quadGraph) {
    return last.courses;
  }
  const courses = racedCourses(current);
  lastCourses.set(track.instances, { layout, courses });
  return courses;
}

function* setFindings(
  pits: readonly Placed[],
  scene: Source,
  course: Course,
  race: CheckedRace,
): Generator<TrackFinding> {
  yield* missingChoices(
    pits,
    race,
    (rule, message) =>
      pits[0]?.finding(rule, message, { item: undefined }) ?? scene.at(scene.root, rule, message),
    course.driveline?.mainLoopLength,
  );
  yield* allocationFindings(race);
  yield* switchFindings(race);
  if (pits[0]?.item.origin === "overlay" && pits.at(-1)!.item.origin === "scene") {
    const message = "The scene has pits too, and the game creates both sets.";
    yield pits[0].finding("pits-in-both", message);
  }
}

function* groundFindings(
  items: readonly Placed[],
  setting: Setting,
): Generator<TrackFinding> {
  const { courses, race } = setting;
  const [course] = courses;
  const dropped = items
    .filter((placed) =>
      existsInRaces(placed.item) && !placed.item.attached && hasReadablePosition(placed)
    )
    .map((placed): Dropped => ({
      placed,
      name: itemName(placed.item, race),
      landing: course.dropItem(placed.item),
    }));
  const pits = dropped.filter(({ placed }) => isPitItem(placed.item));
  yield* placementFindings(dropped, setting);
  yield* crowdedPits(pits.map(({ placed, landing: { position } }) => ({ placed, position })), race);
  const { driveline } = (race.settings.reverse && courses[1]) || course;
  if (driveline) yield* passedInStop(pits.slice(0, MOST_PITS_DRIVEN), driveline, race);
}

function leftOutOf(course: Course, pitCount: number): string[] {
  const { track, driveline } = course;
  const reasons: [applies: boolean, reason: string][] = [
    [
      !hasGround(track),
      "Without the main model, nothing was checked of where items land and karts start.",
    ],
    [
      hasGround(track) && !track.groundIsComplete,
      "Some models or the game's data are missing, so it was not checked that items and grid slots have ground, that the road is open, or that pits are within reach.",
    ],
    [
      !driveline,
      "Without a driveline, items were not checked against the road, the grid and the check lines.",
    ],
    [!isProvable(course), "There are too many quads and checks to prove that laps count."],
    [
      pitCount > MOST_PITS_DRIVEN,
      `Only the first ${MOST_PITS_DRIVEN} pit items were checked against the road and the check lines.`,
    ],
  ];
  return reasons.filter(([applies]) => applies).map(([, reason]) => reason);
}
