import type { JSX } from "preact";
import { strategyOf } from "../../editor/strategy.ts";
import { compoundColour, compoundLabel } from "../../formats/tuning/compounds.ts";
import { listInWords } from "../../lib/words.ts";
import type { CompoundOutlook, Outlook } from "../../sim/strategy/outlook.ts";
import { mainCompound, type Prediction } from "../../sim/strategy/predict.ts";
import type { WinnerMap as Winners } from "../../sim/strategy/winner-map.ts";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Callout, Progress } from "../ui/Feedback.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { workspace } from "../workspace.ts";
import { compoundOf, describeStints } from "./StintBar.tsx";

const { askStrategist, plannedFor } = strategyOf(workspace);

function Standing(
  { of: { compound, gap, stopLoss }, outlook: { error, driven } }: {
    of: CompoundOutlook;
    outlook: Outlook;
  },
): JSX.Element {
  const [tone, verdict] = gap === null
    ? [undefined, "No plan has over half its laps on it"]
    : gap === 0
    ? ["good", "Wins"]
    : gap <= error
    ? ["note", "Level with the best"]
    : ["warning", `Over half the laps: ${driven ? "" : "≈ "}+${Math.round(gap)} s`];
  return (
    <li>
      <CompoundChip compound={compoundOf(compound)} named />
      <span class="badge" data-tone={tone}>{verdict}</span>
      <small>{stopLoss === null ? "No changer" : `A stop loses ≈ ${stopLoss.toFixed(1)} s`}</small>
    </li>
  );
}

function Cell(
  { stints, current }: { stints: Prediction["stints"]; current: boolean },
): JSX.Element {
  if (stints.length === 0) return <td>–</td>;
  const sets = [...Map.groupBy(stints, ({ compound }) => compound)]
    .map(([id, { length }]) => (length > 1 ? length : "") + compoundOf(id).shortName);
  return (
    <td
      aria-current={current}
      title={describeStints(stints)}
      style={{ "--compound": compoundColour(compoundOf(mainCompound(stints))) }}
    >
      {sets.join(" ")}
    </td>
  );
}

function Grid({ map, raceLaps }: { map: Winners; raceLaps: number }): JSX.Element {
  return (
    <div class="strategy-map">
      <Table label="The winning plan by race length and stop time">
        <thead>
          <tr>
            <th>Stop time</th>
            {map.laps.map((laps) => <th key={laps}>{laps} laps</th>)}
          </tr>
        </thead>
        <tbody>
          {map.stopTimes.map((seconds, row) => (
            <tr key={seconds}>
              <th scope="row">{map.currentStopTime === null ? "No pits" : `${seconds} s`}</th>
              {map.laps.map((laps, column) => (
                <Cell
                  key={laps}
                  stints={map.winners[row][column]}
                  current={laps === raceLaps && seconds === (map.currentStopTime ?? seconds)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

export function WinnerMap({ outlook }: { outlook: Outlook }): JSX.Element {
  const { value: map } = useLoaded(() => askStrategist("map", plannedFor.peek()), [outlook]);
  const unused = map?.neverUsed.map((id) => compoundLabel(compoundOf(id))) ?? [];
  const where = map?.laps.includes(outlook.laps) === false
    ? "is longer than the map"
    : "is outlined";
  return (
    <Panel
      title="Balance"
      about={`The sets that the winning plan uses, by race length and stop time. This event ${where}.`}
    >
      <ul class="strategy-standings">
        {outlook.compounds.map((of) => (
          <Standing
            key={of.compound}
            of={of}
            outlook={outlook}
          />
        ))}
      </ul>
      {map ? <Grid map={map} raceLaps={outlook.laps} /> : <Progress label="Mapping the winners" />}
      {unused.length > 0 && (
        <Callout tone="warning">
          {listInWords(unused)} {unused.length > 1 ? "are" : "is"}{" "}
          never worth using anywhere on this map.
        </Callout>
      )}
    </Panel>
  );
}
