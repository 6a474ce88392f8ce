// From a goal to a proven proposal. The sketch puts changes forward, the lap model weeds them out,
// and the full simulation has the last word.
import { clamp } from "../../lib/maths.ts";
import type { OnProgress } from "../on-progress.ts";
import type { DriverFactors } from "../strategy/build-model.ts";
import type { RankedPlan } from "../strategy/outlook.ts";
import type { StrategySetup } from "../strategy/setup.ts";
import { type Change, type Lever, LEVERS } from "./changes.ts";
import { areLevel, type ClassRace, levelClasses } from "./classes.ts";
import type { Goal, Standing } from "./goal.ts";
import { searchChanges } from "./search.ts";
import { type Sketch, Sketcher, sketchOf } from "./sketch.ts";
import { changedSetup, type Trial, Workbench } from "./workbench.ts";

/** For each set of levers: how many candidates are estimated, and how many of those are driven. */
const MOST = { estimates: 24, proofs: 4 };
/** A candidate is driven at once if its estimates need no more than this share of the gap. */
const SAFE = 0.8;
/** The event as it is gets driven if its estimates miss by no more than this factor. */
const NEARLY = 1.3;
/** Changes that miss the goal are shown if they leave no more than this share of the way to it. */
const WORTH_SHOWING = 0.5;

export interface BalanceOptions {
  goal: Goal;
  levers: readonly Lever[];
  /** A fitted driver's plans cannot be driven, and stay estimates. */
  factors?: DriverFactors;
  /** Changes that are decided already, such as a season's tuning. */
  given?: readonly Change[];
}

export interface Balance {
  met: boolean;
  /** If the goal is not met, those that came closest. */
  changes: Change[];
  /** By estimate, without the changes. */
  before: Standing;
  after: Standing;
  /** With the changes: the winner and the plans that count, best first. */
  strategies: RankedPlan[];
  /** Empty unless the goal is about them. */
  classes: ClassRace[];
  /** What is missing from the track, and so may stand in the way. */
  notes: string[];
}

/** The allowed levers in growing sets: first those that need no files, then one more at a time. */
function leverSets(levers: readonly Lever[]): Lever[][] {
  const allowed = (Object.keys(LEVERS) as Lever[]).filter((lever) => levers.includes(lever));
  const free = allowed.filter((lever) => !LEVERS[lever].file).length;
  return allowed.map((_, at) => allowed.slice(0, at + 1)).slice(Math.max(free - 1, 0));
}

function sketchFrom({ builder, plans }: Trial, goal: Goal): Sketch {
  return sketchOf(builder, goal, plans[0]);
}

export function sketchRace(setup: StrategySetup, { goal, factors }: BalanceOptions): Sketch {
  return sketchFrom(new Workbench(setup, goal, factors).estimate([]), goal);
}

/** The candidates that were driven, up to the first that held. Without any, the nearest miss. */
function tryLevers(bench: Workbench, race: Sketcher, levers: Lever[], report: OnProgress): Trial[] {
  const candidates = searchChanges([race], levers)
    .filter(({ changes }) => changes.length > 0 && bench.keepsRulesSendable(changes));
  const hopeful = candidates.filter(({ shortfall }) => shortfall === 0).length;
  const driven: Trial[] = [];
  const doubtful: Trial[] = [];
  const settles = (trial: Trial): boolean => {
    driven.push(bench.prove(trial));
    return bench.shortfall(driven.at(-1)!) === 0 || driven.length === MOST.proofs;
  };
  const shortlist = candidates.slice(0, clamp(hopeful, MOST.proofs, MOST.estimates));
  for (const [at, { changes }] of shortlist.entries()) {
    report(at / MOST.estimates);
    const trial = bench.estimate(changes);
    if (bench.shortfall(trial, SAFE) > 0) doubtful.push(trial);
    else if (settles(trial)) return driven;
  }
  doubtful.sort((a, b) => bench.shortfall(a, 0) - bench.shortfall(b, 0));
  doubtful.filter((trial) => bench.shortfall(trial, NEARLY) === 0).some(settles);
  return driven.length > 0 ? driven : doubtful.slice(0, 1);
}

function balancePlans(
  bench: Workbench,
  now: Trial,
  levers: readonly Lever[],
  report: OnProgress,
): Trial {
  const { goal } = bench;
  const trials = [bench.shortfall(now, NEARLY) === 0 ? bench.prove(now) : now];
  const race = new Sketcher(sketchFrom(now, goal), goal);
  const sets = leverSets(levers);
  for (const [at, set] of sets.entries()) {
    if (bench.shortfall(trials.at(-1)!) === 0) break;
    trials.push(...tryLevers(bench, race, set, (done) => report((at + done) / sets.length)));
  }
  const [asItIs] = trials;
  const [nearest] = trials.sort((a, b) => bench.shortfall(a) - bench.shortfall(b));
  const best = bench.shortfall(nearest) <= WORTH_SHOWING * bench.shortfall(asItIs)
    ? nearest
    : asItIs;
  return best.outlook.driven ? best : bench.prove(best);
}

function withHandicaps(setup: StrategySetup, classes: readonly ClassRace[]): StrategySetup {
  const { driver } = setup;
  const { handicap } = classes.find(({ kartClass }) => kartClass === driver.kartClass) ?? driver;
  return { ...setup, driver: { ...driver, handicap } };
}

export function balance(
  original: StrategySetup,
  options: BalanceOptions,
  report: OnProgress = () => {},
): Balance {
  const { goal, levers, factors, given = [] } = options;
  const setup = changedSetup(original, given);
  const level = (event: StrategySetup): ClassRace[] =>
    goal.classes ? levelClasses(event, goal, levers.includes("handicap")) : [];
  let classes = level(setup);
  const bench = new Workbench(withHandicaps(setup, classes), goal, factors);
  const now = bench.estimate([]);
  report(0.2);
  let best = balancePlans(bench, now, levers, (done) => report(0.2 + 0.8 * done));
  if (best.changes.length > 0) {
    // The changes move the classes against each other, and a new handicap moves the plans.
    classes = level(best.builder.setup);
    const again = new Workbench(withHandicaps(setup, classes), goal, factors);
    if (again.setup.driver.handicap !== bench.setup.driver.handicap) {
      best = again.prove(again.estimate(best.changes));
    }
  }
  const handicaps = classes.map(({ kartClass, handicap: to }): Change => (
    { lever: "handicap", kartClass, from: setup.settings.handicaps?.[kartClass] ?? 0, to }
  ));
  return {
    met: bench.shortfall(best) === 0 && (!goal.classes || areLevel(classes, goal)),
    changes: [...best.changes, ...handicaps.filter(({ from, to }) => from !== to)],
    before: now.standing,
    after: best.standing,
    strategies: best.plans,
    classes,
    notes: now.outlook.limitations.filter(({ about }) => about === "pits")
      .map(({ message }) => message),
  };
}
