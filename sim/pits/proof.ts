// The drive-through proof: the same stretch of road driven twice, once through the pit.
import { NEUTRAL_SECTION, type Policy } from "../../formats/policy/policy.ts";
import { hasRule, RULE } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND, isPitItem } from "../../formats/track/items.ts";
import type { Track } from "../../formats/track/track.ts";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import type { Difficulty, Tuning } from "../../formats/tuning/tuning.ts";
import { LIMITS } from "../../lib/limits.ts";
import { along, distance, type Vec3 } from "../../lib/vec3.ts";
import { createDriver } from "../driver/driver.ts";
import type { Kart } from "../kart/kart.ts";
import { FUEL_STEP } from "../kart/pit-stop.ts";
import type { OnProgress } from "../on-progress.ts";
import { Pickup, type RaceItem } from "../race/pickup.ts";
import { createRace, type Race } from "../race/race.ts";
import type { ChangerOutcome, Driver } from "../race/state.ts";
import { TICK, TICKS_PER_SECOND } from "../tick.ts";
import { racedCourses } from "../track/course.ts";
import { levelPose, type Pose } from "../track/pose.ts";
import type { LapLine } from "./lap-line.ts";
import { PitDriver } from "./pit-driver.ts";
import { NO_ROUTE, PitPlanner, type PitRoute } from "./planner.ts";

/** Seconds to be back at racing speed after a stop. */
const RUN_OUT = 6;
/** Seconds of driving outside a stop, after which the kart is taken to be lost. */
const PATIENCE = 120;
/** The two runs must have passed the same checks within this many metres of each other. */
const SAME_PLACE = 15;
/** Metres, for a second try: some jumps need a boost from well before them. */
const LONG_RUN_UP = 400;
/** In metres before the item. */
const APPROACH = 25;
/** In metres: a drop this deep under the kart's floor, and this far beside its middle. */
const LEDGE = { depth: 0.7, gap: 0.7 };
const PATH_TICKS = TICKS_PER_SECOND / 20;
const PATH_SPACING = 1;

/** Metres to get up to speed in, of which the first must be plain road. */
const RUN_UP = { length: 110, plain: 60 };

export interface ProofOptions {
  tuning: Tuning;
  difficulty?: Difficulty;
  /** Seconds that a policy puts in place of every item's own stop time. */
  pitTime?: number;
}

/** Plain data. Items are given by their places in the planner's list. */
export interface PitProof {
  item: number;
  reverse: boolean;
  reached: boolean;
  /** What the item did to the kart. */
  outcome: ChangerOutcome | null;
  /** It was missed at racing speed, and this is the drive that slowed down for it. */
  careful: boolean;
  lapKept: boolean;
  /** Other pit items that it took, and boxes, bananas and nitro that it met off the road. */
  touched: number[];
  wallHits: number;
  /** Seconds without grip on the last stretch to the item. Where a flight ends is partly luck. */
  flightSeconds: number;
  /** Off the road, it drove with a wheel at the edge of a drop. */
  nearLedge: boolean;
  rescued: boolean;
  /** There is no room to turn back, so the driver left by rescue. */
  deadEnd: boolean;
  /** Seconds against staying out, with the stop. A pump adds a quarter of a tank. */
  timeLost: number | null;
  /** The length of the speed limit. */
  stopSeconds: number;
  fasterThanStayingOut: boolean;
  /** Why it was not reached, as a sentence. */
  obstacle: string | null;
  /** As driven, from before the turn-off to after rejoining. */
  path: Vec3[];
}

/** Drives in at racing speed and, if that misses the item, once more with care. */
export function provePit(planner: PitPlanner, item: number, options: ProofOptions): PitProof {
  const first = driveIn(planner, item, options, {});
  if (first.reached || typeof planner.route([item]) === "string") return first;
  const careful = first.path.length > 0;
  const second = driveIn(planner, item, options, { careful, runUp: LONG_RUN_UP });
  return second.reached ? second : first;
}

