import type { JSX } from "preact";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { type Attribute, attributeOf, ATTRIBUTES } from "../../formats/tuning/attributes.ts";
import { applyNumber } from "../../formats/tuning/expression.ts";
import { type KartStats, kartStats } from "../../formats/tuning/kart-stats.ts";
import { fuelHasMass } from "../../formats/tuning/response.ts";
import { spellReplacement } from "../../formats/tuning/spelling.ts";
import { combine, type Layer, layersFor, type Tuning } from "../../formats/tuning/tuning.ts";
import { readsAttribute } from "../../formats/tuning/values.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { capitalize } from "../../lib/words.ts";
import { METRES_PER_KILOMETRE } from "../../sim/kart/tank.ts";
import { Callout } from "../ui/Feedback.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { trackName, workspace } from "../workspace.ts";
import { RowHead, ValueField } from "./cells.tsx";
import { FindingsAbout } from "./FindingsAbout.tsx";
import { kartChoice, reference } from "./lab.ts";

const { course } = trackOf(workspace);
const { changeTuning, tuning } = tuningOf(workspace);

const MASSES = [attributeOf("mass", "value"), attributeOf("virtualmass", "value")];
const EDITED = [...ATTRIBUTES.filter(({ group }) => group === "fuel"), ...MASSES];

interface Consequence {
  label: string;
  unit: string;
  of: (stats: KartStats) => number;
}

function rangeInKm({ fuel }: KartStats): number {
  return fuel.capacity / fuel.consumption;
}

function withMass(cost: (stats: KartStats) => number): (stats: KartStats) => number {
  return (stats) => fuelHasMass(stats) ? cost(stats) : 0;
}

// deno-fmt-ignore
const FULL_TANK: readonly Consequence[] = [
  { label: "Takes to fill", unit: "s", of: ({ fuel }) => fuel.capacity * fuel.stopRate },
  { label: "Weighs", unit: "kg", of: ({ fuel }) => fuel.capacity * fuel.massReal },
  { label: "Costs top speed", unit: "m/s", of: withMass(({ fuel }) => fuel.capacity * fuel.maxSpeedDecrease) },
  { label: "Widens the tightest turn", unit: "%", of: withMass(({ fuel }) => 100 * fuel.capacity * fuel.turnRadiusIncrease) },
  { label: "Adds to cornering wear", unit: "%", of: ({ fuel, virtualmass }) => 100 * fuel.capacity * fuel.massVirtual / virtualmass.value },
];

/** From the base to the class, or the base alone. */
function layersOf(file: Tuning, kartClass: string | undefined): Layer[] {
  if (kartClass === undefined) return [file.base];
  const all = layersFor(file, { difficulty: kartChoice.value.difficulty, kartClass });
  return all.slice(0, all.indexOf(file.classes.get(kartClass)!) + 1);
}

function ClassCell(
  { attribute, kartClass }: { attribute: Attribute; kartClass?: string },
): JSX.Element {
  const { key, label } = attribute;
  const [own, theirs] = [tuning.value, reference.value.tuning].map((file) =>
    layersOf(file, kartClass)
  );
  const [text, theirText] = [own, theirs].map((layers) =>
    layers.at(-1)?.values.get(key)?.value ?? ""
  );
  const whose = kartClass === undefined ? "the base" : `the ${kartClass} class`;
  const write = (to: string): boolean =>
    changeTuning(
      `Set ${label.toLowerCase()} of ${whose}`,
      (revision) => revision.set(own.at(-1)!, key, to),
    );
  const isComparable = theirs.length > 0 && readsAttribute(reference.value.tuning, attribute);
  const ownIfReset = [...own.slice(0, -1), ...theirs.slice(-1)];
  return (
    <td>
      <ValueField
        attribute={attribute}
        whose={whose}
        value={combine(own, key, applyNumber) ?? NaN}
        was={isComparable && text !== theirText ? combine(ownIfReset, key, applyNumber) : undefined}
        note={/^[*/+]/.test(text) && text !== "*1" ? `base ${text.replace("*", "× ")}` : undefined}
        onChange={(value) => write(spellReplacement(value))}
        onReset={() => write(theirText)}
      />
    </td>
  );
}

function TankTable({ classes }: { classes: string[] }): JSX.Element {
  const karts = classes.map((kartClass) =>
    kartStats(tuning.value, { ...kartChoice.value, kartClass })
  );
  const lapLength = course.value?.driveline?.lapLength;
  const laps = (stats: KartStats): number => rangeInKm(stats) * METRES_PER_KILOMETRE / lapLength!;
  const rows = [
    { label: "Lasts", unit: "km", of: rangeInKm },
    ...lapLength ? [{ label: `Lasts on ${trackName.value}`, unit: "laps", of: laps }] : [],
    ...FULL_TANK,
  ];
  return (
    <Table label="What a full tank gives and costs">
      <thead>
        <tr>
          <th scope="col">A full tank</th>
          {classes.map((name) => <th key={name} scope="col" class="number">{capitalize(name)}</th>)}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, unit, of }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {karts.map(of).map((value, at) => (
              <td key={at} class="number">
                {Number.isFinite(value) ? `${formatDecimal(value, 1)} ${unit}` : "–"}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function FuelTab(): JSX.Element {
  const classes = [...tuning.value.classes.keys()];
  return (
    <>
      <Panel
        title="Range and cost"
        about="On full throttle, with fuel on. The costs shrink as the tank empties."
      >
        <TankTable classes={classes} />
      </Panel>
      <Panel
        title="Fuel and mass by class"
        about="A class follows the base until you type a figure of its own."
        class="value-grid fuel-grid"
      >
        {!tuning.value.base.values.has("fuel.capacity") && (
          <Callout>
            This game sets fuel in its race menu, so the figures here are the current game's.
          </Callout>
        )}
        <Table label="Fuel and mass of each class">
          <thead>
            <tr>
              <th scope="col">Value</th>
              {["base", ...classes].map((name, at) => (
                <th key={at} scope="col">{capitalize(name)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {EDITED.filter((attribute) => readsAttribute(tuning.value, attribute)).map((
              attribute,
            ) => (
              <tr key={attribute.key}>
                <RowHead label={attribute.label} unit={attribute.unit} help={attribute.help} />
                <ClassCell attribute={attribute} />
                {classes.map((name) => (
                  <ClassCell key={name} attribute={attribute} kartClass={name} />
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
        <FindingsAbout field={/^(?:fuel|mass|virtualmass)\./} />
      </Panel>
    </>
  );
}
