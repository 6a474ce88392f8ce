import { emptySlot, type Slot } from "../../formats/powerups.ts";
import type { RaceSettings } from "../../formats/race-settings.ts";
import type { Surface } from "../../formats/track/track.ts";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import type { LayerValues } from "../../formats/tuning/tuning.ts";
import { InputError } from "../../lib/problem.ts";
import { Body } from "../motion/body.ts";
import { Chassis } from "../motion/chassis.ts";
import type { KartRules } from "../policy/engine.ts";
import type { Random } from "../random.ts";
import type { Course } from "../track/course.ts";
import type { Pose } from "../track/pose.ts";
import { Clearing, ZERO } from "../vector.ts";
import { Allocation } from "./allocation.ts";
import { Attachment } from "./attachment.ts";
import { type Controls, idleControls, type Reflex } from "./controls.ts";
import { CurveReader } from "./curve-reader.ts";
import { GENERATION_RULES, type GenerationRules } from "./generation-rules.ts";
import { Load } from "./load.ts";
import { Logbook } from "./logbook.ts";
import { type Garage, type KartModel, type KartSetup, TUX } from "./models.ts";
import { PitStop } from "./pit-stop.ts";
import { Skid } from "./skid.ts";
import { type Boost, type BoostSpec, Nitro, SpeedCap } from "./speed-cap.ts";
import { Tank } from "./tank.ts";
import { Tyres } from "./tyres.ts";

const WHEELBASE_PER_LENGTH = 1 / 1.425;
const MEDIUM_COMPOUND = 3;

type BoostSource = "start" | "zipper" | "pad" | "skid" | "slipstream" | "gum";

/** What happens to one kart alone. */
export type KartEvent =
  & { kart: Kart }
  & (
    | { type: "boost"; source: BoostSource }
    | { type: "wall"; /** In m/s. */ impact: number }
    | { type: "refuelled"; /** What fitted in. */ litres: number; chosen: number }
    | { type: "rescue" }
    | { type: "stop-over" }
    | { type: "false-start" }
  );

/** What the race gives each of its karts. */
interface KartContext {
  index: number;
  garage: Garage;
  settings: RaceSettings;
  course: Course;
  pose: Pose;
  rules: KartRules;
  random: Random;
  report: (event: KartEvent) => void;
}

/** All of one kart's state. */
export class Kart {
  /** Its place among the race's entrants, from 0. */
  declare readonly index: number;
  declare readonly name: string;
  declare readonly handicap: number;
  declare model: KartModel;
  declare stats: KartStats;
  declare readonly generation: GenerationRules;
  /** The policy's rules for this kart's own section. */
  declare readonly rules: KartRules;
  declare readonly body: Body;
  readonly report: (event: KartEvent) => void;

  /** Written by a player or by a driver, before each tick. */
  readonly controls: Controls = idleControls();
  /** The controls that act on this tick, after the race's rules. */
  readonly inputs: Controls = idleControls();
  /** Left by a computer driver's pilot, for the ticks until the next glance. */
  reflex: Reflex | null = null;
  /** False for a run that is to have no stops, whatever lies in its way. */
  takesChangers = true;

  /** Signed, in m/s, as the game reads it: 0 when nearly at rest or out of control. */
  speed = 0;
  /** The smoothed steering, from -1 to 1. */
  steer = 0;
  /** Seconds from straight to full lock, by how far it is steering. */
  steerTime = new CurveReader([]);
  /** Of the front wheels, in radians. */
  wheelAngle = 0;
  /** Radians a second that the steering turns it by. */
  yawRate = ZERO;
  /** The surface that its tyres have been told of, and the one that its cap has. */
  ground: Surface | null | undefined = undefined;
  slowedBy: Surface | null = null;
  /** Seconds that the brake has been held while moving forwards. */
  brakeTime = ZERO;
  /** From the engine and the air on this tick, in m/s². */
  acceleration = 0;
  /** The share of its speed that the chassis keeps over one tick on the ground. */
  damping = 1;
  /** The speed cap in m/s, with everything counted. */
  cap = 0;
  /** A boost raises the speed to this at the end of the tick. */
  speedFloor = ZERO;
  /** Radians a second of turning from outside the game's rules, even at a standstill. */
  extraYawRate = ZERO;

  readonly load = new Load();
  declare readonly tyres: Tyres;
  declare readonly tank: Tank;
  declare readonly allocation: Allocation;
  readonly pit = new PitStop();
  readonly boosts = new SpeedCap();
  declare readonly skid: Skid;
  readonly nitro = new Nitro();

  readonly slot: Slot = emptySlot();
  /** A mini-wish's choice, once the first press has locked it. */
  wish: "zipper" | "cake" | "bubblegum" | null = null;
  readonly attachment = new Attachment();
  /** Seconds of slipstream collected. */
  slipstreamCredit = ZERO;
  /** Passes through karts and projectiles. */
  ghost = false;
  /** Left of an explosion, and its whole length. */
  stunTicks = 0;
  stunLength = 0;
  invulnerableTicks = 0;
  /** Left of a push from another kart, during which the wheels neither drive nor steer. */
  pushTicks = 0;
  /** Radians a second that gum twists the kart by, while its slowdown runs. */
  gumTwist = ZERO;
  readonly clearOfPickups = new Clearing();
  /** Until a ghost can collect again. */
  pickupTicks = 0;
  /** Whether fire was down on the previous tick. */
  fireHeld = false;
  /** The tick from which the wear and fuel multipliers of a new lap apply. */
  multipliersAt = -1;
  /** Until a wall can cost tyre life again. */
  crashTicks = 0;

  /** From 1. */
  declare position: number;
  /** On the race clock, or null while it races. */
  finishTime: number | null = null;
  declare readonly log: Logbook;

