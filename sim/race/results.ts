import type { Kart } from "../kart/kart.ts";
import type { LapRecord, Stint, StopRecord } from "../kart/logbook.ts";

/** One kart's race as plain data. */
export interface KartResult {
  /** Its place among the entrants, from 0. */
  index: number;
  name: string;
  kartClass: string;
  position: number;
  /** In seconds from "Go", or null if it has not finished. */
  time: number | null;
  bestLap: number | null;
  laps: LapRecord[];
  stops: StopRecord[];
  stints: Stint[];
}

export function resultOf({ index, name, model, position, finishTime, log }: Kart): KartResult {
  return {
    index,
    name,
    kartClass: model.kartClass,
    position,
    time: finishTime,
    bestLap: log.best?.time ?? null,
    laps: log.laps,
    stops: log.stops,
    stints: log.stints,
  };
}

/** Finished karts keep their places. The order barely changes in a tick, so this is one pass. */
export function updatePositions(order: Kart[]): void {
  for (let at = 1; at < order.length; at++) {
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
