import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Seat } from "../../../drive/seat.ts";
import { indexAt } from "../../../lib/maths.ts";
import type { LapSample, LapTrace } from "../../../sim/telemetry/lap-recorder.ts";
import type { PlotAxis, PlotSeries } from "../../ui/plot-options.ts";
import Plot from "../../ui/Plot.tsx";
import { WearMap } from "./WearMap.tsx";

const X_AXIS = { label: "Distance", unit: "m", decimals: 0 };
const PLOT_HEIGHT = 150;

export function LapPlots(
  { seat: { kart, best, race }, trace }: { seat: Seat; trace: LapTrace },
): JSX.Element {
  const cursor = useSignal<number | null>(null);
  const { driveline } = race.course;
  // A kart that stands or goes back gets no further, and a plot needs one value for each distance.
  const samples = driveline
    ? trace.samples.filter(({ distance }, at, all) => distance !== all[at + 1]?.distance)
    : trace.samples;
  const line = (label: string, colour: string, of: (sample: LapSample) => number): PlotSeries => (
    { label, colour, values: samples.map(of) }
  );
  const plot = (yAxis: PlotAxis, series: PlotSeries[]): JSX.Element => (
    <Plot
      label={`${yAxis.label} along lap ${trace.lap}`}
      x={samples.map(({ distance, time }) => driveline ? distance : time)}
      xAxis={driveline ? X_AXIS : { label: "Time", unit: "s" }}
      yAxis={yAxis}
      series={series}
      height={PLOT_HEIGHT}
      onCursor={(index) => cursor.value = index}
    />
  );
  const record = best.trace === trace ? undefined : best.trace?.samples;
  return (
    <div class="debrief-plots">
      <div class="stack">
        {plot({ label: "Speed", unit: "m/s", decimals: 1 }, [
          line(`Lap ${trace.lap}`, "--accent", ({ speed }) => speed),
          ...record
            ? [{
              ...line(
                "Your best",
                "--text-muted",
                ({ distance }) => record[indexAt(record, "distance", distance)].speed,
              ),
              dashed: true,
            }]
            : [],
        ])}
        {plot({ label: "Life", unit: "%", decimals: 1 }, [
          line("Traction", "--traction", ({ tractionPercent }) => tractionPercent),
          line("Turning", "--turning", ({ turningPercent }) => turningPercent),
        ])}
        {kart.tank.mode !== "off" &&
          plot({ label: "Fuel", unit: "L" }, [line("In the tank", "--fuel", ({ fuel }) => fuel)])}
      </div>
      {driveline && (
        <WearMap driveline={driveline} trace={trace} at={samples[cursor.value ?? -1]?.position} />
      )}
    </div>
  );
}
