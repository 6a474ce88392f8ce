// Reads the tokens of a string in one layout, as their author meant them.
import { readTypedNumber } from "../../lib/numbers.ts";
import { quoteUpTo } from "../../lib/words.ts";
import { guessPowerup, isPowerup, type PowerupOrNothing } from "../powerups.ts";
import { readBitsAsGame } from "./game-reader.ts";
import type { LayoutShape } from "./layouts.ts";
import { NEUTRAL_SECTION, type PoolEntry, type Section } from "./policy.ts";
import { NUMBER_TABLE } from "./vocabulary.ts";

/** A mistake in the writing that the game gets wrong, but whose meaning can be worked out. */
export interface Correction {
  kind: "keyword" | "spacing" | "left-over" | "unknown-powerup" | "misread-number";
  message: string;
}

/** A mistake that leaves no policy to read. */
export interface StringProblem {
  kind: "too-few-tokens" | "bad-weight" | "bad-number" | "no-sections" | "not-a-policy";
  message: string;
}

export interface TokenReading {
  sections: Section[];
  corrections: Correction[];
  refusal?: StringProblem;
}

const MAX_BIT_DIGITS = 32;
const QUOTED_CHARACTERS = 40;
/** As in `2x`, `5s` or `50%`. The game reads the number and stops there. */
const UNIT = /(?<=\d)[^\d.,e]\D*$/i;

export function quote(token: string): string {
  return quoteUpTo(QUOTED_CHARACTERS, token);
}

class TokenReader implements TokenReading {
  readonly sections: Section[] = [];
  readonly corrections: Correction[] = [];
  refusal?: StringProblem;
  #at = 1;

  constructor(private readonly tokens: readonly string[], private readonly shape: LayoutShape) {}

  read(count: number): void {
    if (!/^\+?\d+$/.test(this.tokens[0])) {
      const message = `The number of sections, ${quote(this.tokens[0])}, must be written ${count}.`;
      this.corrections.push({ kind: "misread-number", message });
    }
    while (this.sections.length < count && !this.refusal) this.sections.push(this.#section());
    if (this.refusal || this.#at === this.tokens.length) return;
    const message = `${quote(this.tokens.slice(this.#at).join(" "))} follows the last section.`;
    this.corrections.push({ kind: "left-over", message });
  }

  #section(): Section {
    const section = { ...NEUTRAL_SECTION };
    section.startLap = this.#whole("start lap", "bad-number");
    section.rules = this.#bits("rules");
    if (this.shape.hasInputs) section.forbiddenInputs = this.#bits("forbidden controls");
    for (const name of this.shape.numbers) {
      section[name] = this.#number(NUMBER_TABLE[name].label.toLowerCase(), "bad-number");
    }
    const size = this.#whole("pool size", "bad-number");
    if (size < 0) this.#fail("too-few-tokens", "pool size", "is negative");
    const pool: PoolEntry[] = [];
    while (pool.length < size && !this.refusal) {
      pool.push({ type: this.#powerup(), weight: this.#whole("weight", "bad-weight") });
    }
    return { ...section, pool };
  }

  #next(field: string): string {
    const token = this.tokens[this.#at++];
    if (token !== undefined) return token;
    const message = `The string ends before the ${field} of section ${this.sections.length + 1}.`;
    this.refusal ??= { kind: "too-few-tokens", message };
    return "0";
  }

  #number(field: string, kind: StringProblem["kind"]): number {
    const token = this.#next(field);
    const value = readTypedNumber(token.replace(UNIT, "")) ?? NaN;
    if (!Number.isFinite(Math.fround(value))) {
      this.#fail(kind, field, `${quote(token)} is not a number that the game can hold`);
    } else if (/[,−]/.test(token) || UNIT.test(token)) {
      this.#correction("misread-number", field, `${quote(token)} must be written ${value}`);
    }
    return value || 0;
  }

  #whole(field: string, kind: StringProblem["kind"]): number {
    const value = Math.trunc(this.#number(field, kind)) || 0;
    const token = this.tokens[this.#at - 1] ?? "";
    if (value !== (value | 0)) this.#fail(kind, field, `${quote(token)} is too large`);
    else if (/[.e]/i.test(token.replace(UNIT, ""))) {
      this.#correction(
        "misread-number",
        field,
        `${quote(token)} must be a whole number, such as ${value}`,
      );
    }
    return value;
  }

  #bits(field: string): number {
    const token = this.#next(field);
    if (token.length > MAX_BIT_DIGITS) {
      this.#fail("bad-number", field, `have more than ${MAX_BIT_DIGITS} digits`);
    } else if (/[^01]/.test(token)) {
      this.#correction(
        "misread-number",
        field,
        `${quote(token)} may hold only 0 and 1; others count as 1`,
      );
    }
    return readBitsAsGame(token);
  }

  #powerup(): PowerupOrNothing {
    const name = this.#next("powerup");
    if (name === "nothing" || isPowerup(name)) return name;
    if (!/^\p{L}/u.test(name)) {
      this.#fail("too-few-tokens", "powerup", `has no name: ${quote(name)} stands in its place`);
    }
    const guess = guessPowerup(name);
    const advice = guess ? `is called ${quote(guess)} in the game` : "does not exist";
    this.#correction("unknown-powerup", "powerup", `${quote(name)} ${advice}`);
    return guess ?? "nothing";
  }

  #sentence(field: string, complaint: string): string {
    return `In section ${this.sections.length + 1}, the ${field} ${complaint}.`;
  }

  #correction(kind: Correction["kind"], field: string, complaint: string): void {
    this.corrections.push({ kind, message: this.#sentence(field, complaint) });
  }

  #fail(kind: StringProblem["kind"], field: string, complaint: string): void {
    this.refusal ??= { kind, message: this.#sentence(field, complaint) };
  }
}

/** The first token is `count`, the number of sections. */
export function readTokens(
  tokens: readonly string[],
  count: number,
  shape: LayoutShape,
): TokenReading {
  const reader = new TokenReader(tokens, shape);
  reader.read(count);
  return reader;
}
