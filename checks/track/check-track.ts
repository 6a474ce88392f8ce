import { existsInRaces, isPitItem } from "../../formats/track/items.ts";
import type { OverlayText } from "../../formats/track/overlay.ts";
import { readRaceLayout } from "../../formats/track/race-layout.ts";
import type { Instance, Track } from "../../formats/track/track.ts";
import { firstChild } from "../../formats/xml/tree.ts";
import type { NamedText } from "../../lib/text.ts";
import { type Course, racedCourses } from "../../sim/track/course.ts";
import { sortFindings } from "../finding.ts";
import { overlayFindingsFor, racePits, sceneTextFindings } from "./check-texts.ts";
import { gridSlots, startFindings } from "./grid.ts";
import { hasReadablePosition } from "./item-values.ts";
import type { Dropped } from "./landing.ts";
import { allocationFindings, crowdedPits, missingChoices } from "./pit-set.ts";
import { MOST_PITS_DRIVEN, placementFindings } from "./placement.ts";
import { type CheckedRace, itemName, type RaceChoices, raceOf } from "./race.ts";
import { passedInStop } from "./road.ts";
import { type Placed, Source, type TrackFinding, type TrackReport } from "./source.ts";
import { switchFindings } from "./switches.ts";
import { essentialFindings, otherFileFindings, problemFindings } from "./track-problems.ts";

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
  const findings = [
    ...sceneTextFindings(scene, race),
    ...overlay ? overlayFindingsFor(overlay, ident, race) : [],
    ...problemFindings(track, scene),
    ...otherFileFindings(track),
    ...essentialFindings(courses, scene),
    ...track.info.isRaceTrack ? setFindings(racePits(items), scene, courses[0], race) : [],
    ...attachmentFindings(items, track),
    ...hasGround(track) ? groundFindings(items, scene, courses, race) : [],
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

function* attachmentFindings(items: readonly Placed[], track: Track): Generator<TrackFinding> {
  const attached = items.filter(({ item }) => item.attached !== "");
  if (attached.length === 0 || !track.groundIsComplete) return;
  const ids = new Set(track.instances.map(({ id }) => id));
  for (const placed of attached.filter(({ item }) => !ids.has(item.attached))) {
    const message = `No object has the id “${placed.item.attached}”, so this item does not move.`;
    yield placed.finding("item-attached", message);
  }
}

function* groundFindings(
  items: readonly Placed[],
  scene: Source,
  courses: readonly Course[],
  race: CheckedRace,
): Generator<TrackFinding> {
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
  const { isRaceTrack, isArena } = course.track.info;
  const slots = isRaceTrack || isArena ? gridSlots(courses) : [];
  if (course.track.groundIsComplete) yield* startFindings(slots, scene);
  yield* placementFindings(dropped, { courses, slots, scene, race });
  yield* crowdedPits(pits.map(({ placed, landing: { position } }) => ({ placed, position })), race);
  const { driveline } = (race.settings.reverse && courses[1]) || course;
  if (driveline) yield* passedInStop(pits.slice(0, MOST_PITS_DRIVEN), driveline, race);
}

function leftOutOf({ track, driveline }: Course, pitCount: number): string[] {
  const reasons: [applies: boolean, reason: string][] = [
    [
      !hasGround(track),
      "Without the main model, nothing was checked of where items land and karts start.",
    ],
    [
      hasGround(track) && !track.groundIsComplete,
      "Some models or the game's data are missing, so it was not checked that items and grid slots have ground, or that pits are within reach.",
    ],
    [
      !driveline,
      "Without a driveline, items were not checked against the road, the grid and the check lines.",
    ],
    [
      pitCount > MOST_PITS_DRIVEN,
      `Only the first ${MOST_PITS_DRIVEN} pit items were checked against the road and the check lines.`,
    ],
  ];
  return reasons.filter(([applies]) => applies).map(([, reason]) => reason);
}