/** One try. `runUp` is in metres. */
export function driveIn(
  planner: PitPlanner,
  item: number,
  options: ProofOptions,
  { careful = false, runUp }: { careful?: boolean; runUp?: number },
): PitProof {
  const proof = { ...untried(item, planner.course.reverse), careful };
  const route = planner.route([item]);
  if (typeof route === "string") return { ...proof, obstacle: NO_ROUTE[route] };
  proof.deadEnd = route.deadEnd;
  const stretch = { ...options, planner, item, pose: runUpPose(planner.lap!, route, runUp) };
  const driver = new PitDriver(createDriver({ style: "smooth" }), planner);
  driver.call({ changer: item, fuelShare: FUEL_STEP, careful });
  const through = startRun(stretch, driver);
  driveThrough(through, driver, proof);
  if (!proof.reached) return { ...proof, obstacle: whyMissed(proof) };
  const out = startRun(stretch, createDriver({ style: "smooth" }));
  return { ...proof, ...compareRuns(through, out) };
}

function untried(item: number, reverse: boolean): PitProof {
  return {
    item,
    reverse,
    reached: false,
    outcome: null,
    careful: false,
    lapKept: false,
    touched: [],
    wallHits: 0,
    flightSeconds: 0,
    nearLedge: false,
    rescued: false,
    deadEnd: false,
    timeLost: null,
    stopSeconds: 0,
    fasterThanStayingOut: false,
    obstacle: null,
    path: [],
  };
}

/** The stop time that the policy sets for most of a race, if it does. */
export function usualPitTime(policy: Policy, laps: number): number | undefined {
  const sections = Array.from(
    { length: laps },
    (_, lap) => policy.sections.findLast(({ startLap }) => startLap <= lap),
  );
  const byTime = Map.groupBy(
    sections,
    (section) => section && hasRule(section, "pitTime") ? section.pitTime : undefined,
  );
  return [...byTime].sort((a, b) => b[1].length - a[1].length)[0][0];
}

/** Each pit item of a race, in every direction that the track is raced in. */
export function provePits(
  track: Track,
  items: readonly RaceItem[],
  options: ProofOptions,
  onProgress?: OnProgress,
): PitProof[] {
  const pits = items.flatMap((item, at) => isPitItem(item) && !item.ctf ? [at] : [])
    .slice(0, LIMITS.provedPits);
  return racedCourses(track).flatMap((course, direction, courses) => {
    const planner = new PitPlanner(course, items);
    return pits.map((item, done) => {
      onProgress?.((direction + done / pits.length) / courses.length);
      return provePit(planner, item, options);
    });
  });
}

interface Stretch extends ProofOptions {
  planner: PitPlanner;
  item: number;
  pose: Pose;
}

function startRun(
  { planner, item, pose, tuning, difficulty, pitTime }: Stretch,
  driver: Driver,
): Run {
  const { course, items } = planner;
  // Both runs are on the changer's own compound, so that the difference is the stop alone.
  const { compound: id = 0 } = items[item];
  const { compounds } = kartStats(tuning);
  const own = id > 0 && id < FUEL_COMPOUND ? compoundWithId(compounds, id) : undefined;
  const usable = compounds.filter(({ fittable, selectable }) => fittable && selectable);
  const compound = (usable.find((other) => other === own) ?? usable[usable.length >> 1])?.id;
  return new Run(createRace({
    course,
    movingObjects: false,
    tuning,
    items,
    entrants: [{ driver, compound, pose, takesChangers: driver instanceof PitDriver }],
    settings: { fuelMode: "weightless", ...(difficulty && { difficulty }) },
    policy: pitTime === undefined
      ? undefined
      : { sections: [{ ...NEUTRAL_SECTION, rules: RULE.pitTime, pitTime }] },
    powerups: false,
    countdown: false,
    endless: true,
  }));
}

