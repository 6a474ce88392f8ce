// Plans for a whole field from one driver's measurements, which are the slow part of planning.
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { isPitItem } from "../../formats/track/items.ts";
import { TUX_CLASS } from "../../formats/tuning/tuning.ts";
import { LIMITS } from "../../lib/limits.ts";
import { requireDriveline } from "../driver/driver.ts";
import { EMPTY_TANK_SPEED } from "../kart/tank.ts";
import type { OnProgress } from "../on-progress.ts";
import { followingSeconds } from "../race/eliminations.ts";
import { type DriverFactors, ModelBuilder } from "../strategy/build-model.ts";
import { type LapModel, ROWS_PER_LAP } from "../strategy/lap-model.ts";
import { measure, type Measurements, pitTimeOf } from "../strategy/measurements.ts";
import { Pace } from "../strategy/pace.ts";
import type { Plan } from "../strategy/plan.ts";
import { callsOf } from "../strategy/plan-driver.ts";
import { driveFirstLap, driveSampleLaps, ROUNDS, type SampleLap } from "../strategy/sample-laps.ts";
import { type FoundPlan, searchPlans } from "../strategy/search.ts";
import { type DriverChoice, middleCompound, type StrategySetup } from "../strategy/setup.ts";
import { type ComputerKart, type EventOptions, plannerFor } from "./field.ts";

/** A plan is worth trying within this share of the best one's time. */
const WORTH_TRYING = 0.02;
/** In laps, with each stop taken to be in the middle of its lap. */
const SHORTEST_STINT = 1.5;
/** A race takes up to this much more fuel than laps alone on the racing line. */
const FUEL_IN_TRAFFIC = 1.06;
/** Whatever the route, a stop loses at least this share of its time under the limiter. */
const LEAST_STOP_LOSS = 0.8;

type TyrePlan = Pick<ComputerKart, "compound" | "calls">;

/** Measures one driver in full. Any other is compared with it over a single lap. */
export class Strategist {
  readonly #setup: StrategySetup;
  readonly #firstLap: SampleLap;
  readonly #withoutPits: Measurements;
  #withPits: Measurements | undefined;

  constructor(setup: StrategySetup, onProgress?: OnProgress) {
    requireDriveline(setup.planner.course);
    const samples = driveSampleLaps(setup, ROUNDS.first, onProgress);
    const pace = new Pace(samples);
    this.#setup = setup;
    this.#firstLap = samples.first;
    const dryLapTime = pace.distance / EMPTY_TANK_SPEED;
    this.#withoutPits = { sites: [], unusable: [], losses: new Map(), pace, dryLapTime };
  }

