import { compoundWithId } from "../formats/tuning/compounds.ts";
import { type CsvCell, writeCsv } from "../lib/csv.ts";
import { sumOf } from "../lib/maths.ts";
import type { Kart } from "../sim/kart/kart.ts";
import type { LapRecord } from "../sim/kart/logbook.ts";
import type { LapSample, LapTrace } from "../sim/telemetry/lap-recorder.ts";
import type { Seat } from "./seat.ts";
import type { DriveSession } from "./session.ts";

type Columns<Row> = Record<string, (row: Row) => CsvCell>;

function csvOf<Row>(columns: Columns<Row>, rows: readonly Row[]): string {
  const rounded = (cell: CsvCell): CsvCell => typeof cell === "number" ? +cell.toFixed(3) : cell;
  const cellsOf = (row: Row): CsvCell[] => Object.values(columns).map((of) => rounded(of(row)));
  return writeCsv([Object.keys(columns), ...rows.map(cellsOf)]);
}

/** The start of a file's name, which tells two players, or the karts of a watched race, apart. */
export function exportName({ race, seats, setup }: DriveSession, seat: Seat): string {
  const { ident } = race.course.track;
  if (setup.watch) return `${ident}-kart-${seat.kart.index + 1}`;
  return seats.length > 1 ? `${ident}-player-${seats.indexOf(seat) + 1}` : ident;
}

/** One row for each lap. Lives and fuel are those at its end. */
export function lapsCsv({ log, stats }: Kart): string {
  return csvOf<LapRecord>({
    lap: (lap) => lap.lap,
    time_s: (lap) => lap.time,
    whole_lap: (lap) => lap.partial ? "no" : "yes",
    compound: (lap) => compoundWithId(stats.compounds, lap.compound).name,
    traction_percent: (lap) => lap.tractionPercent,
    turning_percent: (lap) => lap.turningPercent,
    fuel_l: (lap) => lap.fuel,
    fuel_used_l: (lap) => lap.fuelUsed,
    stop_s: stopSeconds,
    top_speed_m_s: (lap) => lap.topSpeed,
    skid_s: (lap) => lap.skidTime,
    off_road_s: (lap) => lap.offroadTime,
    wall_hits: (lap) => lap.wallHits,
    rescues: (lap) => lap.rescues,
  }, log.laps);
}

export function stopSeconds({ stops }: LapRecord): number {
  return sumOf(stops, ({ seconds }) => seconds);
}

/** Ten rows a second. */
export function samplesCsv(traces: readonly LapTrace[]): string {
  return csvOf<LapSample & { lap: number }>({
    lap: (sample) => sample.lap,
    time_s: (sample) => sample.time,
    distance_m: (sample) => sample.distance,
    x: (sample) => sample.position[0],
    y: (sample) => sample.position[1],
    z: (sample) => sample.position[2],
    speed_m_s: (sample) => sample.speed,
    steering: (sample) => sample.steering,
    traction_percent: (sample) => sample.tractionPercent,
    turning_percent: (sample) => sample.turningPercent,
    fuel_l: (sample) => sample.fuel,
  }, traces.flatMap(({ lap, samples }) => samples.map((sample) => ({ ...sample, lap }))));
}
