import { signal } from "@preact/signals";
import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import * as words from "../../formats/policy/describe.ts";
import type { Section } from "../../formats/policy/policy.ts";
import { describeSlot } from "../../formats/powerups.ts";
import { capitalize } from "../../lib/words.ts";
import { type LapRow, lapTable, SPENDING, type Spending } from "../../sim/policy/lap-table.ts";
import { Button } from "../ui/Button.tsx";
import { choicesOf } from "../ui/choices.ts";
import { SelectField, Toggle } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";

const { odds, policy } = policyOf(workspace);
const { raceSettings } = eventOf(workspace);

const KARTS = ["The leader", "One lap down", "Two laps down", "Three laps down"]
  .map((label, value) => ({ label, value }));

const viewed = signal({ spending: "one" as Spending, lapsDown: 0, takesBoxes: false, seed: 1 });

function view(changed: Partial<typeof viewed.value>): void {
  viewed.value = { ...viewed.peek(), ...changed };
}

function Choices(): JSX.Element {
  const { spending, lapsDown, takesBoxes, seed } = viewed.value;
  const byChance = takesBoxes || policy.value.sections.some(({ pool }) => pool.length > 1);
  return (
    <>
      {byChance && (
        <Button icon={Dices} onClick={() => view({ seed: seed + 1 })}>
          Draw again
        </Button>
      )}
      <Toggle
        label="Takes a box each lap"
        checked={takesBoxes}
        onChange={(on) => view({ takesBoxes: on })}
      />
      <SelectField
        label="Which kart"
        hideLabel
        value={lapsDown}
        options={KARTS}
        onChange={(to) => view({ lapsDown: to })}
      />
      <SelectField
        label="How it spends items"
        hideLabel
        value={spending}
        options={choicesOf(SPENDING)}
        onChange={(to) => view({ spending: to })}
      />
    </>
  );
}

function ownPhrases(section: Section): string[] {
  return [...words.itemPhrases(section), ...words.kartPhrases(section)];
}

function leaderPhrases(section: Section): string[] {
  const paceCar = words.paceCarPhrases(section).slice(0, 1)
    .map((phrase) => `lap ${section.startLap + 1}: ${phrase}`);
  return [...paceCar, ...words.fieldPhrases(section)];
}

interface RulesCellProps {
  rows: readonly LapRow[];
  at: number;
  whose: "section" | "leaderSection";
}

/** One cell for all the laps that stay in a section. */
function RulesCell({ rows, at, whose }: RulesCellProps): JSX.Element | null {
  const index = rows[at][whose];
  if (rows[at - 1]?.[whose] === index) return null;
  let span = 1;
  while (rows[at + span]?.[whose] === index) span++;
  const phrases = (whose === "section" ? ownPhrases : leaderPhrases)(policy.value.sections[index]);
  return (
    <td rowspan={span} class="rules-cell">
      <span class="badge">Section {index + 1}</span> {capitalize(phrases.join("; "))}
    </td>
  );
}

function atTheLine({ brought, held }: LapRow): string {
  if (brought.type === held.type) {
    const change = held.count - brought.count;
    return change === 0 ? "" : `${change > 0 ? "gets" : "loses"} ${Math.abs(change)}`;
  }
  const loses = brought.type === "nothing" ? [] : [`loses ${describeSlot(brought)}`];
  return [...loses, ...held.type === "nothing" ? [] : [`gets ${held.count}`]].join(", ");
}

function duringTheLap({ fired, box }: LapRow): string {
  const fires = fired > 0 ? [`fires ${fired}`] : [];
  return [...fires, ...box ? [`a box gives ${describeSlot(box)}`] : []].join(", ");
}

export function LapTable(): JSX.Element {
  const { sections } = policy.value;
  const race = { policy: policy.value, odds: odds.value, settings: raceSettings.value };
  const rows = lapTable({ ...race, ...viewed.value });
  const onGrid = ["no fuel is burnt", ...words.inputPhrases(sections.at(-1)!)].join("; ");
  return (
    <Panel
      class="rules-laps"
      title="Lap by lap"
      about="What one kart gets, worked out by the same engine as the test drive."
      actions={<Choices />}
    >
      <Table label="What a kart gets on each lap">
        <thead>
          <tr>
            {["Lap", "At the line", "Then holds", "During the lap"].map((title) => (
              <th key={title}>{title}</th>
            ))}
            <th>Rules of its own section</th>
            <th>Rules of the leader's section</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Grid</th>
            <td />
            <td class="muted">nothing</td>
            <td />
            <td class="rules-cell">Up to the start line: {onGrid}</td>
            <td class="rules-cell" />
          </tr>
          {rows.map((row, at) => (
            <tr key={row.lap}>
              <th scope="row">{row.lap}</th>
              <td>{atTheLine(row)}</td>
              <td class={row.held.type === "nothing" ? "muted" : ""}>{describeSlot(row.held)}</td>
              <td>{duringTheLap(row)}</td>
              <RulesCell rows={rows} at={at} whose="section" />
              <RulesCell rows={rows} at={at} whose="leaderSection" />
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}
