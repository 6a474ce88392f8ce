import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { resultsOf } from "../../editor/season/results.ts";
import { studyOf } from "../../editor/study.ts";
import type { RaceRecord } from "../../formats/server/race-record.ts";
import { kartColour } from "../../lib/colour.ts";
import { formatGap, formatTime } from "../../lib/numbers.ts";
import { lapHistories } from "../../season/classification.ts";
import type { Prediction } from "../../sim/strategy/predict.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Progress, TaskStatus } from "../ui/Feedback.tsx";
import { Segmented } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import type { PlotAxis, PlotSeries } from "../ui/plot-options.ts";
import Plot from "../ui/Plot.tsx";
import { StintChips } from "../ui/StintChips.tsx";
import { workspace } from "../workspace.ts";
import { usePreviews } from "./use-previews.ts";

const { compounds } = eventOf(workspace);
const { fitting, planForField, roundOf } = resultsOf(workspace);
const { fittedDriver } = studyOf(workspace);

const MEASURES = {
  places: { label: "Place", whole: true, reversed: true, decimals: 0 },
  gaps: { label: "Gap", unit: "s", reversed: true },
  times: { label: "Lap time", unit: "s" },
} as const satisfies Record<string, PlotAxis>;

type Measure = keyof typeof MEASURES;

function Laps({ race, predicted }: { race: RaceRecord; predicted?: Prediction }): JSX.Element {
  const measure = useSignal<Measure>("places");
  const histories = lapHistories(race);
  if (histories.length === 0) {
    return (
      <Panel title="Lap by lap">
        <p class="muted">
          The database has no lap times. Add this race's replay, or a player's log.
        </p>
      </Panel>
    );
  }
  const laps = Array.from({ length: race.laps }, (_, lap) => lap + 1);
  const series: PlotSeries[] = histories.map((history, at) => ({
    label: history.name,
    colour: kartColour(at),
    shape: race.laps > 1 ? "line" : "points",
    values: laps.map((lap) => history[measure.value][lap - 1] ?? null),
  }));
  if (predicted && measure.value === "times") {
    const values = laps.map((lap) => predicted.laps[lap - 1]?.time ?? null);
    series.push({ label: "Predicted", colour: "--text-muted", dashed: true, values });
  }
  const range = measure.value === "places" ? [0.5, histories.length + 0.5] as const : undefined;
  const choice = (
    <Segmented
      label="Show"
      hideLabel
      value={measure.value}
      options={(Object.keys(MEASURES) as Measure[]).map((value) => ({
        value,
        label: MEASURES[value].label,
      }))}
      onChange={(to) => measure.value = to}
    />
  );
  return (
    <Panel title="Lap by lap" actions={choice}>
      <Plot
        label={`Each driver's ${MEASURES[measure.value].label.toLowerCase()} on each lap`}
        x={laps}
        xAxis={{ label: "Lap", whole: true }}
        yAxis={{ ...MEASURES[measure.value], range }}
        series={series}
      />
    </Panel>
  );
}

function Comparison(
  { race, plans }: { race: RaceRecord; plans: readonly Prediction[] },
): JSX.Element {
  const finishers = race.results.filter(({ outcome }) => outcome === "finished");
  const rows = [
    ...plans.map((plan, rank) => ({ label: rank === 0 ? "Best plan" : "Next plan", ...plan })),
    ...finishers.length > 0 ? [{ label: "First home", ...finishers[0] }] : [],
    ...finishers.length > 2
      ? [{ label: "Middle of the field", ...finishers[finishers.length >> 1] }]
      : [],
  ];
  return (
    <Table label="Predicted and raced">
      <tbody>
        {rows.map(({ label, time, stints }, at) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td class="number">{formatTime(time, 1)}</td>
            <td class="number muted">{at > 0 && formatGap(time - rows[0].time, 1)}</td>
            <td>
              <StintChips
                stints={stints.filter(({ compound }) => compound >= 1)}
                compounds={compounds.value}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** How a race went lap by lap, beside what was predicted for it. */
export function RaceCourse({ race }: { race: RaceRecord }): JSX.Element {
  const [preview] = usePreviews([roundOf(race)]);
  const plans = preview && "plans" in preview ? preview.plans : [];
  const pace = fittedDriver.value ? `${fittedDriver.value.name}'s pace` : "the computer's pace";
  return (
    <div class="season-halves">
      <Laps race={race} predicted={plans[0]} />
      <Panel
        title="Beside the prediction"
        about={`For one kart alone at ${pace}, without items, under the rules and tuning that are open.`}
      >
        {!preview && <Progress label="Working out the plans" />}
        {preview && "error" in preview && <Callout>{preview.error}</Callout>}
        {plans.length > 0 && (
          <>
            <Comparison race={race} plans={plans} />
            <div class="row">
              <Button disabled={!!fitting.progress.value} onClick={() => planForField(race)}>
                Plan for this field
              </Button>
            </div>
          </>
        )}
        <TaskStatus task={fitting} label="Fitting pace and wear" />
      </Panel>
    </div>
  );
}
