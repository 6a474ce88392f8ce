import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { tuningOf } from "../../editor/tuning.ts";
import { COLOUR } from "../../formats/tuning/compound-edits.ts";
import { COMPOUND_ATTRIBUTES } from "../../formats/tuning/kart-stats.ts";
import { keyInFile } from "../../formats/tuning/values.ts";
import { Button } from "../ui/Button.tsx";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Toggle } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { AddCompound } from "./AddCompound.tsx";
import { IdentityRows, LifeScaleRow, ValueRow } from "./CompoundRows.tsx";
import { FindingsAbout } from "./FindingsAbout.tsx";
import { showHiddenSlots, shownCompounds } from "./lab.ts";

const { tuning } = tuningOf(workspace);

/** An attribute goes under the first topic that matches it. */
const TOPICS = [
  { title: "Life", holds: /^maxLife/ },
  {
    title: "Required but unused",
    holds: /^(?:minLifeTurning|usageMultiplierTraction|doGripBasedTurning)$/,
  },
  { title: "Bars and computer karts", holds: /^minLife/ },
  { title: "Wear shared between the lives", holds: /Transfer/ },
  { title: "Low-grip ground", holds: /^lowGrip/ },
  { title: "How the curves apply", holds: /^initialBonus|Constant$|^doSubstractive/ },
  { title: "What wears it", holds: /./ },
];

const BY_TOPIC = Map.groupBy(
  COMPOUND_ATTRIBUTES.filter((attribute) => attribute !== COLOUR),
  ({ property }) => TOPICS.find(({ holds }) => holds.test(property))!.title,
);
const FOLDED = TOPICS.slice(1).map(({ title }) => title).reverse();

function rowsOf(title: string): JSX.Element[] {
  return BY_TOPIC.get(title)!
    .filter((attribute) => keyInFile(tuning.value, attribute))
    .map((attribute) => <ValueRow key={attribute.key} attribute={attribute} />);
}

function Topic(
  { title, children }: { title: string; children: JSX.Element[] },
): JSX.Element | null {
  const open = useSignal(false);
  if (children.length === 0) return null;
  return (
    <tbody>
      <tr class="value-topic">
        <th scope="rowgroup" colspan={shownCompounds.value.length + 1}>
          <Button
            variant="quiet"
            small
            icon={open.value ? ChevronDown : ChevronRight}
            aria-expanded={open.value}
            onClick={() => open.value = !open.value}
          >
            {title} <span class="muted">{children.length}</span>
          </Button>
        </th>
      </tr>
      {open.value && children}
    </tbody>
  );
}

export function CompoundsTab(): JSX.Element {
  return (
    <Panel
      title="Compounds side by side"
      class="value-grid"
      actions={
        <>
          <Toggle
            label="Show hidden slots"
            checked={showHiddenSlots.value}
            onChange={(on) => showHiddenSlots.value = on}
          />
          <AddCompound />
        </>
      }
    >
      <Table label="Values of each compound">
        <thead>
          <tr>
            <th scope="col">Value</th>
            {shownCompounds.value.map((compound) => (
              <th key={compound.id} scope="col">
                <CompoundChip compound={compound} named />{" "}
                <small title="Its number on a tyre changer">#{compound.id}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rowsOf("Life")}
          <LifeScaleRow />
          <IdentityRows />
        </tbody>
        {FOLDED.map((title) => <Topic key={title} title={title}>{rowsOf(title)}</Topic>)}
      </Table>
      <FindingsAbout field={/^tyres\./} />
    </Panel>
  );
}
