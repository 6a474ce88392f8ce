// The game's .replay files, versions 3 to 5: `name: value` header lines, then for each kart a
// `size: N` line and N rows of numbers, about ten to the second.
import { LIMITS } from "../lib/limits.ts";
import { readTypedNumber } from "../lib/numbers.ts";
import { InputError } from "../lib/problem.ts";
import type { Vec3 } from "../lib/vec3.ts";
import { decodeName } from "./server/names.ts";

export interface ReplayFrame {
  time: number;
  position: Vec3;
  /** As drawn, so with the skid's visual angle. */
  forward: Vec3;
  up: Vec3;
  speed: number;
  steering: number;
  nitroFlame: boolean;
  zipperFlame: boolean;
  /** 0 none, 1 yellow, 2 red, 3 purple. */
  sparkLevel: number;
  /** Along the whole race, so that a lap ends at each multiple of its length. Not in version 3. */
  distance?: number;
  /** Only in version 5, and not in every such file. Lives are in points. */
  tyres?: { turning: number; traction: number; compound: number };
}

export interface ReplayKart {
  ident: string;
  driver: string;
  frames: ReplayFrame[];
}

export interface Replay {
  version: number;
  track: string;
  reverse: boolean;
  laps: number;
  /** The best finishing time. */
  time: number;
  karts: ReplayKart[];
}

interface Layout {
  widths: number[];
  /** The column of the nitro rate, which the zipper flame, spark rate and red sparks follow. */
  effects: number;
  purpleSparks?: number;
  distance?: number;
}

const LAYOUTS = new Map<number, Layout>([
  [3, { widths: [19], effects: 14 }],
  [4, { widths: [26], effects: 21, distance: 20 }],
  [5, { widths: [27, 31], effects: 21, purpleSparks: 25, distance: 20 }],
]);
const TYRE_COLUMN = 27;
const RENAMED_TRACKS = new Map([
  ["greenvalley", "addon_green-valley"],
  ["mansion", "addon_blackhill-mansion"],
]);
const CODE = { space: 32, minus: 45, point: 46, zero: 48 };
/** Up to here the digits make a whole number that a double holds exactly. */
const MOST_EXACT_DIGITS = 15;

/** The lines that are not blank, one at a time, so that an error can say where it is. */
class Lines {
  #lines: string[];
  #next = 0;

  constructor(text: string, readonly file: string) {
    this.#lines = text.split(/\r\n?|\n/);
  }

  /** Whether the line taken last was the very last, with no line end after it. */
  get isAtEnd(): boolean {
    return this.#next === this.#lines.length;
  }

