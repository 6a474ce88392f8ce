import type { JSX } from "preact";
import type { DriveSession } from "../../../drive/session.ts";
import { formatGap, formatTime } from "../../../lib/numbers.ts";
import { capitalize } from "../../../lib/words.ts";
import type { KartResult } from "../../../sim/race/results.ts";
import { Table } from "../../ui/Layout.tsx";
import { StintChips } from "../../ui/StintChips.tsx";

function timeOf({ time, laps }: KartResult, winner: KartResult): string {
  if (time === null) return `on lap ${laps.length + 1}`;
  return time === winner.time ? formatTime(time) : formatGap(time - winner.time!, 3);
}

export function Results(
  { session: { race, seats, colours } }: { session: DriveSession },
): JSX.Element {
  const results = race.results();
  const { compounds } = race.karts[0].stats;
  return (
    <Table label="Results">
      <thead>
        <tr>
          <th class="number">Place</th>
          <th>Driver</th>
          <th class="wide-only">Class</th>
          <th class="number">Time</th>
          <th class="number">Best lap</th>
          <th>Stints, in laps</th>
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
            <td class="wide-only">{capitalize(result.kartClass)}</td>
            <td class="number">{timeOf(result, results[0])}</td>
            <td class="number">{result.bestLap === null ? "–" : formatTime(result.bestLap)}</td>
            <td>
              <StintChips stints={result.stints} compounds={compounds} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
