import { POLICY_BUILDS, type PolicyBuild } from "../../formats/policy/layouts.ts";
import type { SimulatedGeneration } from "../../formats/tuning/generations.ts";

/** Where builds of the game behave differently, beyond what their tuning files say. */
export interface GenerationRules {
  /** The tyres are told how slow the ground is, so grass wears them. */
  slowGroundWears: boolean;
  /** Slightly slow ground weakens the tyres instead of lowering the speed cap. */
  lowGripGround: boolean;
  /** A wear multiplier under 1 also softens the crash penalty. */
  crashFollowsWear: boolean;
  /** A changer that is touched during a stop is taken, and restarts the timer. */
  hitsRestartStop: boolean;
  /** A pump opens with a quarter of a tank selected, from the second stop on. */
  fuelChoiceCarriesOver: boolean;
  swapStopsKart: boolean;
  /** With a `visual-time` of 0, the skid key halves the drive. */
  instantSkidHalvesDrive: boolean;
  /** A `Retro` skid cannot begin within `visual-time` of the last one. */
  retroSkidCoolsDown: boolean;
  policy: PolicyBuild;
}

export const GENERATION_RULES: Record<SimulatedGeneration, GenerationRules> = {
  "current": {
    slowGroundWears: true,
    lowGripGround: true,
    crashFollowsWear: true,
    hitsRestartStop: false,
    fuelChoiceCarriesOver: true,
    swapStopsKart: false,
    instantSkidHalvesDrive: false,
    retroSkidCoolsDown: true,
    policy: POLICY_BUILDS.current,
  },
  "2026-01": {
    slowGroundWears: false,
    lowGripGround: false,
    crashFollowsWear: false,
    hitsRestartStop: true,
    fuelChoiceCarriesOver: false,
    swapStopsKart: true,
    instantSkidHalvesDrive: true,
    retroSkidCoolsDown: false,
    policy: POLICY_BUILDS.january2026,
  },
};
