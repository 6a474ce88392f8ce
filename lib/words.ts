// Small pieces of English for messages and labels.
import { formatDecimal } from "./numbers.ts";

const AND = new Intl.ListFormat("en-GB");
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** "soft, medium and hard" */
export function listInWords(things: readonly string[]): string {
  return AND.format(things);
}

/** "soft, medium or hard" */
export function alternativesInWords(things: readonly string[]): string {
  return OR.format(things);
}

/** "1 lap", "3 laps" */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function percent(share: number): string {
  return `${formatDecimal(100 * share, 1)}%`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A user's text in quotation marks, cut short after `longest` characters. */
export function quoteUpTo(longest: number, text: string): string {
  return `“${text.length > longest ? `${text.slice(0, longest)}…` : text}”`;
}
