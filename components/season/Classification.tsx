import { useSignal } from "@preact/signals";
import { Gavel } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { resultsOf } from "../../editor/season/results.ts";
import type { RaceRecord } from "../../formats/server/race-record.ts";
import { formatDecimal, formatTime } from "../../lib/numbers.ts";
import { listInWords } from "../../lib/words.ts";
import {
  classifier,
  describePenalty,
  placeText,
  type Placing,
  timeText,
} from "../../season/classification.ts";
import {
  LARGEST_PENALTY,
  type Penalty,
  PENALTY_KINDS,
  roundSettings,
} from "../../season/season.ts";
import { hintsFor } from "../../season/stewards.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { choicesOf } from "../ui/choices.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { NumberField, Segmented, TextField } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { StintChips } from "../ui/StintChips.tsx";
import { workspace } from "../workspace.ts";

const { compounds, season, sharedSettings } = eventOf(workspace);
const { addPenalty, liftPenalty, roundOf } = resultsOf(workspace);

const USUAL_AMOUNT = { time: 5, places: 1, points: 1, disqualification: 0 };

function PenaltyDialog({ start, onClose }: { start: Penalty; onClose: () => void }): JSX.Element {
  const penalty = useSignal(start);
  const isTried = useSignal(false);
  const { kind, amount, reason, driver } = penalty.value;
  const change = (changed: Partial<Penalty>): unknown =>
    penalty.value = { ...penalty.peek(), ...changed };
  const give = (): void => {
    isTried.value = true;
    if (penalty.peek().reason === "" || document.querySelector("dialog [aria-invalid=true]")) {
      return;
    }
    addPenalty(penalty.peek());
    onClose();
  };
  return (
    <Dialog
      title={`Penalty for ${driver}`}
      onClose={onClose}
      footer={<Button variant="primary" onClick={give}>Give the penalty</Button>}
    >
      <Segmented
        label="Kind"
        value={kind}
        options={choicesOf(PENALTY_KINDS)}
        onChange={(to) => change({ kind: to, amount: USUAL_AMOUNT[to] })}
      />
      {kind !== "disqualification" && (
        <div class="fields">
          <NumberField
            label="Amount"
            unit={PENALTY_KINDS[kind].unit}
            whole={kind === "places"}
            min={0}
            max={LARGEST_PENALTY}
            value={amount}
            onChange={(to) => change({ amount: to })}
          />
        </div>
      )}
      <TextField
        label="Reason"
        help="It is shown with the results."
        value={reason}
        onChange={(to) => change({ reason: to.trim() })}
      />
      {isTried.value && reason === "" && <p class="field-error" role="alert">Give a reason.</p>}
    </Dialog>
  );
}

interface RowProps {
  placing: Placing;
  winner: Placing;
  onPenalize: () => void;
}

function Row({ placing, winner, onPenalize }: RowProps): JSX.Element {
  const { driver, team, result, fastestLap, points, deducted, penalties } = placing;
  const about = [team, result.kart, result.handicap && `handicap ${result.handicap}`].filter(
    Boolean,
  );
  return (
    <tr>
      <td class="number">{placeText(placing)}</td>
      <th scope="row">
        <bdi>{driver}</bdi>{" "}
        {penalties.length > 0 && <span class="badge" data-tone="warning">penalty</span>}
        <small>{about.join(", ")}</small>
      </th>
      <td class="number">{timeText(placing, winner)}</td>
      <td class="number">
        {fastestLap && <span class="badge" data-tone="good">fastest</span>}{" "}
        {result.bestLap !== undefined && formatTime(result.bestLap)}
      </td>
      <td>
        <StintChips
          stints={result.stints.filter(({ compound }) => compound >= 1)}
          compounds={compounds.value}
        />
      </td>
      <td class="number">{formatDecimal(points - deducted)}</td>
      <td class="number">
        <IconButton small icon={Gavel} label={`Penalize ${driver}`} onClick={onPenalize} />
      </td>
    </tr>
  );
}

export function Classification({ race }: { race: RaceRecord }): JSX.Element {
  const giving = useSignal<Penalty | null>(null);
  const placings = classifier(season.value)(race);
  const penalties = placings.flatMap((placing) => placing.penalties);
  const hints = hintsFor(race, roundSettings(sharedSettings.value, roundOf(race)), compounds.value)
    .filter((hint) =>
      !penalties.some(({ driver, reason }) => driver === hint.driver && reason === hint.message)
    );
  const penalize = (driver: string, reason = ""): unknown =>
    giving.value = { race: race.id, driver, kind: "time", amount: USUAL_AMOUNT.time, reason };
  return (
    <Panel
      title="Classification"
      about={`From the ${listInWords(race.sources)}. Stints are in laps.`}
    >
      <Table label="Results">
        <thead>
          <tr>
            <th class="number season-place">Place</th>
            <th>Driver</th>
            <th class="number">Time</th>
            <th class="number">Best lap</th>
            <th>Stints</th>
            <th class="number">Points</th>
            <th>
              <span class="visually-hidden">Stewards</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {placings.map((placing) => (
            <Row
              key={placing.result.name}
              placing={placing}
              winner={placings[0]}
              onPenalize={() => penalize(placing.result.name)}
            />
          ))}
        </tbody>
      </Table>
      {hints.length + penalties.length > 0 && <h3>Stewards</h3>}
      {penalties.map((penalty, at) => (
        <Callout
          key={at}
          tone="warning"
          actions={<Button small onClick={() => liftPenalty(penalty)}>Lift</Button>}
        >
          <strong>
            <bdi>{penalty.driver}</bdi>.
          </strong>{" "}
          {describePenalty(penalty)}
        </Callout>
      ))}
      {hints.map(({ driver, message }) => (
        <Callout
          key={driver + message}
          actions={
            <Button
              small
              onClick={() => penalize(driver, message)}
            >
              Penalize…
            </Button>
          }
        >
          <strong>
            <bdi>{driver}</bdi>.
          </strong>{" "}
          {message}
        </Callout>
      ))}
      {giving.value && <PenaltyDialog start={giving.value} onClose={() => giving.value = null} />}
    </Panel>
  );
}
