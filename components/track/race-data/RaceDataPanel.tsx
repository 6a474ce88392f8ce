import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { trackOf } from "../../../editor/track/loaded-track.ts";
import { type Piece, raceDataOf, type RaceLayer } from "../../../editor/track/race-data.ts";
import * as edits from "../../../formats/track/layout-edits.ts";
import { setAttributes } from "../../../formats/xml/edit.ts";
import { formatDecimal } from "../../../lib/numbers.ts";
import type { Vec3 } from "../../../lib/vec3.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Callout } from "../../ui/Feedback.tsx";
import { NumberField, SelectField, Toggle } from "../../ui/Field.tsx";
import { Fold } from "../../ui/Layout.tsx";
import { workspace } from "../../workspace.ts";
import { lookAt } from "../view-state.ts";
import { adding, library } from "./handles.ts";

const { course, trackFiles } = trackOf(workspace);
const data = raceDataOf(workspace);

const FURTHEST_METRES = 100_000;
const BARRIER = /barrier|fence|barrel/i;

const LAYERS = {
  checks: {
    title: "Check lines",
    help:
      "A lap counts once a kart has crossed each line in turn. The arrows show that order, which is kept whole as you edit.",
    handles: ["One end", "Other end"],
    add: "Add a line",
  },
  grid: {
    title: "Start grid",
    help:
      "The grid follows the road back from the line, in both directions. Drag its handle to stretch it.",
    handles: ["Position"],
    add: "Add a start position",
  },
  quads: {
    title: "Driveline",
    help: "Click the road to select a quad. A corner moves in every quad that shares it.",
    handles: ["Entry left", "Entry right", "Exit right", "Exit left"],
    add: "",
  },
  objects: {
    title: "Objects",
    help: "Barriers and other objects from the game's library, or the track's own.",
    handles: ["Position"],
    add: "Place it",
  },
};

const GRID_FIELDS = [
  ["kartsPerRow", "Karts in a row", ""],
  ["forwardsDistance", "From kart to kart", "m"],
  ["sidewardsDistance", "Side to side", "m"],
  ["upwardsDistance", "Above the road", "m"],
] as const;

const DIRECTIONS = [
  { value: "", label: "Both" },
  { value: "forward", label: "Forward only" },
  { value: "reverse", label: "Reverse only" },
] as const;

function HandleFields({ piece }: { piece: Piece }): JSX.Element {
  const names = LAYERS[piece.layer].handles;
  return (
    <>
      {piece.handles.map((position, handle) => (
        <div key={handle} class="track-fields" role="group" aria-label={names[handle]}>
          {["x", "y", "z"].map((axis, at) => (
            <NumberField
              key={axis}
              label={at === 0 && names.length > 1 ? `${names[handle]} x` : axis}
              unit="m"
              decimals={3}
              step={0.25}
              min={-FURTHEST_METRES}
              max={FURTHEST_METRES}
              value={position[at]}
              onChange={(to) =>
                data.moveHandle(piece, handle, position.with(at, to) as unknown as Vec3)}
            />
          ))}
        </div>
      ))}
    </>
  );
}

function GridFields(): JSX.Element {
  const grid = course.value!.track.startGrid;
  return (
    <div class="fields">
      {GRID_FIELDS.map(([key, label, unit]) => (
        <NumberField
          key={key}
          label={label}
          unit={unit}
          whole={!unit}
          step={unit ? 0.1 : 1}
          min={{
            kartsPerRow: 1,
            sidewardsDistance: -50,
            forwardsDistance: 0.1,
            upwardsDistance: 0,
          }[key]}
          max={50}
          value={grid[key]}
          onChange={(to) =>
            data.change(
              "Change the start grid",
              "grid",
              edits.setGridSpacing(data.textOf("grid"), { [key]: to }),
            )}
        />
      ))}
    </div>
  );
}

function QuadFlags({ piece: { index, element } }: { piece: Piece }): JSX.Element {
  const { aiIgnore, invisible, onlyIn } = data.quads.value[index];
  const set = (flags: Parameters<typeof edits.setQuadFlags>[2]): void =>
    data.change(
      `Change quad ${index}`,
      "quads",
      edits.setQuadFlags(data.textOf("quads"), element!, flags),
    );
  return (
    <>
      <Toggle
        label="Computer karts keep out"
        help="Of a branch that enters it."
        checked={aiIgnore}
        onChange={(to) => set({ aiIgnore: to })}
      />
      <Toggle
        label="Left off the minimap"
        checked={invisible}
        onChange={(to) => set({ invisible: to })}
      />
      <SelectField
        label="Direction"
        value={onlyIn ?? ""}
        options={DIRECTIONS}
        onChange={(to) => set({ onlyIn: to || null })}
      />
    </>
  );
}

