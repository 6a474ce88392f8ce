import { useComputed } from "@preact/signals";
import { Copy, Download, Trophy } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import { readScoring, type Scoring, SCORING_SYSTEMS } from "../../formats/server/scoring.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import {
  chatText,
  standingsCsv,
  standingsPage,
  standingsTables,
  type Table as Sheet,
} from "../../season/exports.ts";
import { MOST_ROUNDS } from "../../season/season.ts";
import { standingsOf } from "../../season/standings.ts";
import { Button } from "../ui/Button.tsx";
import { choicesOf } from "../ui/choices.ts";
import { Callout, EmptyState } from "../ui/Feedback.tsx";
import { NumberField, SelectField, TextField, Toggle } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { copyText, download, workspace } from "../workspace.ts";
import { Drivers } from "./Drivers.tsx";

const { compounds, season } = eventOf(workspace);
const { changeSeason } = seasonOf(workspace);

const THOUSANDTHS = 1000;

function changeScoring(changed: Partial<Scoring>): void {
  changeSeason("Change the points", { scoring: { ...season.peek().scoring, ...changed } });
}

function StandingsTable({ title, head, rows, wordColumns, notes }: Sheet): JSX.Element {
  const classOf = (at: number): string =>
    wordColumns.includes(at) ? "" : at === 0 ? "number season-place" : "number";
  const total = head.indexOf("Points");
  return (
    <Panel title={title} about={notes.join(" ")}>
      <Table label={`${title}, standings`}>
        <thead>
          <tr>{head.map((label, at) => <th key={at} class={classOf(at)}>{label}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row[1]}>
              {row.map((cell, at) => {
                const text = typeof cell === "number" ? formatDecimal(cell) : <bdi>{cell}</bdi>;
                return at === 1
                  ? <th key={at} scope="row">{text}</th>
                  : (
                    <td key={at} class={classOf(at)}>
                      {at === total ? <strong>{text}</strong> : text}
                    </td>
                  );
              })}
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}

function GapFields({ system, numbers }: Scoring): JSX.Element {
  const field = (at: number, label: string, unit: string, min = 0): JSX.Element => (
    <NumberField
      label={label}
      unit={unit}
      min={min}
      max={THOUSANDTHS}
      decimals={3}
      value={(numbers[at] ?? 0) / THOUSANDTHS}
      onChange={(to) =>
        changeScoring({ numbers: numbers.toSpliced(at, 1, Math.round(to * THOUSANDTHS)) })}
    />
  );
  return (
    <>
      <div class="fields">
        {field(0, "The winner gets", "points")}
        {field(2, "Others lose", "points")}
        {field(1, "For every", system === "linear-gap" ? "s" : "doublings", 1 / THOUSANDTHS)}
      </div>
      <Toggle
        label="Count parts of a step too"
        checked={!!numbers[3]}
        onChange={(on) => changeScoring({ numbers: numbers.toSpliced(3, 1, Number(on)) })}
      />
    </>
  );
}

function Points(): JSX.Element {
  const { scoring, dropped } = season.value;
  const { system, numbers, fastestLap } = scoring;
  const read = (typed: string): Scoring | undefined => {
    const found = readScoring(typed);
    return /^\s*[a-z]/i.test(typed) ? found : found && { ...scoring, numbers: found.numbers };
  };
  return (
    <Panel title="Points">
      <SelectField
        label="System"
        value={system}
        options={choicesOf(SCORING_SYSTEMS)}
        onChange={(to) => changeScoring({ system: to, numbers: [...SCORING_SYSTEMS[to].numbers] })}
      />
      {system.endsWith("gap") && <GapFields {...scoring} />}
      {(system === "fixed" || system === "inc") && (
        <TextField
          label={system === "fixed" ? "Points, from first place" : "Steps"}
          help="A server's grand-prix-scoring text can be pasted here too."
          value={numbers.join(", ")}
          validate={(typed) => read(typed) ? undefined : "Type numbers such as 10, 8, 6."}
          onChange={(typed) => changeScoring(read(typed)!)}
        />
      )}
      <div class="fields">
        <NumberField
          label="Fastest lap"
          unit="points"
          min={0}
          max={THOUSANDTHS}
          value={fastestLap}
          onChange={(to) => changeScoring({ fastestLap: to })}
        />
        <NumberField
          label="Drop the worst"
          unit="rounds"
          whole
          min={0}
          max={MOST_ROUNDS}
          value={dropped}
          onChange={(to) => changeSeason("Change the dropped rounds", { dropped: to })}
        />
      </div>
    </Panel>
  );
}

export default function Standings(): JSX.Element {
  const { value: standings } = useComputed(() => standingsOf(season.value));
  const { name, rounds, races } = season.value;
  const tables = standingsTables(standings);
  return (
    <div class="season-standings">
      {standings.races.length === 0
        ? (
          <EmptyState icon={Trophy} title="No standings yet">
            {races.length > 0
              ? "Under Results, say which round each race counts as."
              : "They appear once a race's results are added."}
          </EmptyState>
        )
        : (
          <div class="stack">
            <div class="row">
              <Button
                icon={Download}
                onClick={() =>
                  download(
                    `${name} standings.html`,
                    standingsPage(season.peek(), compounds.peek()),
                  )}
              >
                Page
              </Button>
              <Button icon={Copy} onClick={() => copyText(chatText(name, tables), "the standings")}>
                Chat text
              </Button>
              <Button
                icon={Download}
                onClick={() => download(`${name} standings.csv`, standingsCsv(standings))}
              >
                CSV
              </Button>
            </div>
            {rounds.length === 0 && (
              <Callout>
                There is no calendar, so all {races.length > 1 && races.length}{" "}
                races under Results count.
              </Callout>
            )}
            {tables.map((table) => <StandingsTable key={table.title} {...table} />)}
          </div>
        )}
      <div class="stack">
        <Points />
        <Drivers />
      </div>
    </div>
  );
}
