import { Copy, Crosshair, FileCode, Navigation, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { openDrive } from "../../drive/request.ts";
import { eventOf } from "../../editor/event.ts";
import { findingsOf, isAbout } from "../../editor/track/findings.ts";
import { type LandedItem, runUpTo } from "../../editor/track/ground.ts";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { assistantOf } from "../../editor/track/pit-assistant.ts";
import type { ItemValues } from "../../formats/track/item-edits.ts";
import {
  FUEL_COMPOUND,
  isPitItem,
  ITEM_KINDS,
  type ItemKind,
  LARGEST_PIT_VALUE,
} from "../../formats/track/items.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { distance, type Vec3 } from "../../lib/vec3.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { FindingList } from "../ui/Feedback.tsx";
import { NumberField, SelectField, TextField, Toggle } from "../ui/Field.tsx";
import { Fold } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { describeGround } from "./ground-words.ts";
import { ItemChip, lookOf } from "./ItemChip.tsx";
import { type ItemChoice, pitChoices, showInSource, sideTab } from "./view-state.ts";
import { showSelection } from "./ViewControls.tsx";

const { proofs, proving } = assistantOf(workspace);
const { applyFix, currentFindings } = findingsOf(workspace);
const { changeSelection, deleteSelection, duplicateSelection } = itemActionsOf(workspace);
const { course } = trackOf(workspace);
const { raceItems } = itemsOf(workspace);
const { compounds } = eventOf(workspace);

const FURTHEST_METRES = 100_000;

interface SelectionProps {
  /** Never empty. */
  selected: readonly LandedItem[];
}

/** The value that all have in common, or null. */
function shared<Value>(
  selected: readonly LandedItem[],
  read: (item: LandedItem) => Value,
): Value | null {
  const first = read(selected[0]);
  return selected.every((item) => read(item) === first) ? first : null;
}

function set(values: ItemValues): void {
  changeSelection("Change", () => values);
}

function choiceKey({ kind, compound }: ItemChoice): string {
  return `${kind} ${compound}`;
}

function KindField({ selected }: SelectionProps): JSX.Element {
  const choices = new Map(
    [
      ...pitChoices.value,
      ...compounds.value.map(({ id }): ItemChoice => ({ kind: "tyre-change", compound: id })),
      ...(Object.keys(ITEM_KINDS) as ItemKind[]).map((kind) => ({ kind, compound: -1 })).filter((
        choice,
      ) => !isPitItem(choice)),
      ...selected.map(({ kind, compound }) => ({ kind, compound })),
    ].map((choice) => [choiceKey(choice), choice]),
  );
  const value = shared(selected, choiceKey);
  const options = [...choices].map(([key, choice]) => ({ value: key, label: lookOf(choice).name }));
  return (
    <SelectField
      label="Kind"
      value={value ?? ""}
      options={value ? options : [{ value: "", label: "Mixed", disabled: true }, ...options]}
      onChange={(key) => set(choices.get(key)!)}
    />
  );
}

function PositionFields({ selected }: SelectionProps): JSX.Element {
  const withPart = ([x, y, z]: Vec3, axis: number, value: number): Vec3 => [
    axis === 0 ? value : x,
    axis === 1 ? value : y,
    axis === 2 ? value : z,
  ];
  return (
    <div class="track-fields">
      {["x", "y", "z"].map((name, axis) => (
        <NumberField
          key={name}
          label={name}
          unit="m"
          decimals={3}
          step={0.1}
          min={-FURTHEST_METRES}
          max={FURTHEST_METRES}
          placeholder="mixed"
          value={shared(selected, ({ position }) => position[axis])}
          onChange={(value) =>
            changeSelection(
              "Move",
              ({ position }) => ({ position: withPart(position, axis, value) }),
            )}
        />
      ))}
    </div>
  );
}

function describeLanding({ drop, position, landing }: LandedItem): string {
  if (!drop) return "It stays exactly where it is written.";
  if (!landing.ground) return "There is no ground under it, so it stays where it is written.";
  const fall = formatDecimal(distance(position, landing.position), 2);
  return `Drops ${fall} m to y ${formatDecimal(landing.position[1], 2)}, onto ${
    describeGround(landing.ground)
  }.`;
}

/** What the assistant measured, or the way to have it measured. */
function StopCost({ item }: { item: LandedItem }): JSX.Element | null {
  const place = raceItems.value.indexOf(item);
  if (!isPitItem(item) || place < 0 || !course.value?.driveline) return null;
  const lost = proofs.value?.find((proof) => proof.item === place && !proof.reverse)?.timeLost;
  const measure = (): void => {
    sideTab.value = "assistant";
    if (!proofs.peek()) void proving.start();
  };
  return (
    <div class="row track-landing">
      {typeof lost === "number" && (
        <span>
          {lost < 0 ? "Gains" : "Costs"} {formatDecimal(Math.abs(lost), 1)} s against a normal lap.
        </span>
      )}
      <Button small onClick={measure}>
        {proofs.value ? "Details" : "What does this stop cost?"}
      </Button>
    </div>
  );
}

function RareFields({ selected }: SelectionProps): JSX.Element {
  return (
    <Fold title="More">
      <TextField
        label="Name"
        help="Only for you: the game never reads it."
        value={shared(selected, ({ id }) => id) ?? ""}
        onChange={(id) => set({ id })}
      />
      {selected.every(isPitItem) && (
        <NumberField
          label="Compound number"
          help={`${FUEL_COMPOUND} is fuel, and higher numbers swap the kart.`}
          whole
          min={1}
          max={LARGEST_PIT_VALUE}
          value={shared(selected, ({ compound }) => compound)}
          onChange={(compound) => set({ compound })}
        />
      )}
      <Toggle
        label="Drop to the ground"
        checked={selected.every(({ drop }) => drop)}
        onChange={(drop) => set({ drop })}
      />
      <Toggle
        label="Only in capture the flag"
        checked={selected.every(({ ctf }) => ctf)}
        onChange={(ctf) => set({ ctf })}
      />
    </Fold>
  );
}

function Actions({ selected: [first] }: SelectionProps): JSX.Element {
  const { origin, line, element, landing } = first;
  const range = { from: element.start, to: element.tagEnd };
  return (
    <div class="track-actions">
      <IconButton small icon={Crosshair} label="Show in 3D" onClick={showSelection} />
      <IconButton
        small
        icon={FileCode}
        label="Show in the source"
        onClick={() => showInSource(origin, { line, range })}
      />
      <IconButton
        small
        icon={Navigation}
        label="Drive up to it"
        onClick={() => openDrive({ from: runUpTo(course.peek()!, landing.position) })}
      />
      <IconButton small icon={Copy} label="Duplicate" onClick={duplicateSelection} />
      <IconButton small icon={Trash2} label="Delete" onClick={deleteSelection} />
    </div>
  );
}

export function Inspector({ selected }: SelectionProps): JSX.Element {
  const only = selected.length === 1 ? selected[0] : undefined;
  const pits = selected.filter(isPitItem);
  const findings = only ? currentFindings.value.filter((finding) => isAbout(finding, only)) : [];
  return (
    <section class="track-inspector stack" aria-label="Selection">
      <div class="track-heading">
        {only && <ItemChip item={only} />}
        <h2>{only ? lookOf(only).name : `${selected.length} items`}</h2>
        <Actions selected={selected} />
      </div>
      <div class="track-fields">
        <KindField selected={selected} />
        {pits.length > 0 && (
          <NumberField
            label="Stop time"
            unit="s"
            whole
            min={0}
            max={LARGEST_PIT_VALUE}
            placeholder="mixed"
            value={shared(pits, ({ stopTime }) => stopTime)}
            onChange={(stopTime) => set({ stopTime })}
          />
        )}
      </div>
      <PositionFields selected={selected} />
      {only && <p class="track-landing muted">{describeLanding(only)}</p>}
      {only && <StopCost item={only} />}
      <FindingList findings={findings} onFix={applyFix} />
      <RareFields selected={selected} />
    </section>
  );
}
