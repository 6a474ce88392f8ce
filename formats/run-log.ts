// A .tmerun log: the game's [RunRecord] lines. S starts a run, L ends a lap, C changes tyres,
// M is a split and E the finish. Names may hold spaces, so each line is read from the right.
import { LIMITS } from "../lib/limits.ts";
import { readTypedNumber } from "../lib/numbers.ts";
import { InputError } from "../lib/problem.ts";
import { counted } from "../lib/words.ts";

interface LoggedLap {
  time: number;
  /** Set if tyres were changed during it. The compound is null where the game lost it. */
  change?: { compound: number | null; stopTime: number };
}

export interface Run {
  /** A player's name, or in logs of 2025 a kart's. */
  driver: string;
  track: string;
  startCompound: number;
  laps: LoggedLap[];
  /** Laps left out for being the same as the line before, as after an online rewind. */
  repeats: number;
}

interface Progress extends Run {
  pendingChange?: LoggedLap["change"];
  /** The finish is logged before the last lap. */
  state: "racing" | "finishing" | "finished";
  lastLine: string;
}

const NUMBERS_ON_LINE = new Map([["S", 1], ["L", 1], ["C", 2], ["M", 2], ["E", 0]]);
const TAG = "[RunRecord]";
const LONGEST_LINE = 1000;
const HIGHEST_USUAL_COMPOUND = 4;

function advance(run: Progress, kind: string, [first, second]: number[]): void {
  if (kind === "E") run.state = "finishing";
  if (kind === "C") {
    // In a log from July 2025 the compound is lost: both numbers are the stop time.
    const lost = first === second && first > HIGHEST_USUAL_COMPOUND;
    run.pendingChange = { compound: lost ? null : first, stopTime: second };
  }
  if (kind !== "L") return;
  run.laps.push(run.pendingChange ? { time: first, change: run.pendingChange } : { time: first });
  run.pendingChange = undefined;
  if (run.state === "finishing") run.state = "finished";
}

/** Also takes the game's whole log, in which only the tagged lines count. */
export function readRunLog(text: string, file: string): Run[] {
  const runs = new Map<string, Progress>();
  const tagged = text.includes(TAG);
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const refuse = (message: string): InputError =>
      new InputError({ file, line: index + 1, message });
    const record = tagged ? written.split(TAG)[1]?.replace(/^:/, "") ?? "" : written;
    if (record.length > LONGEST_LINE) {
      throw refuse(`The line is over ${LONGEST_LINE} characters long.`);
    }
    const [letter, ...fields] = record.replace(/(?:^|\s)#.*/, "").trim().split(/\s+/);
    if (letter === "") continue;
    const kind = letter.toUpperCase();
    const count = NUMBERS_ON_LINE.get(kind);
    if (count === undefined) throw refuse(`A line starts with S, L, C, M or E, not "${letter}".`);
    const numbers = fields.splice(fields.length - count).map((field) =>
      readTypedNumber(field) ?? -1
    );
    const track = fields.pop();
    if (!track || fields.length === 0 || numbers.some((number) => number < 0)) {
      throw refuse(
        `An ${kind} line needs a driver, a track and ${counted(count, "more number")}.`,
      );
    }
    const driver = fields.join(" ");
    if (kind === "S") {
      const started: Progress = {
        driver,
        track,
        startCompound: numbers[0],
        laps: [],
        repeats: 0,
        state: "racing",
        lastLine: "",
      };
      // In 2026 the kart follows the name, on this line alone.
      runs.set(fields.slice(0, -1).join(" ") || driver, started);
      continue;
    }
    const run = runs.get(driver);
    if (!run) throw refuse(`There is no S line for ${driver} before this one.`);
    const line = `${kind} ${numbers.join()}`;
    run.driver = driver;
    if (run.state !== "finished" && line !== run.lastLine) advance(run, kind, numbers);
    else if (run.state !== "finished" && kind === "L") run.repeats++;
    run.lastLine = line;
    if (run.laps.length > LIMITS.laps) throw refuse(`A run may have at most ${LIMITS.laps} laps.`);
  }
  const driven = [...runs.values()].filter(({ laps }) => laps.length > 0);
  if (driven.length === 0) throw new InputError({ file, message: "It holds no completed laps." });
  return driven.map(({ pendingChange: _change, state: _state, lastLine: _line, ...run }) => run);
}
