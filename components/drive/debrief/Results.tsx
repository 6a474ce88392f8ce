import type { JSX } from "preact";
import type { DriveSession } from "../../../drive/session.ts";
import { type CompoundInfo, compoundWithId } from "../../../formats/tuning/compounds.ts";
import { formatGap, formatTime } from "../../../lib/numbers.ts";
import { capitalize, counted } from "../../../lib/words.ts";
import type { Lives } from "../../../sim/kart/tyres.ts";
import { fateText, type KartResult } from "../../../sim/race/results.ts";
import { CompoundChip } from "../../ui/CompoundChip.tsx";
import { Table } from "../../ui/Layout.tsx";

function timeOf({ time, laps }: KartResult, winner: KartResult): string {
  if (time === null) return `on lap ${laps.length + 1}`;
  return time === winner.time ? formatTime(time) : formatGap(time - winner.time!, 3);
}

function describeLives({ tractionPercent, turningPercent }: Lives): string {
  return `, ${tractionPercent.toFixed(0)}% / ${turningPercent.toFixed(0)}%`;
}

/** Each set with its laps, and the traction and turning life that it had left. */
function Stints(
  { result: { stints, stops, laps }, compounds }: {
    result: KartResult;
    compounds: readonly CompoundInfo[];
  },
): JSX.Element {
  const changes = stops.filter(({ kind }) => kind === "tyres");
  const lastLap = laps.findLast(({ endTime }) => endTime > (changes.at(-1)?.time ?? 0));
  const ends = [...changes.map(({ worn }) => worn), lastLap];
  return (
    <div class="row">
      {stints.map(({ compound, laps }, index) => (
        <span key={index} class="debrief-stint">
          <CompoundChip compound={compoundWithId(compounds, compound)} /> {counted(laps, "lap")}
          {ends[index] && <small class="muted">{describeLives(ends[index])}</small>}
        </span>
      ))}
    </div>
  );
}

function fuelStopsOf({ stops }: KartResult): string {
  return stops.filter(({ kind }) => kind === "fuel")
    .map(({ lap, litres }) => `${litres.toFixed(0)} L on lap ${Math.max(1, lap)}`).join(", ");
}

export function Results({ session }: { session: DriveSession }): JSX.Element {
  const { race, seats, colours, hasTyres, isReplay } = session;
  const results = race.results();
  const { compounds } = race.karts[0].stats;
  const refuelled = results.some(fuelStopsOf);
  return (
    <Table label="Results">
      <thead>
        <tr>
          <th class="number">Place</th>
          <th>Driver</th>
          {!isReplay && <th class="wide-only">Class</th>}
          <th class="number">Time</th>
          <th class="number">Best lap</th>
          {hasTyres && <th>Stints, with traction / turning left</th>}
          {refuelled && <th>Fuel stops</th>}
        </tr>
      </thead>
      <tbody>
        {results.map((result) => (
          <tr
            key={result.index}
            class="debrief-row"
            aria-current={seats.some(({ kart }) => kart.index === result.index)}
          >
            <td class="number">{result.position}</td>
            <th scope="row">
              <span class="debrief-driver" style={{ borderColor: colours[result.index] }}>
                {result.name}
              </span>
            </th>
            {!isReplay && <td class="wide-only">{capitalize(result.kartClass)}</td>}
            <td class="number">{fateText(result) ?? timeOf(result, results[0])}</td>
            <td class="number">{result.bestLap === null ? "–" : formatTime(result.bestLap)}</td>
            {hasTyres && (
              <td>
                <Stints result={result} compounds={compounds} />
              </td>
            )}
            {refuelled && <td>{fuelStopsOf(result) || "–"}</td>}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
