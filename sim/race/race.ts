import { BUILT_IN_ODDS, type PowerupFigures } from "../../formats/odds/odds.ts";
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS, type RaceSettings } from "../../formats/race-settings.ts";
import { GENERATIONS } from "../../formats/tuning/generations.ts";
import { LIMITS } from "../../lib/limits.ts";
import { GENERATION_RULES } from "../kart/generation-rules.ts";
import { Kart } from "../kart/kart.ts";
import { Garage, type KartModel, STOCK_MODELS } from "../kart/models.ts";
import { moveKart, prepareKart, readInputs, senseKart } from "../kart/step.ts";
import { MovingObjects } from "../motion/moving-objects.ts";
import { startRescue } from "../motion/rescue.ts";
import { PolicyEngine } from "../policy/engine.ts";
import type { PaceCarPhase } from "../policy/pace-car.ts";
import { Random } from "../random.ts";
import { GLANCE_TICKS, TICKS_PER_SECOND } from "../tick.ts";
import type { Course } from "../track/course.ts";
import { collectPickups } from "./collect.ts";
import { collide } from "./contact.ts";
import { Eliminations, type Fate, FEWEST_TO_FOLLOW, followingSlot } from "./eliminations.ts";
import { Neighbours } from "./neighbours.ts";
import type { Entrant, RaceOptions } from "./options.ts";
import type { RaceItem } from "./pickup.ts";
import { Pickups } from "./pickups.ts";
import { stepAttachment } from "./powerups/attachments.ts";
import { fireIfAsked } from "./powerups/fire.ts";
import { detach, explode, lands, squash } from "./powerups/hits.ts";
import { type KartResult, resultOf, updatePositions } from "./results.ts";
import { SLIPSTREAM_TICKS, stepSlipstream } from "./slipstream.ts";
import { COUNTDOWN_TICKS, SET_TICKS, Start } from "./start.ts";
import type { Driver, HitCause, HitOutcome, RaceEvent, RaceState, Thrown } from "./state.ts";

/** The game notices a crossing this long after the nose is over the line. */
const LINE_DELAY_TICKS = 2;

/** One race of 1 to 20 karts. The same options and controls always give the same race. */
export class Race implements RaceState {
  declare readonly course: Course;
  declare readonly settings: RaceSettings;
  declare readonly models: readonly KartModel[];
  declare readonly figures: PowerupFigures;
  declare readonly random: Random;
  declare readonly policy: PolicyEngine;
  declare readonly karts: readonly Kart[];
  /** By kart. Without one, whoever runs the race writes the kart's `controls`. */
  declare readonly drivers: (Driver | null)[];
  declare readonly order: Kart[];
  declare readonly neighbours: Neighbours;
  declare readonly objects: MovingObjects | null;
  declare readonly pickups: Pickups;
  readonly projectiles: Thrown[] = [];
  declare readonly finishLap: number;
  declare readonly eliminations: Eliminations | null;
  declare items: readonly RaceItem[];
  declare tick: number;

  readonly #starts: readonly Start[];
  readonly #listeners = new Set<(event: RaceEvent) => void>();
  readonly #startLap: number;
  #finishers = 0;
  #paceCarPhase: PaceCarPhase = "racing";

  constructor(options: RaceOptions) {
    const { course, tuning, entrants, odds = BUILT_IN_ODDS, startLap = 0 } = options;
    this.course = course;
    this.settings = { ...DEFAULT_RACE_SETTINGS, ...options.settings, reverse: course.reverse };
    this.models = options.models ?? STOCK_MODELS;
    this.figures = odds.figures;
    this.random = new Random(options.seed ?? 1);
    this.tick = options.countdown === false ? 0 : -COUNTDOWN_TICKS;
    this.#startLap = startLap;
    const eliminates = this.settings.mode === "follow-the-leader" && !options.endless &&
      entrants.length >= FEWEST_TO_FOLLOW;
    this.finishLap = options.endless || eliminates ? Infinity : this.settings.laps;
    this.policy = new PolicyEngine({
      policy: options.policy ?? NORMAL_POLICY,
      odds,
      settings: this.settings,
      kartCount: entrants.length,
      random: () => this.random.next(),
      build: GENERATION_RULES[GENERATIONS[tuning.generation].simulatedAs].policy,
      startLap,
    });
    const garage = new Garage(tuning, this.settings.difficulty);
    this.karts = entrants.map((entrant, index) => {
      const slot = eliminates ? followingSlot(index, entrants.length) : index;
      return this.#enter(entrant, index, this.policy.sharedGridSlot ? 0 : slot, garage);
    });
    this.drivers = entrants.map(({ driver }) => driver ?? null);
    this.order = [...this.karts];
    this.eliminations = eliminates ? new Eliminations(this.order) : null;
    this.neighbours = new Neighbours(this.karts);
    this.#starts = this.karts.map((kart) => new Start(kart));
    this.objects = options.movingObjects === false ? null : new MovingObjects(course);
    for (const { body } of this.karts) this.objects?.surround(body);
    this.items = options.items ?? [];
    this.pickups = new Pickups(this, this.items, options.powerups ?? true);
    this.countLaps();
  }