function driveThrough(run: Run, driver: PitDriver, proof: PitProof): void {
  const { race, kart } = run;
  const touched = new Set<number>();
  let stop = -1;
  race.listen((event) => {
    if (event.type === "changer" && event.pickup.index === proof.item && !proof.reached) {
      proof.reached = true;
      proof.outcome = event.outcome;
      stop = kart.log.stops.findIndex(({ time }) => time === race.clock);
    } else if (event.type === "changer") touched.add(event.pickup.index);
    else if (event.type === "rescue") proof.rescued ||= driver.inPits || kart.limited;
    else if (event.type === "wall" && driver.inPits) proof.wallHits++;
  });
  const litter = litterOf(driver.planner);
  const start = kart.body.position.toVec3();
  let stopTicks = 0;
  const isOver = (): boolean => driver.misses > 0 || (!driver.pending && !kart.limited);
  while (!isOver() && race.tick - stopTicks < PATIENCE * TICKS_PER_SECOND) {
    run.step();
    if (kart.limited) stopTicks++;
    if (!driver.inPits) continue;
    if (!kart.body.driven && driver.metresToGo < APPROACH) proof.flightSeconds += TICK;
    if (!kart.body.place!.onRoad) {
      if (race.tick % PATH_TICKS === 0) proof.nearLedge ||= isAtLedge(kart);
      for (const pickup of litter) if (pickup.touches(kart)) touched.add(pickup.index);
    }
    const here = race.tick % PATH_TICKS === 0 && kart.body.position.toVec3();
    if (here && distance(here, proof.path.at(-1) ?? start) > PATH_SPACING) proof.path.push(here);
  }
  proof.stopSeconds = kart.log.stops[stop]?.seconds ?? 0;
  proof.touched = [...touched];
  for (let tick = 0; proof.reached && tick < RUN_OUT * TICKS_PER_SECOND; tick++) run.step();
}

function isAtLedge({ body: { course, grounded, position, right } }: Kart): boolean {
  return grounded && [-LEDGE.gap, LEDGE.gap].some((aside) => {
    const beside = along(position.toVec3(), right.toVec3(), aside);
    return !course.castRay(beside, [0, -1, 0], { reach: LEDGE.depth });
  });
}

/** They are left out of the race, where a banana's luck would blur the times. */
function litterOf({ items, positions }: PitPlanner): Pickup[] {
  return items.flatMap(({ kind, ctf }, index) =>
    ctf || kind === "tyre-change" || kind === "easter-egg"
      ? []
      : Object.assign(new Pickup(kind, positions[index]), { index })
  );
}

function compareRuns(
  through: Run,
  out: Run,
): Pick<PitProof, "timeLost" | "lapKept" | "fasterThanStayingOut"> {
  const { progress, checkState, race: { clock } } = through;
  let timeLost = null;
  let lapKept = false;
  while (out.progress < progress + SAME_PLACE && out.race.clock < clock + PATIENCE) {
    out.step();
    if (out.progress > progress - SAME_PLACE) lapKept ||= out.checkState === checkState;
    if (out.progress >= progress) timeLost ??= clock - out.race.clock;
  }
  return { timeLost, lapKept, fasterThanStayingOut: lapKept && timeLost !== null && timeLost < 0 };
}

function whyMissed({ rescued, wallHits, touched, path }: PitProof): string {
  if (path.length === 0) return "The computer driver did not get round to the turn-off.";
  if (rescued) return "The kart needed a rescue on the way there.";
  if (touched.length > 0) return "The kart took another item first, and passed during that stop.";
  if (wallHits > 0) return "The kart hit a wall on the way there and missed it.";
  return "The kart drove the route and missed it, as it does under the arc of a jump.";
}

/** One kart on a stretch of the lap, measured along the road whatever the checks make of it. */
export class Run {
  readonly kart: Kart;
  progress = 0;

  constructor(readonly race: Race) {
    this.kart = race.karts[0];
  }

  get checkState(): string {
    const { completed, active } = this.kart.body.laps;
    return `${completed} ${active.join("")}`;
  }

  step(): void {
    const place = this.kart.body.place!;
    const before = place.distance;
    this.race.step();
    const { lapLength } = place.driveline;
    const moved = place.distance - before;
    this.progress += moved - lapLength * Math.round(moved / lapLength);
  }
}

/** A standing start just before a jump or a loop would end in a rescue, so it goes further back. */
export function runUpPose(lap: LapLine, { firstIndex }: PitRoute, metres = RUN_UP.length): Pose {
  const latest = lap.indexAfter(firstIndex, -Math.min(metres, lap.length / 3));
  const needed = lap.indexAfter(0, RUN_UP.plain);
  let start = latest;
  for (let index = latest + needed, plain = 0; index > latest - lap.points.length / 3; index--) {
    plain = lap.at(index).cell ? plain + 1 : 0;
    if (plain <= needed) continue;
    start = index;
    break;
  }
  const { position, heading } = lap.at(start);
  return levelPose(position.toVec3(), heading);
}
