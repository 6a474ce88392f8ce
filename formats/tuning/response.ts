// What a response curve's value means for the kart.
import { type Attribute, ATTRIBUTES_BY_KEY } from "./attributes.ts";
import { curveAt } from "./curve.ts";
import { type Compound, isOn, type KartStats } from "./kart-stats.ts";
import { responseKey, type ResponseKind } from "./response-curves.ts";

export function responseAttribute(kind: ResponseKind): Attribute {
  return ATTRIBUTES_BY_KEY.get(responseKey(kind))!;
}

/** The stat is `offset + slope × the curve's value`, and `plain` without any tyre. */
interface ResponseLine {
  plain: number;
  offset: number;
  slope: number;
  subtracts: boolean;
}

/** `plain` is top speed, engine force or steering angle before the tyres. */
export function responseLine(compound: Compound, kind: ResponseKind, plain: number): ResponseLine {
  const name = ({ topspeed: "Topspeed", traction: "Traction", turning: "Turning" } as const)[kind];
  const boosted = (plain + compound[`initialBonusAdd${name}`]) *
    compound[`initialBonusMult${name}`];
  const constant = compound[`${kind}Constant`];
  return isOn(compound[`doSubstractive${name}`])
    ? { plain, offset: boosted, slope: -constant, subtracts: true }
    : { plain, offset: 0, slope: boosted * constant, subtracts: false };
}

/** Steering is judged at full lock at this speed, in m/s. */
export const CORNERING_SPEED = 20;
/** Tux's steering angle, in radians, for a turn of 1 m radius. */
export const TUX_ANGLE_PER_CURVATURE = 1.437 / 1.425;

export function plainStat(stats: KartStats, kind: ResponseKind): number {
  if (kind === "topspeed") return stats.engine.maxSpeed;
  if (kind === "traction") return stats.engine.power;
  const curvatures = stats.turn.radius.map(([speed, radius]) =>
    [speed, Math.sin(1 / radius)] as const
  );
  return curveAt(curvatures, CORNERING_SPEED) * TUX_ANGLE_PER_CURVATURE;
}

const LEAST_FUEL_MASS = 0.001;

/** Fuel costs speed and steering only if it has one of its two masses. */
export function fuelHasMass({ fuel }: KartStats): boolean {
  return fuel.massReal >= LEAST_FUEL_MASS || fuel.massVirtual >= LEAST_FUEL_MASS;
}