  /** Best first. Where the search finds nothing, the kart takes any set that it may, and stays out. */
  goodPlans(driver: DriverChoice): TyrePlan[] {
    const setup = { ...this.#setup, driver };
    const isMeasured = JSON.stringify(driver) === JSON.stringify(this.#setup.driver);
    const lap = isMeasured ? this.#firstLap : driveFirstLap(setup) ?? this.#firstLap;
    const { plans, sites } = this.#search(setup, lap);
    if (plans.length === 0) return [{ compound: 0, calls: [] }];
    const isSensible = ({ time, plan }: FoundPlan): boolean =>
      time <= plans[0].time * (1 + WORTH_TRYING) && !hasTokenStint(plan, setup.settings.laps);
    return plans.filter((found, at) => at === 0 || isSensible(found))
      .map(({ plan }) => ({
        compound: plan.startCompound,
        calls: callsOf(plan, sites, setup.planner),
      }));
  }

  /** Routes are found and stops timed only if a stop could pay. */
  #search(
    setup: StrategySetup,
    lap: SampleLap,
  ): { plans: FoundPlan[] } & Pick<Measurements, "sites"> {
    const stayingOut = this.#model(setup, lap, this.#withoutPits, FUEL_IN_TRAFFIC);
    const { plans } = searchPlans(stayingOut);
    const mostToGain = (plans[0]?.time ?? Infinity) - idealTime(stayingOut);
    if (mostToGain <= LEAST_STOP_LOSS * shortestStop(setup)) return { plans, sites: [] };
    const measured = this.#withPits ??= measure(this.#setup, this.#withoutPits.pace);
    const planWith = (margin: number): FoundPlan[] =>
      searchPlans(this.#model(setup, lap, measured, margin)).plans;
    const safe = planWith(FUEL_IN_TRAFFIC);
    return { plans: safe.length > 0 ? safe : planWith(1), sites: measured.sites };
  }

  #model(setup: StrategySetup, lap: SampleLap, measured: Measurements, margin: number): LapModel {
    const thirst = margin * (lap.litres / this.#firstLap.litres || 1);
    const sections = setup.policy.sections.map((section) => ({
      ...section,
      fuelMultiplier: section.fuelMultiplier * thirst,
    }));
    const policy = { ...setup.policy, sections };
    return new ModelBuilder({ ...setup, policy }, measured, this.#factorsOf(lap)).build();
  }

  #factorsOf(lap: SampleLap): DriverFactors {
    const { id, maxLifeTraction, maxLifeTurning } = middleCompound(this.#setup);
    const worn = ({ wear }: SampleLap): number =>
      wear[id - 1].traction / maxLifeTraction + wear[id - 1].turning / maxLifeTurning;
    return { pace: lap.time / this.#firstLap.time, wear: worn(lap) / worn(this.#firstLap) || 1 };
  }
}

/** The search gives the best plan for each choice of sets, even if that is to shed one at once. */
function hasTokenStint({ stops }: Plan, laps: number): boolean {
  const changes = stops.filter(({ compound }) => compound !== undefined).map(({ lap }) => lap);
  const ends = [0.5, ...changes, laps + 0.5];
  return changes.length > 0 && ends.some((lap, at) => lap - ends[at - 1] < SHORTEST_STINT);
}

/** With a full tank, and the best compound at its best throughout. */
function idealTime({ laps, tyres, startLoss }: LapModel): number {
  let fastestRow = Infinity;
  for (const { elapsed: [, , full] } of tyres) {
    for (let row = 1; row < full.length; row++) {
      fastestRow = Math.min(fastestRow, full[row] - full[row - 1]);
    }
  }
  return startLoss + laps * ROWS_PER_LAP * fastestRow;
}

/** In seconds, and infinite on a track without pits. */
function shortestStop({ planner, policy }: StrategySetup): number {
  const pits = planner.items.filter(isPitItem);
  if (pits.length === 0) return Infinity;
  const written = pits.reduce((least, { stopTime = 0 }) => Math.min(least, stopTime), Infinity);
  return Math.min(...policy.sections.map((section) => pitTimeOf(section) ?? written));
}

function driverOf({ model, handicap = 0, style }: ComputerKart): DriverChoice {
  return { kartClass: model?.kartClass ?? TUX_CLASS, handicap, style };
}

/** Behind a leader a stop means going out, so it is a race without pits for as long as that lasts. */
function following(setup: StrategySetup, karts: number): StrategySetup {
  const laps = Math.ceil(followingSeconds(karts) / (driveFirstLap(setup)?.time ?? Infinity)) || 1;
  const planner = plannerFor(setup.planner.course, []);
  return { ...setup, planner, settings: { ...setup.settings, laps: Math.min(laps, LIMITS.laps) } };
}

/** The same karts with starting tyres and stops. Those of one kind spread over its good plans. */
export function plannedField(
  field: readonly ComputerKart[],
  { course, items = [], tuning, policy = NORMAL_POLICY, settings }: EventOptions,
  onProgress?: OnProgress,
): ComputerKart[] {
  if (field.length === 0) return [];
  const setup = {
    planner: plannerFor(course, items),
    tuning,
    policy,
    settings: { ...DEFAULT_RACE_SETTINGS, ...settings },
    // Its laps are the steadiest, so the fewest samples do.
    driver: driverOf(field.find(({ style }) => style === "smooth") ?? field[0]),
  };
  const follows = setup.settings.mode === "follow-the-leader";
  const strategist = new Strategist(
    follows ? following(setup, field.length) : setup,
    (share) => onProgress?.(share / 2),
  );
  const plansByKind = new Map<string, TyrePlan[]>();
  return field.map((kart, at) => {
    const driver = driverOf(kart);
    const kind = JSON.stringify(driver);
    const [plan, ...others] = plansByKind.get(kind) ?? strategist.goodPlans(driver);
    plansByKind.set(kind, [...others, plan]);
    onProgress?.((1 + (at + 1) / field.length) / 2);
    return { ...kart, ...plan };
  });
}
