// A track's race data as things with handles. Each edit is one step, and leaves its thing selected.
import { computed, type ReadonlySignal } from "@preact/signals";
import { writeChecks } from "../../formats/track/check-edits.ts";
import * as edits from "../../formats/track/layout-edits.ts";
import { readQuads } from "../../formats/track/quads.ts";
import { checkElements, readRaceLayout } from "../../formats/track/race-layout.ts";
import { sceneRoot } from "../../formats/track/scene-root.ts";
import type { Check, Quad } from "../../formats/track/track.ts";
import {
  elementsWrittenBy,
  removeElement,
  setAttributes,
  writeEmptyElement,
} from "../../formats/xml/edit.ts";
import { childrenNamed, type XmlElement } from "../../formats/xml/tree.ts";
import { isAdded } from "../../lane/marks.ts";
import { readOr } from "../../lib/problem.ts";
import { applyChanges, changesBetween, type TextChange } from "../../lib/text.ts";
import { cross, dot, subtract, type Vec3 } from "../../lib/vec3.ts";
import { counted } from "../../lib/words.ts";
import { relinked, ringOf, withChecks } from "../../sim/track/check-ring.ts";
import { locate } from "../../sim/track/place.ts";
import { lineAcross } from "../../sim/track/road-span.ts";
import { part } from "../workspace.ts";
import { poseAt } from "./ground.ts";
import { trackOf } from "./loaded-track.ts";

export type RaceLayer = "checks" | "grid" | "quads" | "objects";

export interface Piece {
  layer: RaceLayer;
  /** Among those of its layer. The grid itself is -1, before its `<start>` elements. */
  index: number;
  name: string;
  /** Null for the grid itself, which a scene need not have an element for. */
  element: XmlElement | null;
  handles: readonly Vec3[];
}

/** The slot whose handle stretches the grid: far enough back to aim by. */
const HANDLE_SLOT = 7;
const LEAST_SPACING = 0.5;

export function kindOfLayer(layer: RaceLayer): "scene" | "quads" {
  return layer === "quads" ? "quads" : "scene";
}

