// None of this is in the mod. A part is one more layer over the kart's characteristics.
import { layerOf } from "../formats/tuning/kart-stats.ts";
import type { LayerValues } from "../formats/tuning/tuning.ts";

export const BODY_SLOTS = ["front", "sides", "back"] as const;

/** One part of each of these is in use at a time. */
export const CYCLED_SLOTS = [...BODY_SLOTS, "ability"] as const;
export type CycledSlot = typeof CYCLED_SLOTS[number];

interface Part {
  label: string;
  slot: CycledSlot | "stat";
  does: string;
  colour: string;
  /** Factors on the kart's figures. An ability's apply only while it is in use. */
  factors: Partial<Record<"speed" | "force" | "brakes" | "turning" | "mass", number>>;
}

function part(
  slot: Part["slot"],
  label: string,
  does: string,
  colour: string,
  factors: Part["factors"] = {},
): Part {
  return { slot, label, does, colour, factors };
}

export const PARTS = {
  topSpeed: part("stat", "Top speed", "4% faster", "#35c4ff", { speed: 1.04 }),
  acceleration: part("stat", "Acceleration", "10% more force", "#ff9d1c", { force: 1.1 }),
  braking: part("stat", "Braking", "15% stronger brakes", "#ff5a52", { brakes: 1.15 }),
  turning: part("stat", "Turning", "6% tighter turns", "#7ddc3d", { turning: 1.06 }),
  noseCone: part("front", "Nose cone", "15% faster", "#35c4ff", { speed: 1.15 }),
  ram: part("front", "Ram", "twice the weight to shove with", "#aab2bd", { mass: 2 }),
  wings: part(
    "sides",
    "Wings",
    "take off near top speed, and lift off the throttle to land",
    "#f4f6f8",
  ),
  skirts: part("sides", "Skirts", "30% tighter turns", "#7ddc3d", { turning: 1.3 }),
  turbine: part("back", "Turbine", "50% more force", "#ff9d1c", { force: 1.5 }),
  airBrake: part("back", "Air brake", "twice the brakes", "#ff5a52", { brakes: 2 }),
  afterburner: part("ability", "Afterburner", "40% faster", "#ff7a14", { speed: 1.4 }),
  jets: part("ability", "Jump jets", "straight up", "#4fd8ff"),
  magnet: part("ability", "Magnet", "collects parts from afar", "#c653ff"),
} as const;

export type PartName = keyof typeof PARTS;
export const PART_NAMES = Object.keys(PARTS) as PartName[];

export function partsFor(slot: Part["slot"]): PartName[] {
  return PART_NAMES.filter((name) => PARTS[name].slot === slot);
}

/** Drag grows by about this power of speed, and a faster kart needs the force to beat it. */
const DRAG_EXPONENT = 1.5;

export function layerOfPart(name: PartName, compoundCount: number): LayerValues {
  const { speed = 1, force = 1, brakes = 1, turning = 1, mass = 1 } = PARTS[name].factors;
  return layerOf({
    mass: { value: `*${mass}` },
    engine: {
      maxSpeed: `*${speed}`,
      power: `*${force * mass * speed ** DRAG_EXPONENT}`,
      brakeFactor: `*${brakes * mass}`,
    },
    // A layer cannot scale the turn curve, but it can scale every compound's steering.
    tyres: { initialBonusMultTurning: Array(compoundCount).fill(`*${turning}`).join(" ") },
  });
}
