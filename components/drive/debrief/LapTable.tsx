import type { JSX } from "preact";
import { stopSeconds } from "../../../drive/lap-export.ts";
import { compoundWithId } from "../../../formats/tuning/compounds.ts";
import { formatGap, formatTime } from "../../../lib/numbers.ts";
import type { Kart } from "../../../sim/kart/kart.ts";
import type { LapRecord } from "../../../sim/kart/logbook.ts";
import type { LapTrace } from "../../../sim/telemetry/lap-recorder.ts";
import { Button } from "../../ui/Button.tsx";
import { CompoundChip } from "../../ui/CompoundChip.tsx";
import { Table } from "../../ui/Layout.tsx";

interface LapTableProps {
  kart: Kart;
  hasTyres: boolean;
  traces: readonly LapTrace[];
  chosen: LapTrace;
  onChoose: (trace: LapTrace) => void;
}

const TIME_HEADINGS = ["Time", "To best"];
const ALL_HEADINGS = [...TIME_HEADINGS, "Tyres", "Traction", "Turning", "Fuel", "Stop"];

function cellsOf(
  record: LapRecord,
  { log: { best }, stats, tank }: Kart,
): (string | JSX.Element)[] {
  const gap = record === best ? "best" : best ? formatGap(record.time - best.time, 3) : "";
  return [
    formatTime(record.time),
    record.partial ? "part of a lap" : gap,
    <CompoundChip key="tyres" compound={compoundWithId(stats.compounds, record.compound)} />,
    `${record.tractionPercent.toFixed(1)}%`,
    `${record.turningPercent.toFixed(1)}%`,
    tank.mode === "off" ? "off" : `${record.fuel.toFixed(1)} L`,
    record.stops.length > 0 ? `${stopSeconds(record).toFixed(1)} s` : "",
  ];
}

function scrollTo(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

export function LapTable({ kart, hasTyres, traces, chosen, onChoose }: LapTableProps): JSX.Element {
  const headings = hasTyres ? ALL_HEADINGS : TIME_HEADINGS;
  const row = (
    lap: number,
    trace: LapTrace | undefined,
    cells: (string | JSX.Element)[],
  ): JSX.Element => (
    <tr
      key={lap}
      class="debrief-row"
      aria-current={trace === chosen}
      ref={trace === chosen ? scrollTo : null}
    >
      <th scope="row">
        {trace
          ? (
            <Button
              small
              aria-label={`Plot lap ${lap}`}
              aria-pressed={trace === chosen}
              onClick={() => onChoose(trace)}
            >
              {lap}
            </Button>
          )
          : lap}
      </th>
      {headings.map((heading, column) => <td key={heading} class="number">{cells[column]}</td>)}
    </tr>
  );
  const underWay = kart.finished ? undefined : traces.find(({ record }) => !record);
  return (
    <div class="debrief-laps">
      <Table label="Laps">
        <thead>
          <tr>
            <th>Lap</th>
            {headings.map((heading) => <th key={heading} class="number">{heading}</th>)}
          </tr>
        </thead>
        <tbody>
          {kart.log.laps.map((record) =>
            row(record.lap, traces.find((trace) => trace.record === record), cellsOf(record, kart))
          )}
          {underWay && row(underWay.lap, underWay, ["under way"])}
        </tbody>
      </Table>
    </div>
  );
}
