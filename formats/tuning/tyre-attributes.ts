import {
  CURRENT,
  FLAG,
  FRACTION,
  JANUARY,
  NOT_NEGATIVE,
  number,
  perCompound,
  POSITIVE,
  responseCurves,
  words,
} from "./attribute-spec.ts";
import { BUILT_IN_SLOTS } from "./compounds.ts";

const FLAT_TENTH = "1, 0:0.1 100:0.1;";
const FLAT_CHEAT = "CHEAT, 0:1 100:1;";
const TRANSFERS = "0.4 0.4 0.2 0.1 0.1 0 0 0 0 0";
const TURNING_FLOORS = "150 150 300 640 640 100 100 100 100 100";

function curveList(soft: string, medium: string, hard: string): string {
  return [FLAT_TENTH, `SOFT, ${soft};`, `MEDIUM, ${medium};`, `HARD, ${hard};`, FLAT_CHEAT]
    .join("\n");
}

/** Attributes of `<tyres>`. Each name is the game's own, in camel case. */
// deno-fmt-ignore
export const TYRE_ATTRIBUTES = {
  compoundNumber: number(BUILT_IN_SLOTS.count, "Compound slots", "", "How many compounds the file holds. The game's menus and tracks rely on exactly ten.", { min: 1 }),
  namesLong: words(BUILT_IN_SLOTS.names, "Compound names", "", "Shown in menus and above tyre changers.", JANUARY),
  namesShort: words(BUILT_IN_SLOTS.shortNames, "Short compound names", "", "Shown beside each driver in the race.", JANUARY),
  changeKartMap: words("kiki tux pidgin kartillac-v-series-r", "Kart swaps", "", "The karts that changers 124, 125 and so on hand out.", JANUARY),
  pitSpeedFraction: number(0.1, "Pit speed limit", "× Tux's top speed", "Every kart is held to this speed during a stop.", CURRENT, NOT_NEGATIVE),
  pitTimeMultiplier: number(1, "Tyre stop length", "×", "Scales every tyre and kart-swap stop. Fuel stops keep their length.", CURRENT, POSITIVE),

  maxLifeTraction: perCompound("1360 1360 2720 3672 5280 1000 1000 1000 1000 1000", "Traction life", "points", "Life of a new set. Speeding up, braking and distance use it, and it sets engine force and top speed.", POSITIVE),
  maxLifeTurning: perCompound("750 750 1500 3200 3200 1000 1000 1000 1000 1000", "Turning life", "points", "Life of a new set. Cornering and skids use it, and it sets how tightly the kart turns.", POSITIVE),
  minLifeTraction: perCompound("650 950 2040 2940 2400 100 100 100 100 0", "Computer karts pit at", "points", "Computer karts change tyres once traction life is this low.", NOT_NEGATIVE),
  minLifeTurning: perCompound(TURNING_FLOORS, "Lowest turning life", "points", "The game requires it, but today's game does nothing with it."),
  minLifeTractionGui: perCompound("650 650 1300 2000 2400 100 100 100 100 100", "Traction bar empty at", "points", "The race's traction bar is empty at this life. The tyre can wear further.", JANUARY, NOT_NEGATIVE),
  minLifeTurningGui: perCompound(TURNING_FLOORS, "Turning bar empty at", "points", "The race's turning bar is empty at this life. The tyre can wear further.", JANUARY, NOT_NEGATIVE),
  defaultColor: perCompound(BUILT_IN_SLOTS.hues, "Colour", "hue 0–100", "The compound's colour. At −1 players cannot choose the compound.", { min: -1, max: 100 }),

  rollingResistance: perCompound(0.02, "Wear by distance", "points/m", "Traction life lost for each metre driven. It does not slow the kart.", JANUARY, NOT_NEGATIVE),
  brakeThreshold: perCompound(0.2, "Gentle braking up to", "0–1", "Harder braking multiplies traction wear: at 0.2, a full brake wears five times as fast.", POSITIVE),
  offroadFactor: perCompound(1.3, "Off-road wear", "×", "Multiplies traction wear on ground that slows the kart.", NOT_NEGATIVE),
  skidFactorPartial: perCompound(3, "Wear in a short skid", "×", "Multiplies turning wear until a skid reaches its second bonus.", JANUARY, NOT_NEGATIVE),
  skidFactorFull: perCompound(3, "Wear in a long skid", "×", "Multiplies turning wear from a skid's second bonus on.", JANUARY, NOT_NEGATIVE),
  crashPenalty: perCompound("0.5 0.7 0.5 0.2 0.5 0.5 0.5 0.5 0.5 0.5", "Cost of a crash", "% of new", "Taken from both lives on touching a wall, at most every two seconds.", NOT_NEGATIVE),
  referenceSpeedMult: perCompound(0, "High speed starts at", "× top speed", "Above this speed the high-speed wear applies.", JANUARY, NOT_NEGATIVE),
  usageMultiplierTurning: perCompound(0, "High-speed wear", "per m/s", "Extra traction wear for each m/s of high speed. Its name in the file says turning.", JANUARY, NOT_NEGATIVE),
  usageMultiplierTraction: perCompound(0, "Unused speed wear", "per m/s", "The game requires it, but does nothing with it.", JANUARY),
  regularTransferTraction: perCompound(TRANSFERS, "Traction wear shared", "share", "How much of the traction wear turning life also suffers, while traction has more points left.", NOT_NEGATIVE),
  limitingTransferTraction: perCompound(TRANSFERS, "Traction wear shared, when lower", "share", "The same, while traction has fewer points left than turning.", NOT_NEGATIVE),
  regularTransferTurning: perCompound(TRANSFERS, "Turning wear shared", "share", "How much of the turning wear traction life also suffers, while turning has more points left.", NOT_NEGATIVE),
  limitingTransferTurning: perCompound(TRANSFERS, "Turning wear shared, when lower", "share", "The same, while turning has no more points left than traction.", NOT_NEGATIVE),

  initialBonusAddTopspeed: perCompound(0, "Top speed added", "m/s", "Added before the curve applies, however worn the tyre is."),
  initialBonusMultTopspeed: perCompound(1, "Top speed multiplier", "×", "Multiplies top speed before the curve applies."),
  topspeedConstant: perCompound(1, "Top speed curve scale", "×", "Multiplies every value of the top speed curve."),
  doSubstractiveTopspeed: perCompound(0, "Top speed curve subtracts", "", "The curve gives m/s to take away, not a factor.", FLAG),
  initialBonusAddTraction: perCompound(0, "Engine force added", "N", "Added before the curve applies, however worn the tyre is."),
  initialBonusMultTraction: perCompound(1, "Engine force multiplier", "×", "Multiplies engine force before the curve applies."),
  tractionConstant: perCompound(1, "Traction curve scale", "×", "Multiplies every value of the traction curve."),
  doSubstractiveTraction: perCompound(0, "Traction curve subtracts", "", "The curve gives newtons to take away, not a factor.", FLAG),
  initialBonusAddTurning: perCompound(0, "Steering added", "rad", "Anything but 0 pulls the kart to one side."),
  initialBonusMultTurning: perCompound(1, "Steering multiplier", "×", "Multiplies steering before the curve applies. More turns tighter."),
  turningConstant: perCompound(1, "Turning curve scale", "×", "Multiplies every value of the turning curve."),
  doSubstractiveTurning: perCompound(0, "Turning curve subtracts", "", "The curve gives an angle to take away, which pulls the kart to one side.", FLAG),
  doGripBasedTurning: perCompound(0, "Grip-based turning", "", "The game requires it, but does nothing with it.", FLAG),

  lowGripTopspeedMult: perCompound(1, "Top speed on low grip", "×", "Multiplies the curve on ground that is only a little slower than road.", CURRENT, NOT_NEGATIVE),
  lowGripEngineforceMult: perCompound(1, "Engine force on low grip", "×", "Multiplies the curve on ground that is only a little slower than road.", CURRENT, NOT_NEGATIVE),
  lowGripTurningMult: perCompound(1, "Steering on low grip", "×", "Multiplies the curve on ground that is only a little slower than road.", CURRENT, NOT_NEGATIVE),

  responseCurveTopspeed: responseCurves(curveList(
    "0:0.4 50:0.45 60:0.75 80:0.87 90:1.05 100:1.2",
    "0:0.5 50:0.5 60:0.7 80:0.85 90:0.9 100:1",
    "0:0.4 50:0.6 60:0.67 80:0.84 90:0.865 100:0.9",
  ), "Top speed", "×", "Top speed against the traction life left."),
  responseCurveTraction: responseCurves(curveList(
    "0:0.2 30:0.3 40:0.4 50:0.5 60:0.65 70:0.85 80:0.9 90:0.95 95:1.5 100:1.2",
    "0:0.2 30:0.3 40:0.4 50:0.5 60:0.6 70:0.8 80:0.85 90:0.95 95:1 100:1",
    "0:0.2 30:0.35 40:0.4 50:0.53 60:0.67 70:0.75 80:0.8 90:0.8 95:0.9 100:0.85",
  ), "Traction", "×", "Engine force against the traction life left."),
  responseCurveTurning: responseCurves(curveList(
    "0:0.3 30:0.35 40:0.5 50:0.6 60:0.85 70:0.9 85:0.92 90:0.98 95:1.1 100:1.2",
    "0:0.3 30:0.35 40:0.4 50:0.5 60:0.55 70:0.65 85:0.85 90:0.95 95:1 100:1",
    "0:0.3 30:0.35 40:0.4 50:0.45 60:0.5 70:0.6 85:0.78 90:0.83 95:0.93 100:0.95",
  ), "Turning", "×", "How tightly the kart steers against the turning life left."),
};

