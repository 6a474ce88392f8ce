// Keeps what is drawn in step with the open track and the editor's state.
import { computed, effect } from "@preact/signals";
import type { Mesh } from "three";
import { eventOf } from "../../../editor/event.ts";
import { type LandedItem, shiftedPosition } from "../../../editor/track/ground.ts";
import { itemsOf } from "../../../editor/track/items.ts";
import { trackOf } from "../../../editor/track/loaded-track.ts";
import { attachedAt } from "../../../formats/track/animation.ts";
import type { NewItem } from "../../../formats/track/item-edits.ts";
import type { Course } from "../../../sim/track/course.ts";
import { Vector } from "../../../sim/vector.ts";
import { disposeObject } from "../../../view/dispose.ts";
import type { Stage } from "../../../view/stage.ts";
import * as layers from "../../../view/track/course-strokes.ts";
import { invisibleWallLayer, surfaceLayer } from "../../../view/track/ground-layers.ts";
import { itemCaption, itemLook } from "../../../view/track/item-look.ts";
import { fallStrokes, reachStroke, selectionStroke } from "../../../view/track/item-strokes.ts";
import type { ItemsView } from "../../../view/track/items-view.ts";
import { SketchView } from "../../../view/track/sketch-view.ts";
import type { Stroke } from "../../../view/track/sketch.ts";
import { TrackView } from "../../../view/track/track-view.ts";
import { drawLane, previewedPlace } from "../../lane/drawing.ts";
import { workspace } from "../../workspace.ts";
import { raceDataStrokes } from "../race-data/handles.ts";
import { drawnFindings, type Layer, pitDrawings, shownLayers } from "../view-state.ts";
import {
  cameraMode,
  dragOffset,
  ghosts,
  hoveredCheck,
  pictureProgress,
  posing,
  trackTime,
  unreadablePictures,
} from "./state.ts";

const { bare, course, reverseCourse } = trackOf(workspace);
const { items, selection } = itemsOf(workspace);
const { compounds } = eventOf(workspace);

const THIN = 1.5;
const THICK = 3;

function isShown(layer: Layer): boolean {
  return shownLayers.value.includes(layer);
}

type Drawn = NewItem & Pick<LandedItem, "compound" | "stopTime" | "drop" | "landing">;

function withLanding(ground: Course, item: NewItem): Drawn {
  return { compound: -1, stopTime: -1, drop: true, ...item, landing: ground.dropItem(item) };
}

/** The items in their order, those being dragged at their new place, and then the previews. */
const drawnItems = computed(() => {
  const ground = course.value;
  if (!ground) return [];
  const selected = new Set(selection.value);
  const offset = dragOffset.value;
  const existing = items.value.map((item) => {
    const moved = offset && selected.has(item) &&
      withLanding(ground, { ...item, position: shiftedPosition(ground, item, offset) });
    const inLane = previewedPlace(item);
    if (inLane) {
      return {
        ...withLanding(ground, { ...item, position: inLane, drop: false }),
        selected: false,
      };
    }
    return { ...moved || item, selected: selected.has(item) };
  });
  const suggested = pitDrawings.value.previews.map(({ compound, position }) => ({
    kind: "tyre-change" as const,
    compound,
    position,
  }));
  const previews = ghosts.value.concat(suggested).map((item) => ({
    ...withLanding(ground, item),
    selected: false,
  }));
  return [...existing, ...previews].map((item) => ({
    ...item,
    look: itemLook(item, compounds.value),
  }));
});

function courseStrokes(): Stroke[] {
  const forward = course.value;
  if (!forward) return [];
  const directions = forward.track.info.allowsReverse ? [forward, reverseCourse.value!] : [forward];
  return [
    isShown("driveline") ? layers.drivelineStrokes(forward) : [],
    isShown("checks") ? forward.checks.flatMap((check) => layers.checkStrokes(check)) : [],
    isShown("grid") ? directions.flatMap(layers.gridStrokes) : [],
  ].flat();
}

function itemStrokes(): Stroke[] {
  return drawnItems.value.flatMap((item) => [
    ...isShown("reach") ? [reachStroke(item, item.look.colour)] : [],
    ...item.selected || item.look.letter ? fallStrokes(item, item.look.colour) : [],
  ]);
}

