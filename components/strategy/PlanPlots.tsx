import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { compoundColour } from "../../formats/tuning/compounds.ts";
import type { PredictedLap, Prediction } from "../../sim/strategy/predict.ts";
import { Panel } from "../ui/Layout.tsx";
import type { PlotAxis, PlotMark, PlotSeries } from "../ui/plot-options.ts";
import Plot from "../ui/Plot.tsx";
import { compoundOf, describeStints } from "./StintBar.tsx";

export const LAP_AXIS: PlotAxis = { label: "Lap", whole: true, decimals: 0 };
const HEIGHT = 170;

interface PlanPlotsProps {
  selected: Prediction;
  own: Prediction | null;
  burnsFuel: boolean;
}

function stintMarks({ stints }: Prediction): PlotMark[] {
  let lapsDone = 0;
  return stints.map(({ compound, laps }) => ({
    from: lapsDone + 0.5,
    to: (lapsDone += laps) + 0.5,
    colour: compoundColour(compoundOf(compound)),
  }));
}

export function PlanPlots({ selected, own, burnsFuel }: PlanPlotsProps): JSX.Element {
  const plots = useMemo(() => {
    const series = (label: string, key: keyof PredictedLap, colour: string): PlotSeries[] => [
      { label, colour, values: selected.laps.map((lap) => lap[key]) },
      ...own?.laps.length === selected.laps.length
        ? [{
          label: `${label}, my plan`,
          colour,
          dashed: true,
          values: own.laps.map((lap) => lap[key]),
        }]
        : [],
    ];
    const common = {
      x: selected.laps.map((_, lap) => lap + 1),
      xAxis: LAP_AXIS,
      marks: stintMarks(selected),
      height: HEIGHT,
    };
    const lives = [
      ...series("Traction", "traction", "--traction"),
      ...series("Turning", "turning", "--turning"),
    ];
    return [
      {
        ...common,
        label: "Lap times",
        yAxis: { label: "Time", unit: "s", decimals: 1 },
        series: series("Lap time", "time", "--accent"),
      },
      {
        ...common,
        label: "Tyre life",
        yAxis: { label: "Life", unit: "%", range: [null, 100], decimals: 0 },
        series: lives,
      },
      {
        ...common,
        label: "Fuel",
        yAxis: { label: "Fuel", unit: "L", range: [0, null], decimals: 0 },
        series: series("In the tank", "fuel", "--fuel"),
      },
    ] as const;
  }, [selected, own]);
  return (
    <Panel title="Lap by lap" about={`${describeStints(selected.stints)}, at the end of each lap.`}>
      {plots.slice(0, burnsFuel ? 3 : 2).map((plot) => <Plot key={plot.label} {...plot} />)}
    </Panel>
  );
}
