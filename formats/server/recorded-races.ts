// The results that a replay or a player's log implies. Neither states them.
import { LIMITS } from "../../lib/limits.ts";
import { clamp, lerp, sum } from "../../lib/maths.ts";
import { InputError } from "../../lib/problem.ts";
import { distance, dot, subtract } from "../../lib/vec3.ts";
import { readReplay, type ReplayFrame, type ReplayKart } from "../replay.ts";
import { type LoggedKart, readLoggedRaces } from "../run-log.ts";
import {
  classified,
  type DriverResult,
  type RaceRecord,
  type Stint,
  toMilliseconds,
} from "./race-record.ts";

/** With more of its life than this, the game takes a set back and does not count it. */
const UNUSED_SHARE = 0.98;
/** Near the line the distance can be a lap out for a moment. It must hold for this many seconds. */
const SETTLED_AFTER = 2;
/** The game times the finish a few ticks before it counts the lap. In seconds. */
const FLAG_WITHIN = 0.2;
/** In metres. */
const SHORTEST_LAP = 50;
const ROAD_WIDTH = 12;

interface Fitting {
  compound: number;
  /** The laps completed before it. */
  lap: number;
}

function timing(lapTimes: number[]): Pick<DriverResult, "lapTimes" | "bestLap"> {
  const rounded = lapTimes.map(toMilliseconds);
  return { lapTimes: rounded, bestLap: rounded.length > 0 ? Math.min(...rounded) : undefined };
}

function stintsOf(fittings: readonly Fitting[], laps: number): Stint[] {
  return fittings.map(({ compound, lap }, at) => ({
    compound,
    laps: (fittings[at + 1]?.lap ?? laps) - lap,
  }));
}

/** How far a kart has come when it is first back where it crossed the line. Good to a metre or so. */
function lengthByPosition(frames: readonly ReplayFrame[]): number {
  const start = frames.find((frame) => frame.distance! >= 0);
  const back = start &&
    frames.find((frame) =>
      frame.distance! > SHORTEST_LAP && distance(frame.position, start.position) < ROAD_WIDTH
    );
  if (!back) return 0;
  return back.distance! - start.distance! -
    dot(subtract(back.position, start.position), start.forward);
}

/** The header has no lap length. Each way to tell it can fall short, so the longest is taken. */
function lapLengthOf(karts: readonly ReplayKart[], laps: number, bestTime: number): number {
  const most = (of: (frames: ReplayFrame[]) => number): number =>
    Math.max(...karts.map(({ frames }) => of(frames)));
  // On most tracks a kart on the grid is exactly one lap short of the line.
  const onGrid = most((frames) => -frames[0].distance!);
  const byWinner = most((frames) => frames.findLast(({ time }) => time <= bestTime)?.distance ?? 0);
  const [exact, rough] = [Math.max(onGrid, byWinner / laps), most(lengthByPosition)];
  return rough > exact + ROAD_WIDTH ? rough : exact;
}

function crossingsOf(frames: readonly ReplayFrame[], lapLength: number, laps: number): number[] {
  const crossings: number[] = [];
  let later = 0;
  for (let at = 1; at < frames.length && crossings.length < laps; at++) {
    const [before, after] = [frames[at - 1], frames[at]];
    const line = (crossings.length + 1) * lapLength;
    // The recording stops with the last kart on the line.
    const reach = at === frames.length - 1 ? Math.abs(after.speed) / 10 : 0;
    if (after.distance! + reach < line) continue;
    while (later < frames.length - 1 && frames[later].time < after.time + SETTLED_AFTER) later++;
    if (frames[later].distance! + reach < line) continue;
    const share = (line - before.distance!) / (after.distance! - before.distance!);
    crossings.push(lerp(before.time, after.time, clamp(share || 0, 0, 2)));
  }
  return crossings;
}

/** A replay has no record of a stop. It shows as the lives jumping up. */
function fittingsOf(frames: readonly ReplayFrame[], crossings: number[], end: number): Fitting[] {
  const fittings: Fitting[] = [];
  let [before, whenNew] = [frames[0].tyres, frames[0].tyres];
  if (before) fittings.push({ compound: before.compound, lap: 0 });
  for (const { time, tyres } of frames) {
    if (!tyres || !before || !whenNew || time > end) break;
    const { compound, traction, turning } = tyres;
    if (compound !== before.compound || traction > before.traction || turning > before.turning) {
      const isUnused = before.traction > UNUSED_SHARE * whenNew.traction &&
        before.turning > UNUSED_SHARE * whenNew.turning;
      const lap = crossings.filter((crossing) => crossing < time).length;
      if (isUnused && fittings.length > 1 && fittings.at(-1)!.lap === lap) fittings.pop();
      fittings.push({ compound, lap });
      whenNew = tyres;
    }
    before = tyres;
  }
  return fittings;
}