function emphasisStrokes(): Stroke[] {
  const hovered = hoveredCheck.value;
  return [
    drawnItems.value.filter(({ selected }) => selected).map(selectionStroke),
    hovered && course.value ? layers.crossingStrokes(course.value, hovered) : [],
    hovered ? layers.checkStrokes(hovered, layers.COURSE_COLOURS.check) : [],
  ].flat();
}

/** The check lines and other shapes that the findings are about. */
function findingStrokes(): Stroke[] {
  const colour = layers.COURSE_COLOURS.highlight;
  const findings = drawnFindings.value;
  const named = new Set(findings.map(({ check }) => check));
  return [
    ...findings.flatMap(({ outlines = [] }) => outlines.map((points) => ({ points, colour }))),
    ...(course.value?.checks ?? []).filter(({ index }) => named.has(index))
      .flatMap((check) => layers.checkStrokes(check, colour)),
  ];
}

/** Each in the colour of its item. One that failed is broken, since the soft tyre is red already. */
function pathStrokes(): Stroke[] {
  return pitDrawings.value.paths.flatMap(({ points, compound, failed }) => {
    const { colour } = itemLook({ kind: "tyre-change", compound }, compounds.value);
    const pieces = failed
      ? points.flatMap((_, at) => at % 2 ? [points.slice(at - 1, at + 1)] : [])
      : [points];
    return pieces.map((piece) => ({ points: piece, colour }));
  });
}

function drawScenery(stage: Stage): (() => void) | undefined {
  if (!bare.value) return;
  let disposed = false;
  pictureProgress.value = { done: 0, total: 1, failed: [] };
  unreadablePictures.value = [];
  const view = new TrackView(stage, bare.value.track, bare.value.files, {
    onProgress: (progress) => pictureProgress.value = progress,
  });
  view.ready.then(() => {
    if (disposed) return;
    unreadablePictures.value = pictureProgress.peek()?.failed ?? [];
    pictureProgress.value = null;
  });
  const stopFollowing = cameraMode.subscribe((mode) => view.overview = mode !== "fly");
  const stopTiming = trackTime.subscribe((seconds) => {
    view.setTime(seconds ?? 0);
    stage.requestDraw();
  });
  return () => {
    disposed = true;
    stopTiming();
    stopFollowing();
    view.dispose();
  };
}

/** Attached items are where the scene puts them, except while the track is played. */
function drawItems(view: ItemsView): () => void {
  const drawn = drawnItems.value;
  const animations = bare.value?.track.animations;
  view.show(drawn.map((item) => ({
    ...item.landing,
    look: item.look,
    caption: item.stopTime < 0 || posing.value ? undefined : itemCaption(item, item.look),
  })));
  return trackTime.subscribe((seconds) =>
    drawn.forEach(({ attached, landing: { position } }, at) => {
      const carrier = attached && animations?.get(attached);
      if (!carrier) return;
      view.move(
        at,
        Vector.from(seconds === null ? position : attachedAt(carrier, position, seconds)),
      );
    })
  );
}

function drawGroundLayer(stage: Stage, layer: Layer, build: (ground: Course) => Mesh): () => void {
  const shown = computed(() => isShown(layer));
  return effect(() => {
    stage.requestDraw();
    if (!shown.value || !course.value) return;
    const mesh = build(course.value);
    stage.world.add(mesh);
    return () => disposeObject(mesh);
  });
}

function drawSketch(stage: Stage, width: number, strokes: () => Stroke[]): () => void {
  const view = new SketchView(stage, width);
  return effect(() => view.show(posing.value ? [] : strokes()));
}

/** Returns the functions that stop it. */
export function startDrawing(stage: Stage, itemsView: ItemsView): (() => void)[] {
  return [
    effect(() => drawScenery(stage)),
    drawLane(stage),
    effect(() => drawItems(itemsView)),
    drawGroundLayer(stage, "surfaces", surfaceLayer),
    drawGroundLayer(stage, "walls", invisibleWallLayer),
    drawSketch(stage, THIN, courseStrokes),
    drawSketch(stage, THIN, itemStrokes),
    drawSketch(stage, THICK, emphasisStrokes),
    drawSketch(stage, THICK, findingStrokes),
    drawSketch(stage, THICK, pathStrokes),
    drawSketch(stage, THICK, raceDataStrokes),
  ];
}
