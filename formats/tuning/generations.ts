/** Oldest first. A file works only in builds of its own generation. */
export const GENERATIONS = {
  "2025-05": { label: "May 2025", packedCurves: true, simulatedAs: "current" },
  "2025-07": { label: "July 2025", packedCurves: true, simulatedAs: "current" },
  "2026-01": { label: "January 2026", packedCurves: true, simulatedAs: "2026-01" },
  "current": { label: "Current", packedCurves: false, simulatedAs: "current" },
} as const;

export type Generation = keyof typeof GENERATIONS;
export type SimulatedGeneration = (typeof GENERATIONS)[Generation]["simulatedAs"];

const ORDER = Object.keys(GENERATIONS);

export function isOlder(generation: Generation, than: Generation): boolean {
  return ORDER.indexOf(generation) < ORDER.indexOf(than);
}

/** What the builds of 2025 read in place of today's attributes. */
export const KEYS_OF_2025: ReadonlyMap<string, string> = new Map([
  ["tyres.skid-factor-partial", "tyres.skid-factor"],
  ["tyres.skid-factor-full", "tyres.skid-factor"],
  ["tyres.min-life-traction-gui", "tyres.min-life-traction"],
  ["tyres.min-life-turning-gui", "tyres.min-life-turning"],
  ["virtualmass.value", "mass.value"],
  ["nitrohack.duration", "nitro-hack.duration"],
  ["nitrohack.factor", "nitro-hack.factor"],
]);

export const COMPOUND_KEYS_OF_MAY_2025 = ["tyres.hardness-multiplier", "tyres.ideal-temp"];

/** The temperature model of May 2025. At its shipped values it changes nothing. */
export const KEYS_OF_MAY_2025: readonly string[] = [
  ...COMPOUND_KEYS_OF_MAY_2025,
  "tyres.temp-performance-curve",
  "tyres.heat-transfer-curve",
  "tyres.hardness-penalty-curve",
  "tyres.heat-cycle-hardness-curve",
];
