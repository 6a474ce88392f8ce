import { stripVTControlCharacters } from "node:util";
import { type Command, InvalidArgumentError } from "commander";
import { readTypedNumber } from "../lib/numbers.ts";

export const EXIT = { fine: 0, errorsFound: 1, couldNotRun: 2 } as const;

/** Names come from users' files, and must not be able to drive the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Prints `json` under `--json`, and otherwise the lines meant for people. */
export function report(command: Command, json: object, forPeople: () => readonly string[]): void {
  const wantsJson = command.optsWithGlobals().json;
  console.log(wantsJson ? JSON.stringify(json) : printable(forPeople().join("\n")));
}

/** Rows as aligned lines. A column of numbers is set to the right. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const columns = header.map((title, at) => ({
    width: rows.reduce((widest, row) => Math.max(widest, row[at].length), title.length),
    numeric: rows.every((row) => /^(?:[-+]?\d|-?$)/.test(row[at])),
  }));
  return [header, ...rows].map((row) =>
    columns.map(({ width, numeric }, at) => row[at][numeric ? "padStart" : "padEnd"](width))
      .join("  ").trimEnd()
  );
}

/** A parser for an option that takes a whole number. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = readTypedNumber(text);
    if (value !== undefined && Number.isInteger(value) && value >= least && value <= most) {
      return value;
    }
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
