// Why laps do not count, where the proof fails, and how to mend it.
import { writeChecks } from "../../formats/track/check-edits.ts";
import { checkElements } from "../../formats/track/race-layout.ts";
import type { Check } from "../../formats/track/track.ts";
import { firstChild } from "../../formats/xml/tree.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { along, normalize, subtract, UP, type Vec3 } from "../../lib/vec3.ts";
import { capitalize, counted, listInWords } from "../../lib/words.ts";
import { anchorOf, relinked, spanningRoad, withChecks } from "../../sim/track/check-ring.ts";
import type { CourseCheck } from "../../sim/track/course-checks.ts";
import type { Course } from "../../sim/track/course.ts";
import { isProvable, LapProof, type LapTrial } from "../../sim/track/lap-proof.ts";
import { isComputersWay } from "../../sim/track/routes.ts";
import { hasErrors } from "../finding.ts";
import { directionName } from "./grid.ts";
import type { TrackRule } from "./rules.ts";
import type { Source, TrackFinding } from "./source.ts";
import { stuckAt } from "./trial-drive.ts";

/** Further from the middle than this share of the road's width, only a player's kart goes. */
const COMPUTERS_LANE = 0.4;
/** Metres by which our driver's way may differ from that of the game's. */
const NEAR_MISS = 0.5;
/** Our driver is not believed about a line that comes no nearer to the middle than this share. */
const NEAR_MIDDLE = 0.2;
const MOST_REPORTED = 5;
/** Outlines are drawn this far over the road. */
const DRAWN_HEIGHT = 1;

/** All but its place in the text, so that it holds for as long as the checks stay the same. */
export interface LapVerdict {
  rule: TrackRule;
  message: string;
  check?: number;
  position?: Vec3;
  outlines?: Vec3[][];
  mended?: { label: string; checks: Check[] };
}

interface Failure extends LapTrial {
  course: Course;
}

function failuresOf(courses: readonly Course[], checks?: Check[]): Failure[] {
  return courses.flatMap((course) =>
    new LapProof(checks ? withChecks(course, checks) : course, course.driveline!).failures()
      .map((trial) => ({ ...trial, course }))
  );
}

/** Computer drivers choose their branches anew only when a lap counts, so one bad way holds them. */
function stopsRace({ lapsPerRound, lane, turns, route }: Failure): boolean {
  return lapsPerRound === 0 && Math.abs(lane) < COMPUTERS_LANE &&
    (turns.size === 0 ||
      route.every((node, at) => isComputersWay(node, route[at + 1] ?? route[0])));
}

function nameOf({ index, source }: CourseCheck): string {
  if (source.type === "lap") return `the lap check (check ${index})`;
  return source.type === "line" ? `check line ${index}` : `check ${index}`;
}

/** "karts on the branch from quad 67, in reverse," */
function whoIn({ course, turns, lane }: Failure, all: readonly Failure[]): string {
  const entered = [...turns.values()].map(({ index }) => `${index}`);
  const isOneWay = course.track.info.allowsReverse && all.every((it) => it.course === course);
  return [
    "karts",
    ...lane === 0 ? [] : [`on the ${lane < 0 === course.reverse ? "right" : "left"} of the road`],
    ...entered.length > 0 ? [`that take the branch at quad ${listInWords(entered)}`] : [],
    ...isOneWay ? [directionName(course)] : [],
  ].join(" ");
}

function drawn(point: Vec3): Vec3 {
  return along(point, UP, DRAWN_HEIGHT);
}

/** The road from each check to the next, where the one switches the other on. A gap is a break. */
function ringOutlines({ meetings, route }: Failure): Vec3[][] {
  const stops = [...Map.groupBy(meetings, ({ check }) => check).values()].map(([first]) => first);
  return stops.flatMap((from, at) => {
    const to = stops[(at + 1) % stops.length];
    if (!from.check.switchesOn.includes(to.check.index)) return [];
    const [first, last] = [from, to].map(({ node }) => route.indexOf(node) + 1);
    const between = [...route, ...route].slice(
      first,
      last + (at + 1 < stops.length ? 0 : route.length),
    );
    return [[from.position, ...between.map(({ entry }) => entry), to.position].map(drawn)];
  });
}

function routeOutline({ route, lane }: Failure): Vec3[] {
  return [...route, route[0]].map((node) => drawn(node.entryAt(lane)));
}

