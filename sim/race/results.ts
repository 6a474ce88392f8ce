import { raceClock } from "../../lib/numbers.ts";
import { capitalize } from "../../lib/words.ts";
import type { Kart } from "../kart/kart.ts";
import type { LapRecord, Stint, StopRecord } from "../kart/logbook.ts";
import type { Fate } from "./eliminations.ts";

/** One kart's race as plain data. */
export interface KartResult {
  /** Its place among the entrants, from 0. */
  index: number;
  name: string;
  kartClass: string;
  position: number;
  /** In seconds from "Go", or null if it has not finished. */
  time: number | null;
  /** In follow-the-leader, how its race ended at that time. */
  fate: Fate | null;
  bestLap: number | null;
  laps: LapRecord[];
  stops: StopRecord[];
  stints: Stint[];
}

export function resultOf(kart: Kart, fate: Fate | null): KartResult {
  const { index, name, model, position, finishTime, log } = kart;
  return {
    index,
    name,
    kartClass: model.kartClass,
    position,
    time: finishTime,
    fate,
    bestLap: log.best?.time ?? null,
    laps: log.laps,
    stops: log.stops,
    stints: log.stints,
  };
}

/** Such as "Out at 0:50, last". Null where the time says it all. */
export function fateText({ fate, time }: KartResult): string | null {
  if (fate === "leader" || fate === "winner") return capitalize(fate);
  const reason = fate === "ahead" ? "ahead of the leader" : "last";
  return fate && `Out at ${raceClock(time!)}, ${reason}`;
}

/**
 * Sorts the first `count` karts, of which finished ones keep their places. The order barely changes
 * in a tick, so this is one pass.
 */
export function updatePositions(order: Kart[], count: number): void {
  for (let at = 1; at < count; at++) {
    const kart = order[at];
    let to = at;
    for (; to > 0 && isAhead(kart, order[to - 1]); to--) {
      order[to] = order[to - 1];
      order[to].position = to + 1;
    }
    order[to] = kart;
    kart.position = to + 1;
  }
}

function isAhead(kart: Kart, other: Kart): boolean {
  if (other.finished) return false;
  const laps = kart.body.laps.completed - other.body.laps.completed;
  return laps === 0 ? kart.body.raceDistance > other.body.raceDistance : laps > 0;
}