  #lock = new CurveReader([]);
  #extraLayers: readonly LayerValues[] = [];
  readonly #context: KartContext;

  constructor(setup: KartSetup, context: KartContext) {
    this.#context = context;
    this.index = context.index;
    this.position = context.index + 1;
    this.rules = context.rules;
    this.report = context.report;
    this.model = setup.model ?? TUX;
    this.name = setup.name ?? this.model.ident;
    this.handicap = setup.handicap ?? 0;
    this.stats = this.#combineStats();
    this.body = new Body(context.course, context.pose, this.model, this.stats);
    this.generation = GENERATION_RULES[this.stats.simulatedAs];
    this.skid = new Skid(this.stats.skid, this.generation.retroSkidCoolsDown);
    this.tank = new Tank(this.stats.fuel, context.settings.fuelMode);
    if (setup.fuel !== undefined && this.tank.mode !== "off") this.tank.setLitres(setup.fuel);
    this.allocation = new Allocation(this.stats.compounds, context.settings);
    this.tyres = this.#startingTyres(setup);
    this.takeMultipliers();
    this.cap = this.topSpeed;
    this.log = new Logbook(this);
  }

  /** Laps finished: -1 before the line is first crossed. */
  get lap(): number {
    return this.rules.lap;
  }

  get finished(): boolean {
    return this.finishTime !== null;
  }

  /** In kg, with fuel and any anchor. */
  get mass(): number {
    const { mass, anvil } = this.stats;
    return mass.value + this.tank.realMass + (this.attachment.type === "anchor" ? anvil.weight : 0);
  }

  /** In m/s, after tyres and fuel and before boosts and slowdowns. */
  get topSpeed(): number {
    return this.tank.topSpeed(this.tyres.topSpeed(this.stats.engine.maxSpeed));
  }

  get wheelbase(): number {
    return this.model.length * WHEELBASE_PER_LENGTH;
  }

  /** Of the ball that stands for it against projectiles. */
  get radius(): number {
    return (this.model.width + this.model.length) / 4;
  }

  /** Held to the pit speed, by a stop or by the pace car. */
  get limited(): boolean {
    return this.pit.ticks > 0 || this.rules.pace.limited;
  }

  /** Being rescued, fired from a cannon or blown up. */
  get outOfControl(): boolean {
    return this.stunTicks > 0 || this.body.script !== null;
  }

  get grounded(): boolean {
    return this.body.grounded && !this.outOfControl;
  }

  get squashed(): boolean {
    return this.boosts.squash.ticks > 0;
  }

  /** The path's curvature at full lock, in 1/m, before tyres and fuel. */
  lockCurvature(speed: number): number {
    return this.#lock.at(speed);
  }

  /** The path's curvature at full lock, in 1/m, on these tyres and with this fuel. */
  curvature(speed: number): number {
    const { wheelbase } = this;
    const angle = this.tyres.steering(this.lockCurvature(speed) * wheelbase);
    return this.tank.steering(angle) / wheelbase;
  }

  /** Starts a boost in one of the slots of `boosts`, with its instant gain. */
  boost(slot: Boost, spec: BoostSpec): void {
    slot.start(spec);
    this.boosts.sum();
    this.cap = this.currentCap();
    if (spec.gain <= 0) return;
    this.speedFloor = Math.max(this.speedFloor, Math.min(this.speed + spec.gain, this.cap));
  }

  currentCap(): number {
    if (this.limited) return this.stats.pitSpeedLimit;
    return Math.max(0, (this.topSpeed + this.boosts.bonus) * this.boosts.slow);
  }

  takeMultipliers(): void {
    this.load.wearMultiplier = this.rules.wearMultiplier;
    this.load.fuelMultiplier = this.rules.fuelMultiplier;
  }

  /** Changes the kart in mid-race, by layers over its tuning. Lives and fuel are kept. */
  setExtraLayers(layers: readonly LayerValues[]): void {
    this.#extraLayers = layers;
    this.#refit();
  }

  /** Becomes another kart. Lives are kept in points. */
  setModel(model: KartModel): void {
    this.model = model;
    this.#refit();
  }

  #refit(): void {
    const { tyres, tank } = this;
    this.stats = this.#combineStats();
    this.body.chassis = new Chassis(this.model, this.stats);
    this.skid.stats = this.stats.skid;
    tank.stats = this.stats.fuel;
    tank.setLitres(tank.litres);
    tyres.compound = compoundWithId(this.stats.compounds, tyres.compound.id);
  }

  #combineStats(): KartStats {
    const build = this.#context.garage.build(this.model, this.handicap, this.#extraLayers);
    this.#lock = new CurveReader(build.lockCurve);
    this.steerTime = new CurveReader(build.stats.turn.timeFullSteer);
    this.damping = build.damping;
    return build.stats;
  }

  #startingTyres({ compound: id = MEDIUM_COMPOUND, ...setup }: KartSetup): Tyres {
    const { random, garage } = this.#context;
    const compound = compoundWithId(this.stats.compounds, id || this.allocation.pick(random));
    if (!compound.fittable) {
      const message = `Compound ${compound.id} (${compound.name}) lacks a response curve, ` +
        "so the game exits when it is fitted.";
      throw new InputError({ file: garage.tuning.file, message });
    }
    const percent = this.allocation.start(compound.id);
    const tyres = new Tyres(compound);
    tyres.fit(compound, setup.tractionPercent ?? percent, setup.turningPercent ?? percent);
    return tyres;
  }
}

/** Such as 2.4, and a little under 0 on the grid. The track must have a driveline. */
export function lapsDriven({ body, lap }: Kart): number {
  return lap - body.laps.completed + body.raceDistance / body.place!.driveline.lapLength;
}