/** The line that is waited for in vain. Lap lines beside a lap check only widen the finish. */
function awaited({ missed, course, lapsPerRound }: Failure): CourseCheck | undefined {
  const hasLapCheck = course.checks.some(({ source }) => source.type === "lap");
  const needed = missed.filter(({ source }) =>
    source.type !== "lap" && !(hasLapCheck && source.kind === "lap")
  );
  return lapsPerRound === 0 ? needed.find(({ wall }) => wall) ?? needed[0] : undefined;
}

function differenceOf(was: Check, is: Check): string | undefined {
  const differs = (key: keyof Check): boolean => `${was[key]}` !== `${is[key]}`;
  if (differs("kind")) return `kind="${is.kind}"`;
  if (differs("otherIds")) return `other-ids="${is.otherIds.join(" ")}"`;
  if (differs("sameGroup")) return `same-group="${is.sameGroup.join(" ")}"`;
  if (differs("active")) return `to be ${is.active ? "on" : "off"} at the start`;
}

function howOften(lapsPerRound: number): string {
  return lapsPerRound > 1
    ? `${formatDecimal(lapsPerRound, 1)} laps each time round`
    : `a lap only every ${formatDecimal(1 / lapsPerRound, 1)} times round`;
}

function ringVerdict(forward: Course, failures: readonly Failure[], mended: Check[]): LapVerdict {
  const [failure] = failures;
  const { fired, lapsPerRound } = failure;
  const { checks } = forward.track;
  const last = fired.at(-1)?.check;
  const changed = checks.findIndex((check, at) => differenceOf(check, mended[at]));
  const culprit = forward.checks[changed] ?? last ?? forward.checks[0];
  const who = whoIn(failure, failures);
  const effect = lapsPerRound > 0
    ? `The checks are out of order, so ${who} get ${howOften(lapsPerRound)}.`
    : last
    ? `The ring of checks breaks after ${nameOf(last)}, so ${who} never finish.`
    : `No check that ${who} meet is on at the start, so they never finish.`;
  const isAdding = mended.length > checks.length;
  const remedy = isAdding
    ? " A lap check is switched on again only by a check line."
    : changed < 0
    ? ""
    : ` ${capitalize(nameOf(culprit))} needs ${differenceOf(checks[changed], mended[changed])}.`;
  const label = isAdding ? additionLabel(checks, mended) : "Link the checks in order";
  return {
    rule: stopsRace(failure) ? "lap-ring-broken" : lapsPerRound > 0 ? "lap-miscounted" : "lap-lost",
    message: effect + remedy,
    check: culprit.index,
    position: anchorOf(culprit, forward.driveline!),
    outlines: ringOutlines(failure),
    mended: isAdding || changed >= 0 ? { label, checks: mended } : undefined,
  };
}

function additionLabel(checks: readonly Check[], mended: readonly Check[]): string {
  const lines = mended.slice(checks.length).filter(({ type }) => type === "line").length;
  return lines > 0 ? `Add ${counted(lines, "check line")}` : "Add a lap check";
}

/** Whether computer drivers pass outside a line that takes in part of the road, or nearly do. */
function isCutPast(course: Course, { index, source }: CourseCheck): boolean {
  if (source.type !== "line") return true;
  const inwards = normalize(subtract(source.p2, source.p1));
  const [p1, p2] = [along(source.p1, inwards, NEAR_MISS), along(source.p2, inwards, -NEAR_MISS)];
  const checks = course.track.checks.with(index, { ...source, p1, p2 });
  return stuckAt(withChecks(course, checks)) !== undefined;
}

/** Our driver may never try a branch. */
function isBeyondDoubt(failure: Failure): boolean {
  const { course, lane, turns } = failure;
  const isMissedIn = (side: number): boolean =>
    new LapProof(course, course.driveline!).trial(side * NEAR_MIDDLE).lapsPerRound === 0;
  return lane === 0 && stopsRace(failure) && (turns.size > 0 || [-1, 1].every(isMissedIn));
}

function missVerdict(courses: readonly Course[], failures: readonly Failure[]): LapVerdict {
  const [failure] = failures;
  const check = awaited(failure)!;
  const checks = spanningRoad(courses, check.index);
  const who = whoIn(failure, failures);
  const miss = check.source.type === "other"
    ? `cannot cross check ${check.index}, which is nowhere`
    : `pass beside, over or under ${nameOf(check)}`;
  const isFatal = stopsRace(failure) &&
    (failures.some(isBeyondDoubt) || courses.some((course) => isCutPast(course, check)));
  return {
    rule: isFatal ? "check-misses-road" : "lap-lost",
    message: `${capitalize(who)} ${miss}, so their laps do not count.`,
    check: check.index,
    position: anchorOf(check, failure.course.driveline!),
    outlines: [routeOutline(failure)],
    mended: checks && { label: `Make line ${check.index} span the road`, checks },
  };
}