// deno-fmt-ignore
export const FUEL_ATTRIBUTES = {
  capacity: number(100, "Tank", "L", "Every kart starts with a full tank.", JANUARY, { above: 0.1 }),
  consumption: number(14, "Consumption", "L/km", "Burnt by distance while on the throttle, whatever the speed.", JANUARY, NOT_NEGATIVE),
  liftAndCoastFactor: number(0.88, "Consumption when coasting", "×", "Multiplies the burn at a fifth of the throttle or less.", CURRENT, NOT_NEGATIVE),
  stopRate: number(0.1, "Pumping time", "s/L", "How long the pump takes for each litre chosen.", JANUARY, NOT_NEGATIVE),
  massReal: number(1, "Fuel mass", "kg/L", "Makes the kart slower to speed up and to brake.", JANUARY, NOT_NEGATIVE),
  massVirtual: number(0.5, "Fuel mass for wear", "kg/L", "Makes the tyres wear faster.", JANUARY, NOT_NEGATIVE),
  maxSpeedDecrease: number(0.02, "Top speed lost", "m/s per L", "Taken off top speed for each litre on board.", JANUARY, NOT_NEGATIVE),
  turnRadiusIncrease: number(0.005, "Steering lost", "per L", "Each litre on board widens the tightest turn by this share.", CURRENT, FRACTION),
};
