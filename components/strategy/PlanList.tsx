import { Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { formatGap, formatTime } from "../../lib/numbers.ts";
import { counted } from "../../lib/words.ts";
import { type Outlook, type RankedPlan, WINDOW_SECONDS } from "../../sim/strategy/outlook.ts";
import { fuelText, type Plan } from "../../sim/strategy/plan.ts";
import type { Prediction } from "../../sim/strategy/predict.ts";
import { Button } from "../ui/Button.tsx";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { Table } from "../ui/Layout.tsx";
import { PlanActions } from "./PlanActions.tsx";
import { compoundOf, describeStints, StintBar } from "./StintBar.tsx";

/** The estimated total, and how it stands against the best plan. */
export function PlanTotal({ time, outlook }: { time: number; outlook: Outlook }): JSX.Element {
  const gap = time - (outlook.plans[0]?.time ?? time);
  return (
    <span class="strategy-total number">
      <strong>≈ {formatTime(time, 0)}</strong>
      {gap < 1e-6
        ? <span class="badge" data-tone="good">Best</span>
        : gap <= outlook.error
        ? <span class="badge" data-tone="note" title={`${formatGap(gap, 1)} s`}>Level</span>
        : <span class="muted">{formatGap(gap, 0)}{gap < 59.5 && " s"}</span>}
    </span>
  );
}

export function DryWarning(
  { prediction: { runsDryOnLap } }: { prediction: Prediction },
): JSX.Element | null {
  if (runsDryOnLap === null) return null;
  return (
    <Callout tone="warning">
      The tank runs dry on lap {runsDryOnLap}, which limits the kart to 5 m/s.
    </Callout>
  );
}

function StopTable({ plan: { stops, windows } }: { plan: RankedPlan }): JSX.Element {
  const showsFuel = stops.some(({ litres }) => litres > 0);
  return (
    <div class="strategy-stops">
      <Table label="Stops">
        <thead>
          <tr>
            <th class="number">Pit on lap</th>
            <th title={`Laps on which the stop costs under ${WINDOW_SECONDS} s more`}>
              Pit window
            </th>
            <th>Tyres</th>
            {showsFuel && <th>Fuel</th>}
            <th class="number">Time lost</th>
          </tr>
        </thead>
        <tbody>
          {stops.map(({ at, lap, compound, refuelQuarters, litres, loss }, index) => {
            const [first, last] = windows[index];
            return (
              <tr key={at}>
                <td class="number">{lap}</td>
                <td>{first === last ? "this lap only" : `laps ${first} to ${last}`}</td>
                <td>{compound ? <CompoundChip compound={compoundOf(compound)} named /> : "–"}</td>
                {showsFuel && (
                  <td>
                    {refuelQuarters ? `${fuelText(refuelQuarters)} (${Math.round(litres)} L)` : "–"}
                  </td>
                )}
                <td class="number">≈ {loss.toFixed(1)} s</td>
              </tr>
            );
          })}
        </tbody>
      </Table>
    </div>
  );
}

function stopCount({ length }: readonly unknown[]): string {
  return length === 0 ? "no stop" : counted(length, "stop");
}

interface PlanListProps {
  outlook: Outlook;
  selected: RankedPlan;
  onSelect: (index: number) => void;
  onEdit: (plan: Plan) => void;
}

export function PlanList({ outlook, selected, onSelect, onEdit }: PlanListProps): JSX.Element {
  return (
    <>
      <ol class="strategy-plans">
        {outlook.plans.map((plan, index) => (
          <li key={index}>
            <button
              type="button"
              class="strategy-plan"
              aria-pressed={plan === selected}
              onClick={() => onSelect(index)}
            >
              <span class="strategy-plan-name">
                <strong>{describeStints(plan.stints)}</strong>
                <small>{stopCount(plan.stops)}</small>
              </span>
              <StintBar prediction={plan} />
              <PlanTotal time={plan.time} outlook={outlook} />
            </button>
          </li>
        ))}
      </ol>
      <h3>{describeStints(selected.stints)}</h3>
      <DryWarning prediction={selected} />
      {selected.stops.length > 0 && <StopTable plan={selected} />}
      <PlanActions prediction={selected}>
        <Button small icon={Pencil} onClick={() => onEdit(selected.plan)}>Edit as my plan</Button>
      </PlanActions>
    </>
  );
}