  get clock(): number {
    return this.tick / TICKS_PER_SECOND;
  }

  /** Everyone has finished. Karts can still be driven. */
  get over(): boolean {
    return this.#finishers === this.karts.length;
  }

  listen(listener: (event: RaceEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  report(event: RaceEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  reportHit(kart: Kart, by: Kart | null, cause: HitCause, outcome: HitOutcome): void {
    if (outcome === "hit") kart.log.tally.hitsTaken++;
    this.report({ type: "hit", kart, by, cause, outcome });
  }

  /** Replaces the track's items in mid-race. A new one cannot be taken for its first two seconds. */
  setItems(items: readonly RaceItem[]): void {
    this.items = items;
    this.pickups.replace(items);
  }

  /** Leader first. */
  results(): KartResult[] {
    return this.order.map((kart) => resultOf(kart, this.#fateOf(kart)));
  }

  /** Steps until everyone has finished or the clock reaches `seconds`. */
  runUntil(seconds: number): void {
    while (!this.over && this.clock < seconds) this.step();
  }

  /** Advances by one tick. */
  step(): void {
    if (this.tick <= 0) this.#announce();
    if (this.tick < 0) return this.#countDown();
    const { karts } = this;
    this.objects?.step(this.tick);
    for (let index = 0; index < karts.length; index++) this.#control(karts[index]);
    for (let index = 0; index < karts.length; index++) prepareKart(karts[index]);
    for (let index = 0; index < karts.length; index++) this.#useItems(karts[index]);
    this.#moveProjectiles();
    for (let index = 0; index < karts.length; index++) this.#move(karts[index]);
    this.neighbours.step(this.tick);
    const { pairs } = this.neighbours;
    for (let at = 0; at < pairs.length; at += 2) collide(this, pairs[at], pairs[at + 1]);
    this.pickups.step();
    this.tick++;
    this.countLaps();
    this.eliminations?.step(this.#finish);
  }

  #enter(entrant: Entrant, index: number, slot: number, garage: Garage): Kart {
    const { course, settings, random, policy } = this;
    const kart = new Kart(entrant, {
      index,
      garage,
      settings,
      course,
      pose: entrant.pose ?? course.startPose(slot),
      rules: policy.karts[index],
      random,
      report: (event) => this.report(event),
    });
    kart.takesChangers = entrant.takesChangers ?? true;
    kart.ghost = policy.field.ghosts;
    kart.log.partial = entrant.pose !== undefined;
    if (entrant.pose) kart.body.startMidLap(entrant.pose);
    return kart;
  }

  #announce(): void {
    if (this.tick === -COUNTDOWN_TICKS) this.report({ type: "countdown", phase: "ready" });
    else if (this.tick === -SET_TICKS) this.report({ type: "countdown", phase: "set" });
    else if (this.tick === 0) this.report({ type: "countdown", phase: "go" });
  }

  #countDown(): void {
    for (const start of this.#starts) start.watch(this.tick, !!this.drivers[start.kart.index]);
    this.tick++;
  }

  #control(kart: Kart): void {
    this.#applyFieldRules(kart);
    if (kart.stunTicks > 0) kart.stunTicks--;
    if (kart.invulnerableTicks > 0) kart.invulnerableTicks--;
    senseKart(kart);
    this.#drive(kart);
    readInputs(kart);
    if (this.tick < TICKS_PER_SECOND) this.#starts[kart.index].apply(this.tick);
    if (this.tick % SLIPSTREAM_TICKS === 0) stepSlipstream(kart, this.neighbours.of(kart));
    stepAttachment(this, kart);
    if (kart.inputs.rescue || kart.body.needsRescue) this.#rescue(kart);
  }

  #useItems(kart: Kart): void {
    fireIfAsked(this, kart);
    collectPickups(this, kart);
    kart.log.count();
  }

  #drive(kart: Kart): void {
    const driver = this.drivers[kart.index];
    if (driver === null) return;
    if (this.tick % GLANCE_TICKS !== 0) return kart.reflex?.react();
    kart.reflex = null;
    driver.drive(kart, this);
  }

  #applyFieldRules(kart: Kart): void {
    const { policy } = this;
    const { pace } = kart.rules;
    if (this.tick === kart.multipliersAt) kart.takeMultipliers();
    const isPaced = policy.paceCar.phase !== "racing" || pace.limited || pace.stopsCancelled;
    if (isPaced) policy.update(kart.index, kart.position, this.clock);
    kart.ghost = policy.field.ghosts || pace.controlled || kart.finished;
    if (!isPaced) return;
    if (pace.stopsCancelled) kart.pit.ticks = 0;
    if (policy.paceCar.phase === this.#paceCarPhase) return;
    this.#paceCarPhase = policy.paceCar.phase;
    this.report({ type: "pace-car", phase: policy.paceCar.phase });
  }

  #rescue(kart: Kart): void {
    if (kart.outOfControl) return;
    detach(this, kart);
    startRescue(kart.body, kart.stats.rescue.duration, this.karts.map(({ body }) => body));
    kart.skid.reset();
    kart.log.tally.rescues++;
    this.report({ type: "rescue", kart });
  }