export const raceDataOf = part((workspace) => {
  const { documents } = workspace;
  const { course } = trackOf(workspace);
  const textOf = (layer: RaceLayer): string => documents[kindOfLayer(layer)].value?.text ?? "";
  const rootOf = (layer: RaceLayer): XmlElement => sceneRoot(textOf(layer), kindOfLayer(layer));

  /** From the text, since the course follows it only after a pause. */
  const quads = computed((): Quad[] => readOr(() => readQuads(textOf("quads"), "").quads, []));

  const READERS: Record<RaceLayer, () => Omit<Piece, "layer">[]> = {
    checks: () =>
      checkElements(rootOf("checks")).flatMap((element, index) => {
        const check = course.value?.track.checks[index];
        if (check?.type !== "line") return [];
        const name = `${check.kind === "lap" ? "Lap line" : "Check line"} ${index}`;
        return { index, name, element, handles: [check.p1, check.p2] };
      }),
    grid: () => [
      ...course.value?.driveline
        ? [{
          index: -1,
          name: "Start grid",
          element: null,
          handles: [course.value.startPose(HANDLE_SLOT).position],
        }]
        : [],
      ...childrenNamed(rootOf("grid"), "start").flatMap((element, index) => {
        const start = course.value?.track.startGrid.overrides[index];
        return start
          ? { index, name: `Start position ${start.slot + 1}`, element, handles: [start.position] }
          : [];
      }),
    ],
    quads: () =>
      childrenNamed(rootOf("quads"), "quad").slice(0, quads.value.length)
        .map((element, index) => ({
          index,
          name: `Quad ${index}`,
          element,
          handles: quads.value[index].corners,
        })),
    objects: () =>
      childrenNamed(rootOf("objects"), "library").map((element, index) => {
        const { name, position } = edits.readLibraryObject(element);
        return { index, name, element, handles: [position] };
      }),
  };

  /** Without those of a pit lane, which are made anew from its description. */
  const pieces = Object.fromEntries(
    (Object.keys(READERS) as RaceLayer[]).map((layer) => [
      layer,
      computed(() =>
        READERS[layer]().filter(({ element }) => !element || !isAdded(element)).map((
          piece,
        ): Piece => ({ ...piece, layer }))
      ),
    ]),
  ) as Record<RaceLayer, ReadonlySignal<Piece[]>>;

  /** The grid itself counts as selected while nothing else of its layer is. */
  function selectedIn(layer: RaceLayer): Piece | undefined {
    const starts = workspace.selection.value[documents[kindOfLayer(layer)].value?.id ?? ""] ?? [];
    return pieces[layer].value.findLast(({ element }) =>
      !element || starts.includes(element.start)
    );
  }

  function selectPiece(piece: Piece | undefined): void {
    const id = piece?.element && documents[kindOfLayer(piece.layer)].peek()!.id;
    workspace.selection.value = id ? { [id]: [piece.element!.start] } : {};
  }

  function change(
    label: string,
    layer: RaceLayer,
    changes: TextChange[],
    selects?: number[],
  ): void {
    const kind = kindOfLayer(layer);
    workspace.dispatch({
      label,
      changes: { [kind]: changes },
      selection: selects && { [kind]: selects },
    });
  }

  /** The checks, each switching on the next round the lap. */
  function linked(checks: Check[]): Check[] {
    const { driveline } = course.peek()!;
    return driveline ? relinked(withChecks(course.peek()!, checks), driveline) : checks;
  }

  /** A line that passes another changes the order, and only then is the ring written anew. */
  function moveCheckEnd(index: number, end: number, to: Vec3): TextChange[] {
    const ground = course.peek()!;
    const line = ground.track.checks[index] as Check & { type: "line" };
    const ends = [line.p1, line.p2].with(end, to);
    // An upright line has one height, which must lie under the road at both ends.
    const lowest = Math.min(ends[0][1], ends[1][1]);
    const [p1, p2] = ends.map(([x, y, z]): Vec3 => [x, line.upright ? lowest : y, z]);
    const moved = ground.track.checks.with(index, { ...line, p1, p2 });
    const orderOf = (checks: Check[]): string =>
      JSON.stringify(ground.driveline && ringOf(withChecks(ground, checks), ground.driveline));
    return writeChecks(
      textOf("checks"),
      orderOf(moved) === orderOf(ground.track.checks) ? moved : linked(moved),
    );
  }

  /** Both spacings grow with the handle's distance, along and across the road, from the first slot. */
  function stretchGrid(to: Vec3): TextChange[] {
    const ground = course.peek()!;
    const { forwardsDistance, sidewardsDistance } = ground.track.startGrid;
    const { position, forward, up } = ground.startPose(HANDLE_SLOT);
    const [offset, right] = [subtract(to, position), cross(up, forward)];
    const side = Math.sign(
      dot(subtract(position, locate(ground.driveline!, position).node.centre), right),
    );
    const widened = Math.abs(sidewardsDistance) + 2 * side * dot(offset, right);
    const tenths = (metres: number): number =>
      Math.max(LEAST_SPACING, Math.round(10 * metres) / 10);
    return edits.setGridSpacing(textOf("grid"), {
      forwardsDistance: tenths(forwardsDistance - dot(offset, forward) / (HANDLE_SLOT + 1)),
      sidewardsDistance: (Math.sign(sidewardsDistance) || 1) * tenths(widened),
    });
  }

  function moveHandle(
    { layer, index, name, element, handles }: Piece,
    handle: number,
    to: Vec3,
  ): void {
    const moves = {
      checks: () => moveCheckEnd(index, handle, to),
      grid: () => element ? setAttributes(element, edits.startAttributes(to)) : stretchGrid(to),
      quads: () => edits.moveCorner(rootOf("quads"), handles[handle], to),
      objects: () => setAttributes(element!, edits.libraryAttributes({ position: to })),
    };
    change(`Move ${name.toLowerCase()}`, layer, moves[layer]());
  }

  function removePiece({ layer, index, name, element }: Piece): void {
    if (!element || layer === "quads") return;
    const text = textOf(layer);
    if (layer !== "checks") return change(`Delete ${name}`, layer, [removeElement(text, element)]);
    const without = applyChanges(text, edits.removeCheck(text, index));
    const { checks } = readRaceLayout(without);
    if (!checks.some(({ type, kind }) => type === "line" && kind !== "lap")) {
      return workspace.notify("A lap needs one check line at least. Add another first.", "error");
    }
    const mended = applyChanges(without, writeChecks(without, linked(checks)));
    change(`Delete ${name.toLowerCase()}`, layer, changesBetween(text, mended), []);
  }

  /** Across the road nearest to a place, and linked into the ring. */
  function addCheckLine(near: Vec3): void {
    const ground = course.peek()!;
    if (!ground.driveline) return workspace.notify("Without a driveline there is no road to span.");
    const line = lineAcross(ground, locate(ground.driveline, near).node);
    const added: Check = {
      type: "line",
      ...line,
      kind: "activate",
      active: false,
      otherIds: [],
      sameGroup: [],
      line: 0,
    };
    const changes = writeChecks(textOf("checks"), linked([...ground.track.checks, added]));
    change("Add a check line", "checks", changes, elementsWrittenBy(changes));
  }

  function addLines(label: string, layer: RaceLayer, lines: string[]): void {
    const changes = edits.addToScene(textOf(layer), lines);
    change(label, layer, changes, elementsWrittenBy(changes));
  }

  function addStart(position: Vec3): void {
    const [x, , z] = poseAt(course.peek()!, position).forward;
    const h = `${Math.round(Math.atan2(x, z) * 180 / Math.PI)}`;
    addLines("Add a start position", "grid", [
      writeEmptyElement("start", { ...edits.startAttributes(position), h }),
    ]);
  }

  /** Each gets an id of its own, since the game's scripts and attached items go by it. */
  function objectLines(objects: readonly edits.LibraryObject[]): string[] {
    const taken = new Set(
      pieces.objects.peek().map(({ element }) => edits.readLibraryObject(element!).id),
    );
    return objects.map((object) => {
      let id = object.id || object.name;
      for (let number = 1; taken.has(id); number++) id = `${object.name}.${number}`;
      taken.add(id);
      return writeEmptyElement("library", edits.libraryAttributes({ ...object, id }));
    });
  }

  function addObjects(objects: readonly edits.LibraryObject[], gesture?: string): void {
    const changes = edits.addToScene(textOf("objects"), objectLines(objects));
    const label = `Add ${counted(objects.length, "object")}`;
    workspace.dispatch({
      label,
      changes: { scene: changes },
      selection: { scene: elementsWrittenBy(changes) },
      gesture,
    });
  }

  return {
    quads,
    pieces,
    selectedIn,
    selectPiece,
    change,
    textOf,
    moveHandle,
    removePiece,
    addCheckLine,
    addStart,
    addObjects,
  };
});