function Heading({ piece: { layer, index, name, element } }: { piece: Piece }): JSX.Element {
  const object = layer === "objects" ? edits.readLibraryObject(element!) : null;
  const turn = (degrees: number): void => {
    const attributes = object
      ? edits.libraryAttributes({ rotation: [object.rotation[0], degrees, object.rotation[2]] })
      : { h: formatDecimal(degrees) };
    data.change(`Turn ${name}`, layer, setAttributes(element!, attributes));
  };
  const value = object?.rotation[1] ?? course.value!.track.startGrid.overrides[index].heading;
  return (
    <NumberField
      label="Heading"
      unit="°"
      step={5}
      decimals={1}
      min={-720}
      max={720}
      value={value}
      onChange={turn}
    />
  );
}

function PieceFields({ piece }: { piece: Piece }): JSX.Element {
  if (!piece.element) return <GridFields />;
  if (piece.layer === "quads") {
    return (
      <>
        <QuadFlags piece={piece} />
        <Fold title="Corners">
          <HandleFields piece={piece} />
        </Fold>
      </>
    );
  }
  return (
    <>
      <HandleFields piece={piece} />
      {piece.layer !== "checks" && <Heading piece={piece} />}
    </>
  );
}

/** Barriers come first. */
function libraryNames(): string[] {
  const { folder, game } = trackFiles.value!;
  const names = [...folder.paths, ...game?.paths ?? []].flatMap((path) =>
    /^library\/([^/]+)\/node\.xml$/.exec(path)?.[1] ?? []
  );
  return [...new Set(names)].sort((a, b) =>
    Number(BARRIER.test(b)) - Number(BARRIER.test(a)) || a.localeCompare(b)
  );
}

function Adding({ layer }: { layer: RaceLayer }): JSX.Element | null {
  const names = layer === "objects" ? libraryNames() : [];
  const chosen = names.includes(library.value) ? library.value : names[0];
  // A start position holds in both directions, so on a lap the grid serves better.
  if (!LAYERS[layer].add || (layer === "grid" && course.value!.driveline)) return null;
  if (layer === "objects" && !chosen) {
    return <Callout>Objects come from the game's library, and no game was found.</Callout>;
  }
  const arm = (): void => {
    library.value = chosen ?? "";
    adding.value = !adding.value;
  };
  return (
    <>
      {chosen && (
        <SelectField
          label="New object"
          value={chosen}
          options={names.map((value) => ({ value, label: value.replace(/^stklib_/, "") }))}
          onChange={(to) => library.value = to}
        />
      )}
      <Button icon={Plus} aria-pressed={adding.value} onClick={arm}>{LAYERS[layer].add}</Button>
      {adding.value && (
        <small role="status">Now click the ground, or press Enter in the view.</small>
      )}
    </>
  );
}

export default function RaceDataPanel({ layer }: { layer: RaceLayer }): JSX.Element {
  const { title, help } = LAYERS[layer];
  const [pieces, selected] = [data.pieces[layer].value, data.selectedIn(layer)];
  const choose = (at: number): void => {
    data.selectPiece(pieces[at]);
    if (pieces[at]) lookAt(pieces[at].handles);
  };
  return (
    <section class="track-inspector stack" aria-label={title}>
      <div class="track-heading">
        <h2>{title}</h2>
        {selected?.element && layer !== "quads" && (
          <IconButton
            small
            icon={Trash2}
            label={`Delete ${selected.name}`}
            onClick={() => data.removePiece(selected)}
          />
        )}
      </div>
      <p class="track-landing muted">{help}</p>
      {pieces.some(({ element }) => element) && (
        <SelectField
          label="Selected"
          value={selected ? pieces.indexOf(selected) : -1}
          options={[
            { value: -1, label: "Nothing" },
            ...pieces.map(({ name }, value) => ({ value, label: name })),
          ]}
          onChange={choose}
        />
      )}
      {selected && <PieceFields key={`${layer} ${selected.index}`} piece={selected} />}
      <Adding layer={layer} />
    </section>
  );
}
