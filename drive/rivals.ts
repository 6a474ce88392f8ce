// The laps that a lap can be compared with.
import { formatTime } from "../lib/numbers.ts";
import type { LapTrace } from "../sim/telemetry/lap-recorder.ts";
import type { Seat } from "./seat.ts";
import type { DriveSession } from "./session.ts";

export interface NamedLap {
  name: string;
  trace: LapTrace;
  hasTyres: boolean;
}

export function describeLap({ name, trace }: NamedLap): string {
  return `${name} (${formatTime(trace.record!.time)})`;
}

/** The seat's best lap first, then its other laps, the other karts' and a replay's. */
export function rivalsOf(session: DriveSession, seat: Seat, lap: LapTrace): NamedLap[] {
  const { hasTyres } = session;
  const drivers = [
    ...[seat, ...session.timed.filter((other) => other !== seat)]
      .map(({ kart, recorder }) => ({ driver: kart.name, hasTyres, traces: recorder.traces })),
    ...session.replayedLaps,
  ];
  const best = seat.best.trace;
  const others = drivers.flatMap(({ driver, hasTyres, traces }, at) =>
    traces.filter((trace) => trace.record && trace !== best).map((trace) => (
      { name: at === 0 ? `Lap ${trace.lap}` : `${driver}, lap ${trace.lap}`, trace, hasTyres }
    ))
  );
  return [...best ? [{ name: "Best lap", trace: best, hasTyres }] : [], ...others]
    .filter(({ trace }) => trace !== lap);
}
