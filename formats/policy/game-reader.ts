// Reads a string as the game does, mistakes and all, so that the checks can say what would happen.
import { isPowerup } from "../powerups.ts";
import { readLeadingFloat, readList } from "../xml/values.ts";
import { KEYWORDS, type PolicyBuild } from "./layouts.ts";
import { NEUTRAL_SECTION, NORMAL_POLICY, type PoolEntry, type Section } from "./policy.ts";
import { NUMBER_NAMES } from "./vocabulary.ts";

export interface GameReading {
  /** `replaced` is by `normal`, `ignored` keeps the previous policy, and `throws` ends the game. */
  outcome: "loaded" | "replaced" | "ignored" | "throws";
  /** After a throw, the sections read so far. The game leaves garbage where these hold NaN. */
  sections: readonly Section[];
}

/** Every character but `0` counts as a 1. */
export function readBitsAsGame(token: string): number {
  return [...token].reduce((bits, digit) => (bits << 1 | (digit === "0" ? 0 : 1)) >>> 0, 0);
}

function readSection(next: () => string | undefined): Section | null {
  const [start, rules, inputs] = [next(), next(), next()];
  const numbers = NUMBER_NAMES.map((name) => [name, readLeadingFloat(next()) ?? NaN]);
  const size = next();
  if (size === undefined || parseInt(size, 10) < 0) return null;
  const pool: PoolEntry[] = [];
  while (pool.length < parseInt(size, 10)) {
    const [name, weight] = [next() ?? "", parseInt(next() ?? "", 10)];
    if (weight !== (weight | 0)) return null;
    pool.push({ type: isPowerup(name) ? name : "nothing", weight });
  }
  return {
    ...NEUTRAL_SECTION,
    ...Object.fromEntries(numbers),
    startLap: parseInt(start!, 10),
    rules: readBitsAsGame(rules!),
    forbiddenInputs: readBitsAsGame(inputs!),
    pool,
  };
}

export function readAsGame(text: string, build: PolicyBuild): GameReading {
  const tokens = readList(KEYWORDS.get(text) ?? text);
  if (tokens.length < build.minTokens) return { outcome: "replaced", ...NORMAL_POLICY };
  const count = parseInt(tokens[0], 10);
  if (!count) return { outcome: "ignored", sections: [] };
  const sections: Section[] = [];
  let at = 1;
  while (sections.length !== count) {
    const section = readSection(() => tokens[at++]);
    if (!section) return { outcome: "throws", sections };
    sections.push(section);
  }
  return { outcome: "loaded", sections };
}
