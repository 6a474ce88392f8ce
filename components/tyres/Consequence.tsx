import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { strategyOf } from "../../editor/strategy.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { compoundColour, compoundLabel } from "../../formats/tuning/compounds.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { type CompoundOutlook, type Outlook, totalText } from "../../sim/strategy/outlook.ts";
import { LapsField } from "../rules/LapsField.tsx";
import { SoundInputs } from "../shell/SoundInputs.tsx";
import { LAP_AXIS } from "../strategy/PlanPlots.tsx";
import { FittedNotice, FuelField } from "../strategy/race-fields.tsx";
import { StintBar } from "../strategy/StintBar.tsx";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Callout, Progress } from "../ui/Feedback.tsx";
import { Panel } from "../ui/Layout.tsx";
import type { PlotSeries } from "../ui/plot-options.ts";
import Plot from "../ui/Plot.tsx";
import { trackName, workspace } from "../workspace.ts";

const { outlook, planning } = strategyOf(workspace);
const { compounds } = eventOf(workspace);
const { trackStatus } = trackOf(workspace);

/** Laps slower than this many times the best run off the top of the plot. */
const SLOWEST_SHOWN = 1.6;

function knownCompounds(answer: Outlook): CompoundOutlook[] {
  return answer.compounds.filter(({ compound }) => compound <= compounds.value.length);
}

function seriesOf(
  answer: Outlook,
  figure: "time" | "traction" | "turning",
  suffix = "",
): PlotSeries[] {
  return knownCompounds(answer).map(({ compound, laps }) => ({
    label: compoundLabel(compounds.value[compound - 1]) + suffix,
    colour: compoundColour(compounds.value[compound - 1]),
    dashed: figure === "turning",
    values: laps.map((lap) => Number.isFinite(lap[figure]) ? lap[figure] : null),
  }));
}

function Plots({ answer }: { answer: Outlook }): JSX.Element {
  const laps = Array.from({ length: answer.laps }, (_, at) => at + 1);
  const times = seriesOf(answer, "time");
  const all = times.flatMap(({ values }) => values).filter((time) => time !== null);
  const ceiling = Math.ceil(all.reduce((a, b) => Math.min(a, b), Infinity) * SLOWEST_SHOWN);
  const range = [null, all.some((time) => time > ceiling) ? ceiling : null] as const;
  return (
    <>
      <Plot
        label="Lap time of each compound, on one set"
        x={laps}
        xAxis={LAP_AXIS}
        yAxis={{ label: "Lap time", unit: "s", range }}
        series={times}
        height={160}
      />
      <Plot
        label="Traction and turning life of each compound"
        x={laps}
        xAxis={LAP_AXIS}
        yAxis={{ label: "Life left", unit: "%", range: [null, 100], decimals: 0 }}
        series={[...seriesOf(answer, "traction"), ...seriesOf(answer, "turning", " turning")]}
        height={140}
      />
    </>
  );
}

function Winner({ answer }: { answer: Outlook }): JSX.Element {
  const [best] = answer.plans;
  if (!best) {
    return <Callout tone="warning">No plan is possible: no compound can start the race.</Callout>;
  }
  const gapText = (gap: number | null): string => {
    if (gap === null) return "unusable";
    return gap === 0 ? "wins" : gap <= answer.error ? "level" : `+${formatDecimal(gap, 0)} s`;
  };
  return (
    <div class="stack tyre-winner">
      <div class="row spread">
        <h3>Winning plan</h3>
        <output class="number" aria-label="Winning time" aria-live="off">
          {totalText(best, answer)}
        </output>
      </div>
      <StintBar prediction={best} />
      <ul
        class="row tyre-gaps"
        aria-label="How far behind the best plan with over half its laps on each compound is"
      >
        {knownCompounds(answer).map(({ compound, gap }) => (
          <li key={compound} class="number">
            <CompoundChip compound={compounds.value[compound - 1]} /> {gapText(gap)}
          </li>
        ))}
      </ul>
      <small>
        {answer.driven ? "Driven" : "Estimated"}. A gap is that of the best plan with over half its
        laps on the compound.
      </small>
      {answer.compounds.every(({ stopLoss }) => stopLoss === null) && (
        <small>
          This track has no tyre changer, so nobody can stop. <a href="track">Place some</a>.
        </small>
      )}
    </div>
  );
}

function Status(): JSX.Element | null {
  const status = trackStatus.value;
  const error = status.state === "failed" ? status.message : planning.error.value;
  if (error) return <Callout tone="warning">{error}</Callout>;
  const fraction = planning.progress.value?.fraction || undefined;
  return outlook.value ? null : <Progress label="Driving sample laps" fraction={fraction} />;
}

/** What the tuning does to a race on the open track. It follows every edit. */
export function Consequence(): JSX.Element {
  const answer = outlook.value;

  return (
    <Panel
      title={`On ${trackName.value}`}
      class="tyre-consequence"
      actions={<a href="strategy">All plans</a>}
    >
      <div class="tyre-race">
        <LapsField hideLabel />
        <FuelField hideLabel />
      </div>
      <Status />
      <FittedNotice />
      <SoundInputs>
        {answer && (
          <div class="stack" data-stale={planning.stale.value}>
            <Winner answer={answer} />
            <Plots answer={answer} />
          </div>
        )}
      </SoundInputs>
    </Panel>
  );
}
