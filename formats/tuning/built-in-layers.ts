// What each difficulty and class of the current game changes.
import { BUILT_IN_SLOTS } from "./compounds.ts";
import { layerOf } from "./kart-stats.ts";
import type { Difficulty, LayerValues } from "./tuning.ts";

const SKID_LEVELS = 3;
const START_BOOSTS = 2;

function repeated(item: string, count: number): string {
  return Array(count).fill(item).join(" ");
}

function scaleSpeed(scale: string): { maxSpeed: string; genericMaxSpeed: string } {
  return { maxSpeed: scale, genericMaxSpeed: scale };
}

function scaleSkids(scale: string): { bonusSpeed: string; bonusForce: string } {
  return { bonusSpeed: repeated(scale, SKID_LEVELS), bonusForce: repeated(scale, SKID_LEVELS) };
}

const SLOW_RESCUE = { duration: "*1.2" };

export const BUILT_IN_DIFFICULTIES: Record<Difficulty, LayerValues> = {
  easy: layerOf({
    engine: { power: "*0.75", ...scaleSpeed("*0.6"), maxSpeedReverseRatio: "0.65" },
    turn: { timeFullSteer: "0:0.18 0.3:0.18 0.3:0.28 0.6:0.28 0.6:0.42 1:0.42" },
    skid: scaleSkids("*0.5"),
    nitro: { engineForce: "*0.8", consumption: "*0.7", maxSpeedIncrease: "*0.7" },
    zipper: { maxSpeedIncrease: "*0.6" },
    rescue: SLOW_RESCUE,
  }),
  casual: layerOf({
    engine: { power: "*0.82", ...scaleSpeed("*0.75"), maxSpeedReverseRatio: "0.6" },
    turn: { timeFullSteer: "0:0.14 0.3:0.14 0.3:0.22 0.6:0.22 0.6:0.33 1:0.33" },
    skid: scaleSkids("*0.7"),
    nitro: { engineForce: "*0.83", consumption: "*0.78", maxSpeedIncrease: "*0.78" },
    zipper: { maxSpeedIncrease: "*0.8" },
    rescue: SLOW_RESCUE,
  }),
  medium: layerOf({
    engine: { power: "*0.88", ...scaleSpeed("*0.85"), maxSpeedReverseRatio: "0.55" },
    skid: scaleSkids("*0.85"),
    nitro: { engineForce: "*0.88", consumption: "*0.85", maxSpeedIncrease: "*0.85" },
    rescue: SLOW_RESCUE,
  }),
  hard: layerOf({
    engine: { power: "*0.95", ...scaleSpeed("*0.95"), maxSpeedReverseRatio: "0.5" },
    skid: scaleSkids("*0.95"),
    nitro: { engineForce: "*0.95", consumption: "*0.95", maxSpeedIncrease: "*0.95" },
  }),
  best: layerOf({}),
};

const KART_GEAR_CHANGES = "0.1 0.25 0.45 0.7 1 4";
const KART_REVERSE_TURNS = "-100:4.2 -1:4.2";
const CAR_SLOW_TURNS = "-100:6.2 -1:6.2 0:3.15 5:4.6";
const CAR_NITRO = { max: "5", consumption: "1", duration: "0.1", minBurst: "0.1" };
const CAR_FRICTION = {
  kartFriction: "0",
  slowdownFactor: "2.6",
  dragExponent: "1.45",
  gameEngineSpeedUncap: "false",
};
const CAR_BRAKE_TIME = "0.35";
const TIGHTEST_SKID = "0.895";
const LATE_PARACHUTE_RELEASE = { lboundFraction: "0.55", uboundFraction: "0.35" };

const CAR = {
  tyres: {
    lowGripTopspeedMult: repeated("1", BUILT_IN_SLOTS.count),
    lowGripEngineforceMult: repeated("0.85", BUILT_IN_SLOTS.count),
    lowGripTurningMult: repeated("0.7", BUILT_IN_SLOTS.count),
  },
  fuel: {
    capacity: "100",
    consumption: "14",
    stopRate: "0.1",
    massReal: "0.4",
    massVirtual: "0.4",
    maxSpeedDecrease: "0",
    turnRadiusIncrease: "0.0009",
    liftAndCoastFactor: "0.5",
  },
  gear: {
    switchRatio: "0.0876 0.2189 0.394 0.62 0.8757 4",
    powerIncrease: "1.8 1.5 1.3 1.2 1.1 1",
  },
  mass: { value: "525" },
  virtualmass: { value: "525" },
  skid: { enabled: "false" },
  startup: { boost: repeated("*0.01", START_BOOSTS), engineForce: repeated("*0.01", START_BOOSTS) },
  slipstream: { length: "*0.9", durationFactor: "*0.6", maxSpeedIncrease: "2", addPower: "150" },
  parachute: LATE_PARACHUTE_RELEASE,
  trackzipperfactor: { value: "0" },
  explosion: { duration: "*0.6", radius: "*0.6" },
};

