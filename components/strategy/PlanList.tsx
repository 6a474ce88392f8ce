import { Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { formatGap } from "../../lib/numbers.ts";
import { counted } from "../../lib/words.ts";
import {
  type Outcome,
  type Outlook,
  type RankedPlan,
  totalText,
  WINDOW_SECONDS,
} from "../../sim/strategy/outlook.ts";
import { fuelText, type Plan } from "../../sim/strategy/plan.ts";
import { Button } from "../ui/Button.tsx";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Table } from "../ui/Layout.tsx";
import { PlanActions, PlanWarnings } from "./PlanActions.tsx";
import { compoundOf, describeStints, StintBar } from "./StintBar.tsx";

/** The total, and how it stands against the best plan. */
export function PlanTotal({ of, outlook }: { of: Outcome; outlook: Outlook }): JSX.Element {
  const gap = of.time - (outlook.plans[0]?.time ?? of.time);
  const behind = `${formatGap(gap, of.driven ? 1 : 0)}${gap < 59.5 ? " s" : ""}`;
  return (
    <span class="strategy-total number">
      <strong>{totalText(of, outlook)}</strong>
      {gap < 1e-6
        ? <span class="badge" data-tone="good">Best</span>
        : gap <= outlook.error
        ? <span class="badge" data-tone="note">Level{of.driven && ` ${behind}`}</span>
        : <span class="muted">{behind}</span>}
    </span>
  );
}

function StopTable({ plan: { stops, windows, driven } }: { plan: RankedPlan }): JSX.Element {
  const showsFuel = stops.some(({ litres }) => litres > 0);
  return (
    <div class="strategy-stops">
      <Table label="Stops">
        <thead>
          <tr>
            <th class="number">Pit on lap</th>
            <th
              title={`Laps on which the stop is estimated to cost under ${WINDOW_SECONDS} s more`}
            >
              Pit window
            </th>
            <th>Tyres</th>
            {showsFuel && <th>Fuel</th>}
            <th class="number">{driven ? "At the pit limit" : "Time lost"}</th>
          </tr>
        </thead>
        <tbody>
          {stops.map(({ at, lap, compound, refuelQuarters, litres, loss }, index) => {
            const [first, last] = windows[index] ?? [];
            return (
              <tr key={at}>
                <td class="number">{lap}</td>
                <td>
                  {!first ? "–" : first === last ? "this lap only" : `laps ${first} to ${last}`}
                </td>
                <td>{compound ? <CompoundChip compound={compoundOf(compound)} named /> : "–"}</td>
                {showsFuel && (
                  <td>
                    {refuelQuarters ? `${fuelText(refuelQuarters)} (${Math.round(litres)} L)` : "–"}
                  </td>
                )}
                <td class="number">
                  {driven?.limited[index].toFixed(1) ?? `≈ ${loss.toFixed(1)}`} s
                </td>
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
  onSelect: (plan: Plan) => void;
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
              onClick={() => onSelect(plan.plan)}
            >
              <span class="strategy-plan-name">
                <strong>{describeStints(plan.stints)}</strong>
                <small>{stopCount(plan.stops)}</small>
              </span>
              <StintBar prediction={plan} />
              <PlanTotal of={plan} outlook={outlook} />
            </button>
          </li>
        ))}
      </ol>
      <h3>{describeStints(selected.stints)}</h3>
      <PlanWarnings of={selected} />
      {selected.stops.length > 0 && <StopTable plan={selected} />}
      <PlanActions of={selected}>
        <Button small icon={Pencil} onClick={() => onEdit(selected.plan)}>Edit as my plan</Button>
      </PlanActions>
    </>
  );
}
