import * as fc from "fast-check";
import { BUILT_IN_ODDS } from "../../formats/odds/odds.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { POWERUPS } from "../../formats/powerups.ts";
import { PolicyEngine } from "../../sim/policy/engine.ts";

/** A rolling start, a zipper each lap, double wear from lap 10 and a restart at lap 20. */
export const ENDURANCE = "3 0 10000000100 0 0 1 0 1 1 1 0 1 zipper 1 " +
  "9 100 0 0 1 0 0 2 1 0 1 zipper 1 19 10000000100 0 0 1 0 1 2 1 0 1 zipper 1";

export function policyFile(string) {
  return `<?xml version="1.0"?>\n<item-policy-preset itempolicy="${string}"/>\n`;
}

export function engineFor(string, { laps = 5, mode = "normal", ...options } = {}) {
  const defaults = { odds: BUILT_IN_ODDS, kartCount: 1, random: () => 0 };
  const settings = { laps, mode };
  return new PolicyEngine({ policy: readPolicy(string), settings, ...defaults, ...options });
}

const number = fc.oneof(
  fc.integer({ min: -3, max: 9 }),
  fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value || 0),
);

const section = fc.record({
  startLap: fc.integer({ min: -2, max: 40 }),
  rules: fc.nat(2 ** 32 - 1),
  forbiddenInputs: fc.nat(255),
  lumpFactor: number,
  itemsPerLap: number,
  capFactor: number,
  paceCarGap: number,
  wearMultiplier: number,
  fuelMultiplier: number,
  pitTime: number,
  pool: fc.array(
    fc.record({
      type: fc.constantFrom(...POWERUPS, "nothing"),
      weight: fc.integer({ min: -1, max: 9 }),
    }, { noNullPrototype: true }),
    { maxLength: 3 },
  ),
}, { noNullPrototype: true });

/** Any policy that can be written down, sound or not. */
export const anyPolicy = fc.array(section, { minLength: 1, maxLength: 4 })
  .map((sections) => ({ sections }));