export const BUILT_IN_CLASSES: Record<string, LayerValues> = {
  light: layerOf({
    fuel: { capacity: "*0.97", massVirtual: "*1.2" },
    engine: { power: "*0.8", maxSpeed: "*0.896", maxSpeedReverseRatio: "*1.15" },
    gear: { switchRatio: KART_GEAR_CHANGES, powerIncrease: "2.95 2.42 1.99 1.56 1.28 1" },
    mass: { value: "*0.6" },
    virtualmass: { value: "*0.6" },
    turn: { radius: `${KART_REVERSE_TURNS} 0:2.5 5:3.6 12:7.5 20:13.6 30:21.8 50:38.2` },
    skid: {
      reduceTurnMin: "0.2",
      reduceTurnMax: TIGHTEST_SKID,
      bonusForce: repeated("*0.8", SKID_LEVELS),
    },
    nitro: { engineForce: "*0.72", consumption: "*1.2", maxSpeedIncrease: "*1.2" },
    slipstream: { length: "*0.9" },
    suspension: { stiffness: "*0.6" },
    parachute: { lboundFraction: "0.35", uboundFraction: "0.2" },
  }),
  medium: layerOf({
    engine: { power: "*0.875", maxSpeed: "*0.948", maxSpeedReverseRatio: "*1.05" },
    gear: { switchRatio: KART_GEAR_CHANGES, powerIncrease: "2.5 2.08 1.76 1.44 1.22 1" },
    mass: { value: "*0.75" },
    virtualmass: { value: "*0.75" },
    turn: {
      radius: `${KART_REVERSE_TURNS} 0:2.875 5:4.176 12:8.775 20:16.184 30:25.942 50:45.458`,
    },
    skid: {
      reduceTurnMin: "0.2475",
      reduceTurnMax: TIGHTEST_SKID,
      bonusForce: repeated("*0.875", SKID_LEVELS),
    },
    nitro: { engineForce: "*0.825", consumption: "*1.375", maxSpeedIncrease: "*1.1" },
    startup: { boost: repeated("*0.875", START_BOOSTS) },
    slipstream: { durationFactor: "*0.8" },
    suspension: { stiffness: "*0.75" },
    parachute: { lboundFraction: "0.45", uboundFraction: "0.275" },
    explosion: { duration: "*0.8", radius: "*0.8" },
  }),
  heavy: layerOf({
    fuel: { capacity: "*1.03", massVirtual: "*0.8" },
    gear: { switchRatio: KART_GEAR_CHANGES, powerIncrease: "2.05 1.74 1.53 1.32 1.16 1" },
    turn: { radius: `${KART_REVERSE_TURNS} 0:3.15 5:4.608 12:9.75 20:18.224 30:29.212 50:51.188` },
    skid: { reduceTurnMin: "0.285", reduceTurnMax: TIGHTEST_SKID },
    nitro: { consumption: "*1.67" },
    parachute: LATE_PARACHUTE_RELEASE,
    startup: { boost: repeated("*0.8", START_BOOSTS) },
    slipstream: { length: "*1.1", durationFactor: "*0.6" },
    explosion: { duration: "*0.6", radius: "*0.6" },
  }),
  hypercar: layerOf({
    ...CAR,
    engine: { maxSpeed: "*1.6", brakeFactor: "15", timeFullBrake: CAR_BRAKE_TIME },
    turn: {
      radius: `${CAR_SLOW_TURNS} 12:11.75 20:27 30:55 38:100 44:150`,
      brakeMultiplier: "1.05",
    },
    nitro: { ...CAR_NITRO, engineForce: "*0.8", maxSpeedIncrease: "3", fadeOutTime: "0.8" },
    friction: {
      ...CAR_FRICTION,
      dragCoefficient: "4",
      wallPenaltyTime: "2",
      wallPenaltySlowdownFraction: "0.8",
      wallPenaltyEngineMultiplier: "0.4",
    },
  }),
  monoposto: layerOf({
    ...CAR,
    engine: { power: "*1.5", maxSpeed: "*1.8", brakeFactor: "30", timeFullBrake: CAR_BRAKE_TIME },
    turn: {
      radius: `${CAR_SLOW_TURNS} 12:10.75 20:22 30:45 38:73 44:110`,
      brakeMultiplier: "1.05",
    },
    nitro: { ...CAR_NITRO, maxSpeedIncrease: "2", fadeOutTime: "0.8" },
    friction: { ...CAR_FRICTION, dragCoefficient: "5" },
  }),
};
