import { Flag } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { eventOf } from "../../editor/event.ts";
import { type RaceDayAnswer, raceDayOf } from "../../editor/race-day.ts";
import { studyOf } from "../../editor/study.ts";
import type { Chance } from "../../sim/race-day/chances.ts";
import { type Crowd, CROWD_LIMITS } from "../../sim/race-day/field-race.ts";
import {
  basisText,
  chanceText,
  cheapStopText,
  ORIGINS,
  placesText,
} from "../../sim/race-day/wording.ts";
import { writePlan } from "../../sim/strategy/plan.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, TaskStatus } from "../ui/Feedback.tsx";
import { NumberField, Toggle } from "../ui/Field.tsx";
import { Fold, Panel, Table } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { describeStints, percentOf } from "./StintBar.tsx";
import "./race-day.css";

const { answer, crowd, racing, ready, stale, start } = raceDayOf(workspace);
const { changeStudy, fittedDriver } = studyOf(workspace);
const { compounds } = eventOf(workspace);

function choose(changed: Partial<Crowd>): void {
  changeStudy("Change race day's field", { crowd: { ...crowd.peek(), ...changed } });
}

function CrowdFields(): JSX.Element {
  const { karts, paceSpread, mistakes, items } = crowd.value;
  return (
    <Fold title={`The field: ${karts} karts, ${items ? "with" : "without"} items`}>
      <div class="strategy-choices">
        <NumberField
          label="Karts"
          whole
          {...CROWD_LIMITS.karts}
          value={karts}
          onChange={(to) => choose({ karts: to })}
        />
        <NumberField
          label="Spread of pace"
          unit="%"
          {...CROWD_LIMITS.paceSpread}
          value={paceSpread}
          onChange={(to) => choose({ paceSpread: to })}
        />
        <NumberField
          label="Mistakes in 10 laps"
          {...CROWD_LIMITS.mistakes}
          value={mistakes}
          onChange={(to) => choose({ mistakes: to })}
        />
      </div>
      <Toggle
        label="Boxes, bananas and nitro cans"
        checked={items}
        onChange={(to) => choose({ items: to })}
      />
    </Fold>
  );
}

/** The chance as a bar, and over its end a whisker for the margin. */
function WinBar({ chance: { win, margin } }: { chance: Chance }): JSX.Element {
  const [least, most] = [Math.max(0, win - margin), Math.min(1, win + margin)];
  return (
    <span class="race-day-win" aria-hidden>
      <span style={{ width: percentOf(win, 1) }} />
      <i style={{ left: percentOf(least, 1), width: percentOf(most - least, 1) }} />
    </span>
  );
}

function Places({ chance: { places }, tallest }: { chance: Chance; tallest: number }): JSX.Element {
  return (
    <span class="race-day-places" aria-hidden>
      {places.map((share, place) => (
        <span
          key={place}
          title={`Place ${place + 1}: ${Math.round(100 * share)}%`}
          style={{ "--share": percentOf(share, tallest) }}
        />
      ))}
    </span>
  );
}

function ChanceTable({ lineup, chances }: RaceDayAnswer): JSX.Element {
  const tallest = Math.max(...chances.plans.flatMap(({ places }) => places));
  const rows = lineup.contestants.map((one, at) => ({ ...one, chance: chances.plans[at], at }))
    .sort((a, b) => b.chance.win - a.chance.win);
  return (
    <Table label="Chances on race day">
      <thead>
        <tr>
          <th>Plan</th>
          <th title="That the winner is on this plan">Chance to win</th>
          <th title="Where a kart on this plan finishes in four races of five">Finishes</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ alone: { plan, stints }, origin, chance, at }) => (
          <tr key={at}>
            <td>
              <span class="strategy-plan-name">
                <span>
                  <strong>{describeStints(stints)}</strong>{" "}
                  {ORIGINS[origin] && <span class="badge" data-tone="note">{ORIGINS[origin]}</span>}
                </span>
                <small>{writePlan(plan, compounds.value)}</small>
              </span>
            </td>
            <td class="race-day-figure">
              {chanceText(chance)}
              <WinBar chance={chance} />
            </td>
            <td class="race-day-figure">
              {placesText(chance)}
              <Places chance={chance} tallest={tallest} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function RaceDay(): JSX.Element {
  const shown = answer.value;
  const isRunning = racing.progress.value !== null;
  // The races take every core, so they end with the page or the event that they are for.
  useEffect(() => ready.value ? racing.cancel : undefined, [ready.value]);
  return (
    <Panel
      title="Race day"
      about="The leading plans against each other, with items, traffic, pit queues and mistakes."
      actions={
        <Button small icon={Flag} disabled={!ready.value || isRunning} onClick={start}>
          Race the plans
        </Button>
      }
    >
      {fittedDriver.value && <Callout>Only the computer driver can be raced in a field.</Callout>}
      <TaskStatus task={racing} label="Racing" />
      {shown && stale.value && !isRunning && (
        <Callout tone="warning">The event has changed since these races. Race again.</Callout>
      )}
      {shown && (
        <div class="stack" data-stale={stale.value}>
          <ChanceTable {...shown} />
          {shown.chances.cheapStops.map((stop) => (
            <Callout key={stop.paceCarLap} tone="good">{cheapStopText(stop)}</Callout>
          ))}
          <small>{basisText(shown.chances)}</small>
        </div>
      )}
      <CrowdFields />
    </Panel>
  );
}