function replayedResult(kart: ReplayKart, crossings: number[], finish?: number): DriverResult {
  const furthest = kart.frames.reduce((best, one) => one.distance! > best.distance! ? one : best);
  const time = Math.max(0, finish ?? furthest.time);
  return {
    name: kart.driver,
    kart: kart.ident,
    time: toMilliseconds(time),
    outcome: finish === undefined ? "left" : "finished",
    stints: stintsOf(fittingsOf(kart.frames, crossings, time), crossings.length),
    ...timing(crossings.map((crossing, lap) => Math.max(0, crossing - (crossings[lap - 1] ?? 0)))),
  };
}

export function readReplayedRace(text: string, file: string): RaceRecord {
  const { karts, track, reverse, laps, time } = readReplay(text, file);
  if (karts[0].frames[0].distance === undefined) {
    throw new InputError({ file, message: "A version 3 replay does not say where laps end." });
  }
  const lapLength = lapLengthOf(karts, laps, time);
  if (!Number.isInteger(laps) || laps < 1 || laps > LIMITS.laps || !(lapLength > 0)) {
    throw new InputError({ file, message: "It is not a replay of a race over laps." });
  }
  const crossings = karts.map(({ frames }) => crossingsOf(frames, lapLength, laps));
  const finishes = crossings.map((times): number | undefined => times[laps - 1]);
  // The header has the winner's time, unless a player left before that: then it has that moment.
  const late = Math.min(...finishes.map((finish) => finish ?? Infinity)) - time;
  const correction = Math.abs(late) < FLAG_WITHIN ? late : 0;
  const results = karts.map((kart, at) =>
    replayedResult(kart, crossings[at], finishes[at] && finishes[at] - correction)
  );
  const [, year, month, day] = /_(20\d\d)(\d\d)(\d\d)_\d+_[\d_]+\.replay$/i.exec(file) ?? [];
  return {
    id: `replay ${track} ${time}`,
    track,
    laps,
    reverse,
    date: year && `${year}-${month}-${day}`,
    sources: ["replay"],
    results: classified(results),
  };
}

function loggedResult({ run, kart }: LoggedKart, laps: number): DriverResult {
  const times = run.laps.map(({ time }) => time);
  const changes = run.laps.flatMap(({ change }, lap) =>
    change ? [{ compound: change.compound ?? 0, lap }] : []
  );
  return {
    name: run.driver,
    kart,
    time: toMilliseconds(sum(times)),
    outcome: times.length >= laps ? "finished" : "left",
    stints: stintsOf([{ compound: run.startCompound, lap: 0 }, ...changes], times.length),
    ...timing(times),
  };
}

function loggedRace(karts: readonly LoggedKart[]): RaceRecord {
  const laps = Math.max(...karts.map(({ run }) => run.laps.length));
  const inOrder = karts.toSorted((a, b) => (a.endLine ?? Infinity) - (b.endLine ?? Infinity) || 0);
  let ahead: DriverResult | undefined;
  const results = inOrder.map((kart): DriverResult => {
    const result = loggedResult(kart, laps);
    if (result.outcome === "finished") return ahead = result;
    // A rewind can swallow a lap, but the order of the finishes comes from the server.
    return ahead && kart.endLine ? { ...result, outcome: "untimed", time: ahead.time } : result;
  });
  const { track } = karts[0].run;
  const id = `log ${track} ${results.map(({ time }) => time).join(" ")}`;
  return { id, track, laps, sources: ["log"], results: classified(results) };
}

/** Those that were raced to the finish. A log that marks no finish at all is taken as complete. */
export function readLoggedResults(text: string, file: string): RaceRecord[] {
  const races = readLoggedRaces(text, file);
  const marksFinishes = races.flat().some(({ state }) => state !== "racing");
  const finished = races.filter((race) =>
    !marksFinishes || race.some(({ state }) => state === "finished")
  );
  if (finished.length > 0) return finished.map(loggedRace);
  const message = "Nobody's last lap is in it. A game that lags loses laps, so try another log.";
  throw new InputError({ file, message });
}
