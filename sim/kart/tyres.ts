import { type Compound, isOn, type KartStats } from "../../formats/tuning/kart-stats.ts";
import { TICK } from "../tick.ts";
import { CurveReader } from "./curve-reader.ts";
import { type Load, SpeedSampler } from "./load.ts";
import type { Tank } from "./tank.ts";

export const MIN_WEARING_SPEED = 1;
const OFFROAD_BELOW = 0.98;
const TRACTION_WEAR_PER_NEWTON = 1 / 100_000;
const TURNING_WEAR_PER_NEWTON = 1 / 10_000;
const FRESH_ABOVE_PERCENT = 98;

export type Lives = Record<"tractionPercent" | "turningPercent", number>;

/** What a compound's wear does to one of a kart's figures: its force, steering or top speed. */
class Response {
  /** By life in points. */
  readonly #curve: CurveReader;
  readonly #bonusAdd: number = NaN;
  readonly #bonusMult: number = NaN;
  readonly #subtracts: number = NaN;

  constructor(tyre: Compound, name: "Traction" | "Turning" | "Topspeed", lowGripMult: number) {
    const key = name.toLowerCase() as Lowercase<typeof name>;
    const maxLife = name === "Turning" ? tyre.maxLifeTurning : tyre.maxLifeTraction;
    const factor = tyre[`${key}Constant`] * lowGripMult;
    this.#curve = new CurveReader(
      tyre.curves[key].map(([percent, value]) => [percent * maxLife / 100, value * factor]),
    );
    this.#bonusAdd = tyre[`initialBonusAdd${name}`];
    this.#bonusMult = tyre[`initialBonusMult${name}`];
    this.#subtracts = Number(isOn(tyre[`doSubstractive${name}`]));
  }

  of(unworn: number, life: number): number {
    const base = (unworn + this.#bonusAdd) * this.#bonusMult;
    const response = this.#curve.at(life);
    return this.#subtracts === 1 ? base - response : base * response;
  }
}

/** A kart's one set of tyres. Lives are in points, and kept in 32 bits as in the game. */
export class Tyres {
  traction = NaN;
  turning = NaN;
  readonly sampler = new SpeedSampler();
  #compound: Compound;
  #lowGrip = false;
  #force: Response;
  #steering: Response;
  #topSpeed: Response;