  peek(): string | undefined {
    while (this.#lines[this.#next]?.trim() === "") this.#next++;
    return this.#lines[this.#next]?.trim();
  }

  take(expected: string): string {
    const line = this.peek();
    if (line === undefined) this.fail(`The replay is cut short: it ends before ${expected}.`);
    this.#next++;
    return line;
  }

  /** Blames the line taken last. */
  fail(message: string): never {
    throw new InputError({ file: this.file, line: Math.max(1, this.#next), message });
  }
}

export function readReplay(text: string, file: string): Replay {
  if (text.length > LIMITS.replayCharacters) {
    throw new InputError({ file, message: "The replay is too large to be one of the game's." });
  }
  const lines = new Lines(text, file);
  const version = takeNumber(lines, "version");
  const layout = LAYOUTS.get(version) ??
    lines.fail(`This is a version ${version} replay. The game reads versions 3 to 5.`);
  const replay = readHeader(lines, version);
  for (const kart of replay.karts) kart.frames = readFrames(lines, layout);
  return replay;
}

function readHeader(lines: Lines, version: number): Replay {
  const replay: Replay = { version, track: "", reverse: false, laps: 0, time: 0, karts: [] };
  while (!/^size:/i.test(lines.peek() ?? "")) {
    const [name, value] = splitField(lines.take("its first “size:” line"));
    if (name === "kart") replay.karts.push(readKartLine(value));
    else if (name === "track") replay.track = RENAMED_TRACKS.get(value) ?? value;
    else if (name === "reverse") replay.reverse = readNumber(lines, value) !== 0;
    else if (name === "laps") replay.laps = readNumber(lines, value);
    else if (name === "min_time") replay.time = readNumber(lines, value);
    if (replay.karts.length > LIMITS.karts) lines.fail(`There are over ${LIMITS.karts} karts.`);
  }
  if (replay.karts.length === 0) lines.fail("The header names no kart.");
  if (replay.track === "") lines.fail("The header names no track.");
  return replay;
}

function readKartLine(value: string): ReplayKart {
  const [ident] = value.split(/\s/, 1);
  const driver = decodeName(value.slice(ident.length).trim());
  return { ident, driver: driver || ident, frames: [] };
}

function readFrames(lines: Lines, layout: Layout): ReplayFrame[] {
  const count = takeNumber(lines, "size");
  if (!Number.isInteger(count) || count < 1) lines.fail("A kart needs at least one row.");
  const frames: ReplayFrame[] = [];
  while (frames.length < count) {
    const line = lines.take(`row ${frames.length + 1} of ${count}`);
    const row = plainNumbers(line) ?? line.split(/\s+/).map((cell) => readNumber(lines, cell));
    if (!layout.widths.includes(row.length)) {
      const cut = lines.isAtEnd ? "The replay is cut short. " : "";
      const needed = layout.widths.join(" or ");
      lines.fail(`${cut}This row has ${row.length} numbers and needs ${needed}.`);
    }
    const frame = frameOf(row, layout);
    if (frame.time < (frames.at(-1)?.time ?? -Infinity)) lines.fail("Time runs backwards here.");
    frames.push(frame);
  }
  return frames;
}

/** A row as the game writes it, read several times faster than by splitting. Null for any other. */
function plainNumbers(line: string): number[] | null {
  const numbers: number[] = [];
  for (let at = 0; at < line.length; at++) {
    if (line.charCodeAt(at) === CODE.space) continue;
    const sign = line.charCodeAt(at) === CODE.minus ? -1 : 1;
    if (sign < 0) at++;
    let whole = 0;
    let digits = 0;
    let scale = 0;
    for (; at < line.length && line.charCodeAt(at) !== CODE.space; at++) {
      const digit = line.charCodeAt(at) - CODE.zero;
      if (digit >= 0 && digit <= 9) {
        whole = 10 * whole + digit;
        digits++;
        scale *= 10;
      } else if (digit === CODE.point - CODE.zero && scale === 0) scale = 1;
      else return null;
    }
    if (digits === 0 || digits > MOST_EXACT_DIGITS) return null;
    numbers.push(sign * whole / (scale || 1));
  }
  return numbers;
}

function frameOf(row: number[], { effects, purpleSparks, distance }: Layout): ReplayFrame {
  const [time, x, y, z, qx, qy, qz, qw, speed, steering] = row;
  const [nitroRate, zipper, sparkRate, redSparks] = row.slice(effects);
  const isPurple = purpleSparks !== undefined && row[purpleSparks] !== 0;
  const frame: ReplayFrame = {
    time,
    position: [x, y, z],
    // The kart's own z and y axes, turned by the quaternion.
    forward: [2 * (qx * qz + qw * qy), 2 * (qy * qz - qw * qx), 1 - 2 * (qx * qx + qy * qy)],
    up: [2 * (qx * qy - qw * qz), 1 - 2 * (qx * qx + qz * qz), 2 * (qy * qz + qw * qx)],
    speed,
    steering,
    nitroFlame: nitroRate > 0,
    zipperFlame: zipper !== 0,
    sparkLevel: sparkRate <= 0 ? 0 : isPurple ? 3 : redSparks !== 0 ? 2 : 1,
  };
  if (distance !== undefined) frame.distance = row[distance];
  if (row.length > TYRE_COLUMN) {
    const [turning, traction, , compound] = row.slice(TYRE_COLUMN);
    frame.tyres = { turning, traction, compound };
  }
  return frame;
}

function splitField(line: string): [name: string, value: string] {
  const [name] = line.split(":", 1);
  return [name.trim().toLowerCase(), line.slice(name.length + 1).trim()];
}

function takeNumber(lines: Lines, expected: string): number {
  const [name, value] = splitField(lines.take(`its “${expected}:” line`));
  if (name !== expected) lines.fail(`A replay has a “${expected}:” line here.`);
  return readNumber(lines, value);
}

function readNumber(lines: Lines, text: string): number {
  return readTypedNumber(text) ?? lines.fail(`“${text.slice(0, 20)}” is not a number.`);
}
