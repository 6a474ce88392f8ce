// Picking, dragging and drawing the handles of a track's race data.
import { signal } from "@preact/signals";
import { trackOf } from "../../../editor/track/loaded-track.ts";
import { type Piece, raceDataOf, type RaceLayer } from "../../../editor/track/race-data.ts";
import { along, distance, mix, normalize, subtract, UP, type Vec3 } from "../../../lib/vec3.ts";
import { anchorOf } from "../../../sim/track/check-ring.ts";
import { quadAt } from "../../../sim/track/place.ts";
import type { ScreenPoint } from "../../../view/stage.ts";
import { COURSE_COLOURS, LINE_LIFT } from "../../../view/track/course-strokes.ts";
import { chevron, closed, ring, type Stroke } from "../../../view/track/sketch.ts";
import { notify, workspace } from "../../workspace.ts";
import { tool } from "../view-state.ts";
import { type Gesture, type Picker, pixelsBetween } from "../viewport/picker.ts";

const { course } = trackOf(workspace);
const data = raceDataOf(workspace);

const GRAB_PIXELS = 16;
const HANDLE_RADIUS = 0.7;
const PIN_HEIGHT = 3;
const SELECTED = "#19c9a0";

/** Whether the next click on the ground adds something, and for an object which library. */
export const adding = signal(false);
export const library = signal("");
tool.subscribe(() => adding.value = false);

/** A piece whose handle is in hand. The file changes only when it is let go. */
const dragged = signal<Piece | null>(null);

function add(layer: RaceLayer, position: Vec3): void {
  if (layer === "checks") data.addCheckLine(position);
  else if (layer === "grid") data.addStart(position);
  else {data.addObjects([{
      name: library.peek(),
      id: "",
      position,
      rotation: [0, 0, 0],
      scale: [1, 1, 1],
    }]);}
  // Barriers are placed in a row.
  adding.value = layer === "objects";
}

/** The quads share their corners, so only those of the selected one can be taken. */
function grabbable(layer: RaceLayer): Piece[] {
  const selected = data.selectedIn(layer);
  return [...selected ? [selected] : [], ...layer === "quads" ? [] : data.pieces[layer].value];
}

function handleAt(
  picker: Picker,
  layer: RaceLayer,
  point: ScreenPoint,
): [Piece, number] | undefined {
  let [nearest, found]: [number, [Piece, number]?] = [GRAB_PIXELS];
  for (const piece of grabbable(layer)) {
    for (const [handle, position] of piece.handles.entries()) {
      const onScreen = picker.stage.project(position);
      const pixels = onScreen ? pixelsBetween(onScreen, point) : Infinity;
      if (pixels < nearest) [nearest, found] = [pixels, [piece, handle]];
    }
  }
  return found;
}

function pieceAt(picker: Picker, layer: RaceLayer, point: ScreenPoint): Piece | undefined {
  const ground = picker.ground(point);
  const index = layer === "checks"
    ? picker.check(point)?.index
    : layer === "quads" && ground && quadAt(course.peek()!.driveline, ground.position)?.index;
  return data.pieces[layer].peek().find((piece) => piece.index === index);
}

export function raceDataGesture(picker: Picker, layer: RaceLayer, press: ScreenPoint): Gesture {
  const start = picker.ground(press)?.position;
  const [piece, handle = 0] = adding.peek() ? [] : handleAt(picker, layer, press) ?? [];
  if (!piece) {
    return {
      click(): void {
        if (!adding.peek()) data.selectPiece(pieceAt(picker, layer, press));
        else if (start) add(layer, start);
        else notify("There is no solid ground there.");
      },
    };
  }
  // A handle keeps its place relative to the ground under the pointer, and so its height above it.
  const offset = start ? subtract(piece.handles[handle], start) : [0, 0, 0] as const;
  const lift = Math.hypot(...offset) < 2 * PIN_HEIGHT ? offset : [0, 0, 0] as const;
  return {
    drag(to: ScreenPoint): void {
      const ground = picker.ground(to);
      if (ground) {
        dragged.value = {
          ...piece,
          handles: piece.handles.with(handle, along(ground.position, lift, 1)),
        };
      }
    },
    drop(): void {
      data.selectPiece(piece);
      if (dragged.peek()) data.moveHandle(piece, handle, dragged.peek()!.handles[handle]);
    },
    click: () => data.selectPiece(piece),
    end: () => dragged.value = null,
  };
}

function pieceStrokes({ handles }: Piece, colour: string): Stroke[] {
  const points = handles.map((handle) => along(handle, UP, LINE_LIFT));
  return [
    ...points.flatMap((point) => [
      { points: ring(point, HANDLE_RADIUS), colour, fill: 0.5 },
      { points: [point, along(point, UP, PIN_HEIGHT)], colour },
    ]),
    ...points.length > 1 ? [{ points: closed(points), colour }] : [],
  ];
}

/** An arrow from each check to those that it switches on. */
function ringStrokes(): Stroke[] {
  const { checks = [], driveline } = course.value ?? {};
  if (!driveline) return [];
  const above = checks.map((check) => along(anchorOf(check, driveline), UP, PIN_HEIGHT));
  return checks.flatMap(({ index, switchesOn }) =>
    switchesOn.filter((next) => above[next] && distance(above[next], above[index]) > 1).flatMap(
      (next) => {
        const [from, to] = [above[index], above[next]];
        const head = chevron(mix(from, to, 0.55), normalize(subtract(to, from)), UP, 3);
        return [[from, to], head].map((points) => ({ points, colour: COURSE_COLOURS.branch }));
      },
    )
  );
}

export function raceDataStrokes(): Stroke[] {
  const inHand = tool.value;
  if (inHand.does !== "race-data") return [];
  const { layer } = inHand;
  const selected = dragged.value ?? data.selectedIn(layer);
  const others = layer === "quads"
    ? []
    : data.pieces[layer].value.filter(({ index }) => index !== selected?.index);
  return [
    ...layer === "checks" ? ringStrokes() : [],
    ...others.flatMap((piece) => pieceStrokes(piece, COURSE_COLOURS.check)),
    ...selected ? pieceStrokes(selected, SELECTED) : [],
  ];
}