  constructor(compound: Compound) {
    this.#compound = compound;
    [this.#force, this.#steering, this.#topSpeed] = this.#responses();
    this.fit(compound);
  }

  get compound(): Compound {
    return this.#compound;
  }

  /** Lives are kept in points. */
  set compound(compound: Compound) {
    if (compound === this.#compound) return;
    this.#compound = compound;
    [this.#force, this.#steering, this.#topSpeed] = this.#responses();
  }

  /** On ground that is only slightly slow, which scales the three responses. */
  set lowGrip(lowGrip: boolean) {
    if (lowGrip === this.#lowGrip) return;
    this.#lowGrip = lowGrip;
    [this.#force, this.#steering, this.#topSpeed] = this.#responses();
  }

  #responses(): Response[] {
    const tyre = this.#compound;
    return [
      new Response(tyre, "Traction", this.#lowGrip ? tyre.lowGripEngineforceMult : 1),
      new Response(tyre, "Turning", this.#lowGrip ? tyre.lowGripTurningMult : 1),
      new Response(tyre, "Topspeed", this.#lowGrip ? tyre.lowGripTopspeedMult : 1),
    ];
  }

  get tractionPercent(): number {
    return 100 * this.traction / this.compound.maxLifeTraction;
  }

  get turningPercent(): number {
    return 100 * this.turning / this.compound.maxLifeTurning;
  }

  get lives(): Lives {
    return { tractionPercent: this.tractionPercent, turningPercent: this.turningPercent };
  }

  /** A fresh set goes back into the allocation when it is taken off. */
  get fresh(): boolean {
    return Math.min(this.tractionPercent, this.turningPercent) > FRESH_ABOVE_PERCENT;
  }

  fit(compound: Compound, tractionPercent = 100, turningPercent = tractionPercent): void {
    this.compound = compound;
    this.sampler.reset();
    this.setLives(
      compound.maxLifeTraction * tractionPercent / 100,
      compound.maxLifeTurning * turningPercent / 100,
    );
  }

  setLives(traction: number, turning: number): void {
    this.traction = Math.fround(traction);
    this.turning = Math.fround(turning);
  }

  /** What is left of an engine force, in N. */
  force(unworn: number): number {
    return this.#force.of(unworn, this.traction);
  }

  /** What is left of a signed wheel angle, in radians. */
  steering(unworn: number): number {
    return this.#steering.of(unworn, this.turning);
  }

  /** What is left of a top speed, in m/s. */
  topSpeed(unworn: number): number {
    return this.#topSpeed.of(unworn, this.traction);
  }

  /** Takes `share` of the crash penalty from both lives. */
  crash(share: number): void {
    const { crashPenalty, maxLifeTraction, maxLifeTurning } = this.compound;
    const loss = share * crashPenalty / 100;
    this.setLives(this.traction - loss * maxLifeTraction, this.turning - loss * maxLifeTurning);
  }

  /** One tick of wear, and of the fuel burn that the game ties to it. */
  use(load: Load, tank: Tank, stats: KartStats): void {
    this.sampler.step(load);
    if (!load.grounded || load.speed < MIN_WEARING_SPEED) return;
    const mass = stats.virtualmass.value + tank.virtualMass;
    tank.burn(load);
    const scale = TICK * load.wearMultiplier;
    this.lose(
      scale * this.tractionWear(load, mass, stats.engine.maxSpeed),
      scale * this.turningWear(load, mass),
    );
  }

  /** In points a second, before the rules' multiplier and the transfer. */
  tractionWear(load: Load, mass: number, maxSpeed: number): number {
    const tyre = this.compound;
    let wear = Math.abs(this.sampler.acceleration) * mass * TRACTION_WEAR_PER_NEWTON +
      load.speed * tyre.rollingResistance;
    if (load.brakePressure > tyre.brakeThreshold) wear *= load.brakePressure / tyre.brakeThreshold;
    if (load.ground < OFFROAD_BELOW && !load.zipper) wear *= tyre.offroadFactor;
    const excess = load.speed - tyre.referenceSpeedMult * maxSpeed;
    // The attribute is named for turning, but the game applies it to traction.
    return excess > 0 ? wear * (1 + tyre.usageMultiplierTurning * excess) : wear;
  }

  turningWear(load: Load, mass: number): number {
    const wear = load.speed * load.speed * load.curvature * mass * TURNING_WEAR_PER_NEWTON;
    if (!load.skidding) return wear;
    const { skidFactorFull, skidFactorPartial } = this.compound;
    return wear * (load.skidLevel > 1 ? skidFactorFull : skidFactorPartial);
  }

  /** Part of the wear to either life spills over into the other. */
  lose(tractionWear: number, turningWear: number): void {
    const tyre = this.compound;
    const tractionLimits = this.traction < this.turning;
    const toTurning = tractionLimits ? tyre.limitingTransferTraction : tyre.regularTransferTraction;
    const toTraction = tractionLimits ? tyre.regularTransferTurning : tyre.limitingTransferTurning;
    const ratio = tyre.maxLifeTraction / tyre.maxLifeTurning;
    const traction = Math.fround(this.traction - toTraction * turningWear * ratio);
    const turning = Math.fround(this.turning - toTurning * tractionWear / ratio);
    this.setLives(
      lifeLeft(traction - Math.max(0, tractionWear)),
      lifeLeft(turning - Math.max(0, turningWear)),
    );
  }
}

/** A zero maximum life or brake threshold makes the wear NaN, which counts as worn out. */
function lifeLeft(points: number): number {
  return points > 0 ? points : 0;
}
