/** Where builds of the game differ in how they treat a policy. */
export interface PolicyBuild {
  /** A string with fewer tokens is silently replaced by `normal`. */
  minTokens: number;
  /** Bits are written at exactly this width, or unpadded when it is null. */
  bitDigits: number | null;
  nitroRefill: boolean;
  /** Karts waiting for their release are ghosts on full throttle, and keep their grid order. */
  paceCarTakesControl: boolean;
  /** A kart under the pace car's limiter can take a changer, whose limiter then replaces it. */
  stopsUnderPaceCar: boolean;
}

export const POLICY_BUILDS = {
  current: {
    minTokens: 12,
    bitDigits: null,
    nitroRefill: true,
    paceCarTakesControl: true,
    stopsUnderPaceCar: false,
  },
  january2026: {
    minTokens: 11,
    bitDigits: 17,
    nitroRefill: false,
    paceCarTakesControl: false,
    stopsUnderPaceCar: true,
  },
} as const satisfies Record<string, PolicyBuild>;
