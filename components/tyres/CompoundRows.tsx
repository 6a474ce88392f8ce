// The rows of the compound grid.
import type { JSX } from "preact";
import { useReducer, useRef } from "preact/hooks";
import { tuningOf } from "../../editor/tuning.ts";
import { newGesture } from "../../editor/workspace.ts";
import { type Attribute, attributeOf } from "../../formats/tuning/attributes.ts";
import {
  canRename,
  LONG_NAMES,
  nameProblem,
  renameCompound,
  setCompoundHue,
  setCompoundValue,
  setShortName,
  SHORT_NAMES,
} from "../../formats/tuning/compound-edits.ts";
import { compoundLabel, HIDDEN_HUE } from "../../formats/tuning/compounds.ts";
import { type Compound, compoundValue, isInUse } from "../../formats/tuning/kart-stats.ts";
import { layerLabel } from "../../formats/tuning/layer-labels.ts";
import { revise } from "../../formats/tuning/revision.ts";
import { decidingLayer } from "../../formats/tuning/tuning.ts";
import { keyInFile } from "../../formats/tuning/values.ts";
import { Button } from "../ui/Button.tsx";
import { TextField, Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { RowHead, ValueField } from "./cells.tsx";
import { freshHue, HueField } from "./HueField.tsx";
import { kartChoice, layers, referenceStats, shownCompounds, stats } from "./lab.ts";

const { applyToTuning, changeTuning, scaleLives, tuning } = tuningOf(workspace);

const LIFE_STEP = 1.1;
const OFF_ROAD_WEAR = attributeOf("tyres", "offroadFactor");

interface CellProps {
  compound: Compound;
  name: string;
}

interface RowProps {
  label: string;
  unit?: string;
  help?: string;
  cell: (compound: Compound, name: string) => JSX.Element;
}

function Row({ cell, label, unit, help }: RowProps): JSX.Element {
  return (
    <tr>
      <RowHead label={label} unit={unit} help={help} />
      {shownCompounds.value.map((one) => <td key={one.id}>{cell(one, compoundLabel(one))}</td>)}
    </tr>
  );
}

/** What is typed goes to the layer that decides the value for the chosen kart. */
export function ValueRow({ attribute }: { attribute: Attribute }): JSX.Element {
  const layer = decidingLayer(layers.value, keyInFile(tuning.value, attribute)!);
  const cell = (compound: Compound, name: string): JSX.Element => {
    const before = referenceStats.value.compounds[compound.id - 1];
    const place = { layer, id: compound.id, attribute };
    return (
      <ValueField
        attribute={attribute}
        whose={name}
        value={compoundValue(compound, attribute)}
        was={before && isInUse(before) === isInUse(compound)
          ? compoundValue(before, attribute)
          : undefined}
        note={layer === tuning.value.base ? undefined : layerLabel(tuning.value, layer)}
        onChange={(value) =>
          changeTuning(`Set ${name}'s ${attribute.label.toLowerCase()}`, (revision) =>
            setCompoundValue(revision, place, value))}
      />
    );
  };
  const isIgnored = attribute === OFF_ROAD_WEAR && tuning.value.generation !== "current";
  const help = attribute.help + (isIgnored ? " Only the current game applies it." : "");
  return <Row label={attribute.label} unit={attribute.unit} help={help} cell={cell} />;
}

export function LifeScaleRow(): JSX.Element {
  const cell = ({ id }: Compound, name: string): JSX.Element => (
    <div class="row life-scale">
      <Button
        small
        aria-label={`Make ${name} last less`}
        onClick={() => scaleLives(id, 1 / LIFE_STEP, kartChoice.peek())}
      >
        Less
      </Button>
      <Button
        small
        aria-label={`Make ${name} last more`}
        onClick={() => scaleLives(id, LIFE_STEP, kartChoice.peek())}
      >
        More
      </Button>
    </div>
  );
  return (
    <Row
      label="Lasts"
      help="Scales both lives by a tenth, with the bars and the computer's stops."
      cell={cell}
    />
  );
}

function nameCell(compound: Compound, name: string): JSX.Element {
  const taken = stats.value.compounds.filter(({ id }) => id !== compound.id).map((one) => one.name);
  return (
    <TextField
      label={`Name of ${name}`}
      hideLabel
      disabled={!canRename(tuning.value)}
      value={compound.name}
      validate={(text) => nameProblem(text.trim(), taken)}
      onChange={(text) =>
        changeTuning(`Rename ${name}`, (revision) =>
          renameCompound(revision, compound.id, text.trim()))}
    />
  );
}

function shortNameCell({ id, shortName }: Compound, name: string): JSX.Element {
  return (
    <TextField
      label={`Short name of ${name}`}
      hideLabel
      disabled={!canRename(tuning.value)}
      value={shortName}
      validate={(text) => nameProblem(text.trim())}
      onChange={(text) =>
        changeTuning(`Rename ${name}`, (revision) => setShortName(revision, id, text.trim()))}
    />
  );
}

function ColourCell(
  { compound: { id, hue, selectable }, name }: CellProps,
): JSX.Element {
  const gesture = useRef(newGesture());
  const recolour = (to: number): void => {
    const changes = revise(tuning.peek(), (revision) => setCompoundHue(revision, id, to));
    applyToTuning(`Recolour ${name}`, changes, gesture.current);
  };
  return (
    <HueField
      label={`Colour of ${name}`}
      hue={hue}
      disabled={!selectable}
      onInput={recolour}
      onDone={() => gesture.current = newGesture()}
    />
  );
}

function OfferedCell({ compound: { id, selectable }, name }: CellProps): JSX.Element {
  // Drawing it again puts the tick back when the change is refused.
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const before = referenceStats.value.compounds[id - 1];
  const hue = selectable
    ? HIDDEN_HUE
    : before?.selectable
    ? before.hue
    : freshHue(stats.value.compounds);
  const toggle = (): boolean =>
    changeTuning(
      `${selectable ? "Hide" : "Offer"} ${name}`,
      (revision) => setCompoundHue(revision, id, hue),
    );
  return (
    <Toggle
      label={`Offer ${name}`}
      hideLabel
      checked={selectable}
      onChange={() => toggle() || redraw(0)}
    />
  );
}

export function IdentityRows(): JSX.Element {
  const fixed = canRename(tuning.value) ? undefined : "This game's names are fixed.";
  return (
    <>
      <Row label="Name" help={fixed ?? LONG_NAMES.help} cell={nameCell} />
      <Row label="Short name" help={fixed ?? SHORT_NAMES.help} cell={shortNameCell} />
      <Row
        label="Colour"
        cell={(compound, name) => <ColourCell compound={compound} name={name} />}
      />
      <Row
        label="Offered to players"
        help="A hidden compound frees its slot, though a changer can still fit it."
        cell={(compound, name) => <OfferedCell compound={compound} name={name} />}
      />
    </>
  );
}