  #move(kart: Kart): void {
    kart.body.thrown = kart.stunTicks > 0;
    moveKart(kart);
    const { touched } = kart.body;
    if (touched === null || (touched === "flatten" && kart.squashed)) return;
    if (!lands(this, kart, null, "scenery")) return;
    const { squashSlowdown, squashDuration } = kart.stats.swatter;
    if (touched === "explode") explode(this, kart);
    else squash(this, kart, squashSlowdown, squashDuration);
  }

  #moveProjectiles(): void {
    const { projectiles } = this;
    for (let at = projectiles.length - 1; at >= 0; at--) {
      if (!projectiles[at].step()) projectiles.splice(at, 1);
    }
  }

  protected countLaps(): void {
    const { order } = this;
    updatePositions(order, this.eliminations?.remaining ?? order.length);
    for (let at = 0; at < order.length; at++) {
      const kart = order[at];
      if (kart.body.laps.completed + this.#startLap > kart.lap && !kart.finished) this.#cross(kart);
    }
  }

  #cross(kart: Kart): void {
    const { policy, clock } = this;
    const { rules, stats } = kart;
    const section = policy.field.sectionIndex;
    policy.cross(kart.index, kart.position, clock, kart.slot);
    if (rules.refillsNitro) kart.nitro.amount = stats.nitro.max;
    kart.multipliersAt = this.tick + LINE_DELAY_TICKS;
    if (kart.lap > this.#startLap) {
      this.report({ type: "lap", kart, record: kart.log.endLap(clock) });
    }
    this.report({ type: "line", kart });
    if (policy.field.sectionIndex !== section) {
      this.pickups.applyBans();
      this.report({ type: "section", index: policy.field.sectionIndex });
    }
    if (kart.lap >= Math.max(this.finishLap, this.#startLap + 1)) this.#finish(kart);
  }

  readonly #finish = (kart: Kart): void => {
    kart.finishTime = this.clock;
    this.#finishers++;
    this.report({ type: "finish", kart, fate: this.#fateOf(kart) });
  };

  #fateOf({ index }: Kart): Fate | null {
    return this.eliminations?.fates[index] ?? null;
  }
}

/** Throws an `InputError` if the tuning cannot fit an entrant's tyres. */
export function createRace(options: RaceOptions): Race {
  const { length } = options.entrants;
  if (length < 1 || length > LIMITS.karts) {
    throw new RangeError(`A race has 1 to ${LIMITS.karts} karts, not ${length}.`);
  }
  return new Race(options);
}
