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

/** One kart in one race. */
export interface LoggedKart {
  run: Run;
  /** Only in logs of 2026. */
  kart?: string;
  /** The finish is logged before the last lap, which a rewind can swallow. */
  state: "racing" | "finishing" | "finished";
  /** The line of its finish. */
  endLine?: number;
}

interface Progress extends LoggedKart {
  /** What follows the S, which in 2026 is the name and the kart. */
  entry: string;
  pendingChange?: LoggedLap["change"];
  lastRecord: string;
  /** When its last lap ended. */
  clock: number;
}

interface LogLine {
  kind: string;
  name: string;
  track: string;
  numbers: number[];
  isRewind: boolean;
  line: number;
}

const NUMBERS_ON_LINE = new Map([["S", 1], ["L", 1], ["C", 2], ["M", 2], ["E", 0]]);
export const RUN_TAG = "[RunRecord]";
const LONGEST_LINE = 1000;
const HIGHEST_USUAL_COMPOUND = 4;
const MOST_KARTS = 255;

function* logLines(text: string, file: string): Generator<LogLine> {
  const tagged = text.includes(RUN_TAG);
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    const refuse = (message: string): InputError => new InputError({ file, line, message });
    const record = tagged ? written.split(RUN_TAG)[1]?.replace(/^:/, "") ?? "" : written;
    if (record.length > LONGEST_LINE) {
      throw refuse(`The line is over ${LONGEST_LINE} characters long.`);
    }
    // In the game's own lines a # is part of a name, unless it follows the last number.
    const comment = tagged ? /(?<=\d)\s+#\s.*/ : /(?:^|\s)#.*/;
    const [letter, ...fields] = record.replace(comment, "").trim().split(/\s+/);
    if (letter === "") continue;
    const kind = letter.toUpperCase();
    const count = NUMBERS_ON_LINE.get(kind);
    if (count === undefined) throw refuse(`A line starts with S, L, C, M or E, not "${letter}".`);
    const numbers = fields.splice(fields.length - count).map((cell) => readTypedNumber(cell) ?? -1);
    const track = fields.pop();
    if (!track || fields.length === 0 || numbers.some((number) => number < 0)) {
      throw refuse(`An ${kind} line needs a driver, a track and ${counted(count, "more number")}.`);
    }
    const isRewind = written.includes("Rewind [");
    yield { kind, name: fields.join(" "), track, numbers, isRewind, line };
  }
}

function onTheGrid({ name: entry, track, numbers: [startCompound] }: LogLine): Progress {
  const [, driver = entry, kart] = /^(.*) (\S+)$/.exec(entry) ?? [];
  const run = { driver, track, startCompound, laps: [], repeats: 0 };
  return { run, kart, entry, state: "racing", lastRecord: "", clock: 0 };
}

/** Two may share a name. A lap is then the one's for whom it would end about now. */
function ownerOf(
  race: readonly Progress[],
  { kind, name, numbers }: LogLine,
): Progress | undefined {
  const named = race.filter(({ run }) => run.driver === name);
  const now = Math.max(...race.map(({ clock }) => clock));
  const doubt = ({ clock, state }: Progress): number => {
    if (state === "finished") return Infinity;
    if (kind === "L") return Math.abs(clock + numbers[0] - now);
    return state === "racing" ? -clock : 1;
  };
  return named.sort((a, b) => doubt(a) - doubt(b) || 0)[0];
}

function advance(kart: Progress, { kind, numbers: [first, second], line }: LogLine): void {
  if (kind === "E") [kart.state, kart.endLine] = ["finishing", kart.endLine ?? line];
  if (kind === "C") {
    // In a log from July 2025 the compound is lost: both numbers are the stop time.
    const lost = first === second && first > HIGHEST_USUAL_COMPOUND;
    kart.pendingChange = { compound: lost ? null : first, stopTime: second };
  }
  if (kind !== "L") return;
  const { pendingChange: change, run } = kart;
  run.laps.push(change ? { time: first, change } : { time: first });
  kart.clock += first;
  kart.pendingChange = undefined;
  if (kart.state === "finishing") kart.state = "finished";
}

/** The races in which a lap was completed. In the game's whole log only the tagged lines count. */
export function readLoggedRaces(text: string, file: string): LoggedKart[][] {
  const races: Progress[][] = [];
  let isOnGrid = false;
  let lastToLap: Progress | undefined;
  for (const logged of logLines(text, file)) {
    const { kind, name, numbers, line } = logged;
    const refuse = (message: string): InputError => new InputError({ file, line, message });
    if (kind === "S") {
      if (!isOnGrid || races.at(-1)!.some(({ entry }) => entry === name)) races.push([]);
      if (races.at(-1)!.push(onTheGrid(logged)) > MOST_KARTS) {
        throw refuse(`A race may have at most ${MOST_KARTS} karts.`);
      }
      isOnGrid = true;
      continue;
    }
    isOnGrid = false;
    const kart = ownerOf(races.at(-1) ?? [], logged);
    if (!kart) throw refuse(`There is no S line for ${name} before this one.`);
    if (kart.state === "finished") continue;
    const record = `${kind} ${numbers.join()}`;
    // Two laps can take the very same time, but then others have crossed the line in between.
    const isRepeat = record === kart.lastRecord && (logged.isRewind || kart === lastToLap);
    if (!isRepeat) advance(kart, logged);
    else if (kind === "L") kart.run.repeats++;
    kart.lastRecord = record;
    if (kind === "L") lastToLap = kart;
    if (kart.run.laps.length > LIMITS.laps) {
      throw refuse(`A run may have at most ${LIMITS.laps} laps.`);
    }
  }
  const driven = races.filter((race) => race.some(({ run }) => run.laps.length > 0));
  if (driven.length === 0) throw new InputError({ file, message: "It holds no completed laps." });
  return driven;
}

/** Every driver's run in every race, the latest race first. A race that was restarted is left out. */
export function readRunLog(text: string, file: string): Run[] {
  const races = readLoggedRaces(text, file);
  const wasRestarted = (race: LoggedKart[], at: number): boolean =>
    race.every(({ state }) => state === "racing") &&
    races[at + 1]?.[0].run.track === race[0].run.track;
  return races.filter((race, at) => !wasRestarted(race, at)).reverse().flat()
    .map(({ run }) => run).filter(({ laps }) => laps.length > 0);
}
