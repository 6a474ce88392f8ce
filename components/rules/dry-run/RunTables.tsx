import { type Signal, useComputed, useSignal } from "@preact/signals";
import { Video } from "lucide-preact";
import type { JSX } from "preact";
import { watchRun } from "../../../drive/watch-run.ts";
import { eventOf } from "../../../editor/event.ts";
import type { FinishedRun } from "../../../editor/rules/dry-run.ts";
import { formatGap, formatTime, raceClock } from "../../../lib/numbers.ts";
import { DRIVING_STYLES } from "../../../sim/driver/styles.ts";
import type { DryRunResult } from "../../../sim/field/dry-run.ts";
import { fateText } from "../../../sim/race/results.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/Feedback.tsx";
import { Segmented } from "../../ui/Field.tsx";
import { Panel, Table } from "../../ui/Layout.tsx";
import { StintChips } from "../../ui/StintChips.tsx";
import { workspace } from "../../workspace.ts";
import { lineColour, type Moment } from "./LapChart.tsx";
import type { Happening } from "./story.ts";

const { compounds } = eventOf(workspace);

interface TableProps {
  run: FinishedRun;
  moment: Signal<Moment>;
}

/** Watching starts a little before what is to be seen. */
const LEAD_IN_SECONDS = 4;

function finishText({ time }: DryRunResult, winner: DryRunResult): string {
  if (time === null) return "did not finish";
  return time === winner.time ? formatTime(time, 2) : formatGap(time - winner.time!);
}

export function Results({ run, moment }: TableProps): JSX.Element {
  const followed = useComputed(() => moment.value.kart).value;
  return (
    <Panel title="Results" about="Choose a kart to follow it.">
      <Table label="Results of the dry run">
        <thead>
          <tr>
            <th colspan={2}>Kart</th>
            <th>Stints, in laps</th>
            <th class="number wide-only">Best lap</th>
            <th class="number">Time</th>
          </tr>
        </thead>
        <tbody>
          {run.results.map((result) => (
            <tr key={result.index}>
              <td class="number">{result.position}</td>
              <th scope="row" class="dry-driver">
                <Button
                  small
                  variant="quiet"
                  aria-pressed={result.index === followed}
                  onClick={() => moment.value = { ...moment.peek(), kart: result.index }}
                >
                  <i style={{ background: lineColour(result.index) }} /> {result.name}
                </Button>
                <small>
                  {result.kartClass}, {DRIVING_STYLES[run.field[result.index].style].label}
                </small>
              </th>
              <td>
                <StintChips stints={result.stints} compounds={compounds.value} />
              </td>
              <td class="number wide-only">
                {result.bestLap === null ? "–" : formatTime(result.bestLap, 2)}
              </td>
              <td class="number">{fateText(result) ?? finishText(result, run.results[0])}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}

export function Happenings(
  { run, story, moment }: TableProps & { story: readonly Happening[] },
): JSX.Element {
  const ofOneKart = useSignal(false);
  const followed = useComputed(() => moment.value.kart).value;
  const shown = story.filter(({ kind, kart }) =>
    kind === "rules" || (ofOneKart.value ? kart === followed : kind === "stop")
  );
  const choice = (
    <Segmented
      label="List"
      hideLabel
      value={ofOneKart.value}
      options={[
        { value: false, label: "Rules and stops" },
        { value: true, label: "The followed kart" },
      ]}
      onChange={(to) => ofOneKart.value = to}
    />
  );
  return (
    <Panel class="dry-happenings" title="What happened" actions={choice}>
      {shown.length === 0
        ? <EmptyState title="Nothing of this kind" />
        : (
          <Table label="Events of the dry run">
            <thead>
              <tr>
                <th class="number">Time</th>
                <th class="number">Lap</th>
                <th colspan={2}>Event</th>
              </tr>
            </thead>
            <tbody>
              {shown.map(({ time, lap, text, kart = followed }, at) => (
                <tr key={at}>
                  <td class="number">{raceClock(time)}</td>
                  <td class="number">{lap}</td>
                  <td>{text}</td>
                  <td>
                    <IconButton
                      icon={Video}
                      small
                      label={`Watch: ${text}`}
                      onClick={() => watchRun(run, Math.max(0, time - LEAD_IN_SECONDS), kart)}
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </Table>
        )}
    </Panel>
  );
}
