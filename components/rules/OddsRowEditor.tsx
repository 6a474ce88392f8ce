import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { oddsOf } from "../../editor/rules/odds-file.ts";
import { addRowAfter, addTable, MAX_WEIGHT, removeRow, setCell } from "../../formats/odds/edit.ts";
import { AMOUNTS, outcomeIndex, OUTCOMES } from "../../formats/odds/odds.ts";
import { tablesOf, type WrittenList, type WrittenRow } from "../../formats/odds/read.ts";
import { describeSlot, type Powerup, powerupLabel, POWERUPS } from "../../formats/powerups.ts";
import { removeElement } from "../../formats/xml/edit.ts";
import { sumOf } from "../../lib/maths.ts";
import { capitalize, counted, percent } from "../../lib/words.ts";
import { chancesOf, rowsForField } from "../../sim/policy/box-odds.ts";
import { Button } from "../ui/Button.tsx";
import { NumberField, SelectField } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";

const { changeOdds } = oddsOf(workspace);

function rowLabel({ name }: WrittenList, row: number, rows: number): string {
  if (rows === 1) return "Every position";
  if (row === 0) return "First place";
  if (row === rows - 1) return "Last place";
  const apart = name === "ftl-weight-list" ? 1 : 0;
  if (row === apart) return "Second place";
  return `${percent((row - apart) / (rows - 1 - apart))} of the way back`;
}

function WeightRow({ type, row: { cells } }: { type: Powerup; row: WrittenRow }): JSX.Element {
  const outcomes = AMOUNTS.map((_, at) => outcomeIndex(type, at + 1));
  const chances = chancesOf(cells.map(({ value }) => value));
  // A row that adds up to 0 leaves the game with nothing to draw.
  const isOnlyWeight = (outcome: number): boolean => chances[outcome] === 1;
  return (
    <tr>
      <th scope="row">{capitalize(powerupLabel(type))}</th>
      {outcomes.map((outcome) => {
        const label = `Weight of ${describeSlot(OUTCOMES[outcome])}`;
        return (
          <td key={outcome} data-zero={cells[outcome].value === 0}>
            <NumberField
              label={label}
              hideLabel
              whole
              min={isOnlyWeight(outcome) ? 1 : 0}
              max={MAX_WEIGHT}
              value={cells[outcome].value}
              onChange={(weight) =>
                changeOdds("Change box odds", () => setCell(cells[outcome], weight))}
            />
          </td>
        );
      })}
      <td class="number">{percent(sumOf(outcomes, (at) => chances[at]))}</td>
    </tr>
  );
}

/** Starts on the table that is nearest to a field of `karts`. */
export function OddsRowEditor({ list, karts }: { list: WrittenList; karts: number }): JSX.Element {
  const [chosenTable, chosenRow] = [useSignal(-1), useSignal(0)];
  const distances = list.tables.map((table) => Math.abs(table.karts! - karts));
  const nearest = distances.indexOf(distances.reduce((a, b) => Math.min(a, b)));
  const tableIndex = list.tables[chosenTable.value] ? chosenTable.value : nearest;
  const { rows, element } = list.tables[tableIndex];
  const rowIndex = Math.min(chosenRow.value, rows.length - 1);
  const blends = list.tables.length > 1 || rows.length > 1;
  const addPosition = (): void => {
    changeOdds("Add a position's odds", (text) => addRowAfter(text, list, rowIndex));
    chosenRow.value = rowIndex + 1;
  };
  // It starts with the weights that the game blends for such a field now.
  const addField = (): void => {
    const table = { karts, rows: rowsForField(tablesOf(list), karts) };
    changeOdds("Add a field's odds", (text) => addTable(text, list, table));
    chosenTable.value = -1;
  };
  return (
    <Panel
      class="odds-editor"
      title="Weights"
      about={`A chance is a weight over the sum of all of them.${
        blends ? " The game blends these for fields and positions in between." : ""
      }`}
    >
      {blends && (
        <div class="rules-pairs">
          <SelectField
            label="For a field of"
            value={tableIndex}
            options={list.tables.map((table, value) => ({
              value,
              label: counted(table.karts!, "kart"),
            }))}
            onChange={(to) => chosenTable.value = to}
          />
          <SelectField
            label="Position"
            value={rowIndex}
            options={rows.map((_, value) => ({ value, label: rowLabel(list, value, rows.length) }))}
            onChange={(to) => chosenRow.value = to}
          />
        </div>
      )}
      <div class="row">
        <Button small icon={Plus} onClick={addPosition}>
          {rows.length === 1 ? "Give the last place its own odds" : "Add a position after this"}
        </Button>
        {rows.length > 1 && (
          <Button
            small
            onClick={() =>
              changeOdds("Remove a position's odds", (text) => removeRow(text, list, rowIndex))}
          >
            Remove this position
          </Button>
        )}
        {distances[nearest] > 0 && (
          <Button small icon={Plus} onClick={addField}>
            Own odds for {counted(karts, "kart")}
          </Button>
        )}
        {list.tables.length > 1 && (
          <Button
            small
            onClick={() =>
              changeOdds("Remove a field's odds", (text) => [removeElement(text, element)])}
          >
            Remove this field size
          </Button>
        )}
      </div>
      <Table label="Weights of one row">
        <thead>
          <tr>
            <th>Item</th>
            {["One", "Two", "Three"].map((amount) => <th key={amount}>{amount}</th>)}
            <th class="number">Chance</th>
          </tr>
        </thead>
        <tbody key={`${tableIndex} ${rowIndex}`}>
          {POWERUPS.map((type) => <WeightRow key={type} type={type} row={rows[rowIndex]} />)}
        </tbody>
      </Table>
    </Panel>
  );
}
