import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { describeLap, type NamedLap, rivalsOf } from "../../../drive/rivals.ts";
import type { Seat } from "../../../drive/seat.ts";
import type { DriveSession } from "../../../drive/session.ts";
import { indexAt } from "../../../lib/maths.ts";
import { formatGap } from "../../../lib/numbers.ts";
import {
  type LapSample,
  type LapTrace,
  timeAtDistance,
} from "../../../sim/telemetry/lap-recorder.ts";
import type { Sectors } from "../../../sim/telemetry/sectors.ts";
import { SelectField } from "../../ui/Field.tsx";
import { Table } from "../../ui/Layout.tsx";
import type { PlotAxis, PlotSeries } from "../../ui/plot-options.ts";
import Plot from "../../ui/Plot.tsx";
import { WearMaps } from "./WearMaps.tsx";

const X_AXIS = { label: "Distance", unit: "m", decimals: 0 };
const PLOT_HEIGHT = 140;

function SectorTable({ sectors, laps }: { sectors: Sectors; laps: NamedLap[] }): JSX.Element {
  const times = laps.map(({ trace }) => sectors.timesOf(trace));
  const gapAt = (sector: number): JSX.Element => {
    const [own, rival] = times.map((lap) => lap[sector]);
    return own && rival
      ? <span class="debrief-gap" data-ahead={own < rival}>{formatGap(own - rival)}</span>
      : <>–</>;
  };
  const row = (name: string, cell: (sector: number) => JSX.Element | string): JSX.Element => (
    <tr key={name} class="debrief-row">
      <th scope="row">{name}</th>
      {sectors.ends.map((end, sector) => <td key={end} class="number">{cell(sector)}</td>)}
    </tr>
  );
  return (
    <Table label="Sector times">
      <thead>
        <tr>
          <th>Sector</th>
          {sectors.ends.map((end, sector) => <th key={end} class="number">{sector + 1}</th>)}
        </tr>
      </thead>
      <tbody>
        {laps.map(({ name }, lap) => row(name, (sector) => times[lap][sector]?.toFixed(2) ?? "–"))}
        {laps.length > 1 && row("Gap", gapAt)}
      </tbody>
    </Table>
  );
}

interface LapPlotsProps {
  session: DriveSession;
  seat: Seat;
  trace: LapTrace;
}

/** One lap along the road, beside another. */
export function LapPlots({ session, seat, trace }: LapPlotsProps): JSX.Element {
  const cursor = useSignal<number | null>(null);
  const chosen = useSignal<LapTrace | null>(null);
  const { sectors, hasTyres, race: { course: { driveline } } } = session;
  const rivals = driveline ? rivalsOf(session, seat, trace) : [];
  const rival = rivals.find((other) => other.trace === chosen.value) ?? rivals.at(0);
  const own = { name: `Lap ${trace.lap}`, trace, hasTyres };
  const laps = rival ? [own, rival] : [own];
  // A kart that stands or goes back gets no further, and a plot needs one value for each distance.
  const samples = driveline
    ? trace.samples.filter(({ distance }, at, all) => distance !== all[at + 1]?.distance)
    : trace.samples;

  type Reading = (sample: LapSample) => number;
  const line = (label: string, colour: string, of: Reading): PlotSeries => (
    { label, colour, values: samples.map(of) }
  );
  const rivalLine = (label: string, colour: string, of: Reading): PlotSeries => {
    const theirs = rival!.trace.samples;
    const there: Reading = ({ distance }) => of(theirs[indexAt(theirs, "distance", distance)]);
    return { ...line(label, colour, there), dashed: true };
  };
  const life = (label: string, colour: string, of: Reading): PlotSeries[] => [
    line(label, colour, of),
    ...rival?.hasTyres ? [rivalLine(`${label}, other lap`, colour, of)] : [],
  ];
  const behind: Reading = ({ time, distance }) => time - timeAtDistance(rival!.trace, distance);
  const plot = (yAxis: PlotAxis, series: PlotSeries[]): JSX.Element => (
    <Plot
      label={`${yAxis.label} along lap ${trace.lap}`}
      x={samples.map(({ distance, time }) => driveline ? distance : time)}
      xAxis={driveline ? X_AXIS : { label: "Time", unit: "s" }}
      yAxis={yAxis}
      series={series}
      marks={sectors.ends.slice(0, -1).map((from) => ({ from }))}
      height={PLOT_HEIGHT}
      onCursor={(index) => cursor.value = index}
    />
  );
  return (
    <>
      {rival && (
        <div class="debrief-rival">
          <SelectField
            label={`Compare lap ${trace.lap} with`}
            value={rivals.indexOf(rival)}
            options={rivals.map((other, value) => ({ value, label: describeLap(other) }))}
            onChange={(at) => chosen.value = rivals[at].trace}
          />
        </div>
      )}
      {sectors.ends.length > 1 && <SectorTable sectors={sectors} laps={laps} />}
      <div class="debrief-plots">
        <div class="stack">
          {plot({ label: "Speed", unit: "m/s", decimals: 1 }, [
            line(own.name, "--accent", ({ speed }) => speed),
            ...rival ? [rivalLine(rival.name, "--text-muted", ({ speed }) => speed)] : [],
          ])}
          {rival && plot({ label: "Time gained", unit: "s" }, [
            line(`${own.name} ahead by`, "--accent", (sample) => -behind(sample)),
          ])}
          {hasTyres && plot({ label: "Life", unit: "%", decimals: 1 }, [
            ...life("Traction", "--traction", ({ tractionPercent }) => tractionPercent),
            ...life("Turning", "--turning", ({ turningPercent }) => turningPercent),
          ])}
          {seat.kart.tank.mode !== "off" &&
            plot({ label: "Fuel", unit: "L" }, [line("In the tank", "--fuel", ({ fuel }) => fuel)])}
        </div>
        {driveline && hasTyres && (
          <WearMaps
            driveline={driveline}
            laps={laps.filter((lap) => lap.hasTyres)}
            at={samples[cursor.value ?? -1]?.position}
          />
        )}
      </div>
    </>
  );
}