/** For a track without a lap check, or without a line that a kart has to cross. */
function lackVerdicts(forward: Course): LapVerdict[] {
  const { checks } = forward.track;
  const hasLap = checks.some(({ kind, type }) => kind === "lap" || type === "lap");
  const hasLine = checks.some(({ kind, type }) => kind !== "lap" && /line|sphere/.test(type));
  if (hasLap && hasLine) return [];
  const mended = relinked(forward, forward.driveline!);
  const offer = {
    outlines: mended.slice(checks.length).flatMap((it) =>
      it.type === "line" ? [[it.p1, it.p2]] : []
    ),
    mended: mended.length > checks.length
      ? { label: additionLabel(checks, mended), checks: mended }
      : undefined,
  };
  const [rule, message] = hasLap
    ? ["lap-can-be-cut", "No check line makes karts go round, so laps can be cut."] as const
    : [
      "track-no-lap-check",
      'No check has kind="lap", so the game exits on loading the track.',
    ] as const;
  return [{ rule, message, ...offer }];
}

/** The game rescues a kart to the last place for which it had fired the line before. */
function idleVerdicts(courses: readonly Course[]): LapVerdict[] {
  const [forward] = courses;
  for (const course of courses) {
    const { meetings, fired } = new LapProof(course, course.driveline!).trial(0);
    const switchedOn = new Set(fired.flatMap(({ check }) => check.switchesOn));
    const idle = meetings.find(({ check: { index, source } }) =>
      source.kind === "activate" && !source.active && !switchedOn.has(index)
    );
    if (!idle) continue;
    const { check, position } = idle;
    const when = courses.length > 1 ? ` ${directionName(course)}` : "";
    const message = `Nothing switches ${
      nameOf(check)
    } on${when}, so a kart that is rescued after it can be put back before it.`;
    const mended = {
      label: "Link the checks in order",
      checks: relinked(forward, forward.driveline!),
    };
    return [{ rule: "check-never-on", message, check: check.index, position, mended }];
  }
  return [];
}

function proofVerdicts(courses: readonly Course[]): LapVerdict[] {
  const [forward] = courses;
  const failures = failuresOf(courses).sort((a, b) =>
    Number(stopsRace(b)) - Number(stopsRace(a)) || Math.abs(a.lane) - Math.abs(b.lane)
  );
  if (failures.length === 0) return idleVerdicts(courses);
  const offRoad = failures.find(({ missed }) => missed.some(({ source }) => source.type === "lap"));
  if (offRoad && stopsRace(offRoad)) {
    const message =
      "In the first tenth of the lap the road is not within the quads' height, so the lap check never fires.";
    return [{ rule: "quads-off-road", message, position: offRoad.route[0].entry }];
  }
  const mended = relinked(forward, forward.driveline!);
  const stillMissed = new Set(failuresOf(courses, mended).map((it) => awaited(it)?.index));
  const byLine = Map.groupBy(failures, (failure) => {
    const check = awaited(failure);
    return stillMissed.has(check?.index) || check?.source.type === "other"
      ? check?.index
      : undefined;
  });
  return [...byLine].slice(0, MOST_REPORTED).map(([line, group]) =>
    line === undefined ? ringVerdict(forward, group, mended) : missVerdict(courses, group)
  );
}

/** `courses` are the directions that a track is raced in, forwards first, each with a driveline. */
export function lapVerdicts(courses: readonly Course[]): LapVerdict[] {
  if (!isProvable(courses[0])) return [];
  const lacks = lackVerdicts(courses[0]);
  return lacks[0]?.rule === "track-no-lap-check" ? lacks : [...proofVerdicts(courses), ...lacks];
}

export function lapFinding(scene: Source, verdict: LapVerdict): TrackFinding {
  const { rule, message, mended, ...details } = verdict;
  const element = checkElements(scene.root)[details.check ?? -1] ??
    firstChild(scene.root, "checks") ?? scene.root;
  // Misread syntax comes first: until it is mended, the elements are not those that were written.
  const fix = mended && !hasErrors(scene.syntaxFindings())
    ? { label: mended.label, changes: writeChecks(scene.text, mended.checks) }
    : undefined;
  return scene.at(element, rule, message, { ...details, fix });
}
