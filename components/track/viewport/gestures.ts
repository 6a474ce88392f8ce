// What pressing, dragging and letting go mean with each tool.
import { batch } from "@preact/signals";
import { openDrive } from "../../../drive/request.ts";
import { type LandedItem, pointAbove, poseAt, rowPositions } from "../../../editor/track/ground.ts";
import { itemActionsOf } from "../../../editor/track/item-actions.ts";
import { itemsOf } from "../../../editor/track/items.ts";
import { trackOf } from "../../../editor/track/loaded-track.ts";
import type { NewItem } from "../../../formats/track/item-edits.ts";
import { subtract, type Vec3 } from "../../../lib/vec3.ts";
import type { Hit } from "../../../sim/track/course.ts";
import type { ScreenPoint } from "../../../view/stage.ts";
import { drawingLane } from "../../lane/drawing.ts";
import { notify, workspace } from "../../workspace.ts";
import { raceDataGesture } from "../race-data/handles.ts";
import { newItem, pitChoices, SELECT_TOOL, tool } from "../view-state.ts";
import type { Gesture, Picker } from "./picker.ts";
import { dragOffset, ghosts, selectionBox } from "./state.ts";

const { moveSelection, placeItems } = itemActionsOf(workspace);
const { course } = trackOf(workspace);
const { select, selection, toggleSelected } = itemsOf(workspace);

interface Press extends ScreenPoint {
  /** Shift or Ctrl is held. */
  adding: boolean;
  byTouch: boolean;
}

export function clearPreviews(): void {
  batch(() => {
    if (ghosts.peek().length > 0) ghosts.value = [];
    dragOffset.value = selectionBox.value = null;
  });
}

function rowBetween(from: Vec3, to: Vec3): NewItem[] {
  const choices = pitChoices.peek();
  return rowPositions(course.peek()!, from, to, choices.length)
    .map((position, at) => newItem(choices[at], position));
}

/** What a click on this ground would add with the tool in hand. */
export function itemsForClick(ground: Hit | null): NewItem[] {
  const inHand = tool.peek();
  if (ground && inHand.does === "row") return rowBetween(ground.position, ground.position);
  return ground && inHand.does === "place"
    ? [newItem(inHand, pointAbove(course.peek()!, ground))]
    : [];
}

function placeRow(row: readonly NewItem[]): void {
  placeItems(row, "Add a pit row");
  tool.value = SELECT_TOOL;
}

function useToolOn(ground: Hit | null): void {
  const { does } = tool.peek();
  if (!ground) return notify("There is no solid ground there.");
  if (does === "place") placeItems(itemsForClick(ground));
  else if (does === "row") placeRow(itemsForClick(ground));
  else {
    tool.value = SELECT_TOOL;
    openDrive({ from: poseAt(course.peek()!, ground.position) });
  }
}

function drawingRow(picker: Picker, start: Hit): Gesture {
  let row = itemsForClick(start);
  return {
    drag(to: ScreenPoint): void {
      const end = picker.ground(to);
      if (end) ghosts.value = row = rowBetween(start.position, end.position);
    },
    drop: () => placeRow(row),
    click: () => placeRow(row),
  };
}

function movingItem(picker: Picker, press: Press, item: LandedItem): Gesture {
  if (!selection.peek().includes(item)) select([item]);
  // It is held where it was grabbed, which may be its label, so that it does not jump.
  const foot = picker.stage.project(item.landing.position) ?? press;
  const under = picker.ground(foot)?.position;
  const origin = item.drop || !under ? item.landing.position : under;
  let offset: Vec3 | undefined;
  return {
    drag({ x, y }: ScreenPoint): void {
      const ground = picker.ground({ x: x + foot.x - press.x, y: y + foot.y - press.y });
      if (ground) dragOffset.value = offset = subtract(ground.position, origin);
    },
    drop: () => offset && moveSelection(offset),
    click: () => select([item]),
  };
}

function addingToSelection(picker: Picker, from: Press, item: LandedItem | undefined): Gesture {
  return {
    drag: (to) => selectionBox.value = { from, to },
    drop: (to) => select(selection.peek().concat(picker.itemsWithin(from, to))),
    click: () => item && toggleSelected(item),
  };
}

export function beginGesture(picker: Picker, press: Press): Gesture {
  const inHand = tool.peek();
  if (inHand.does === "race-data") return raceDataGesture(picker, inHand.layer, press);
  const { does } = inHand;
  const item = picker.item(press, press.byTouch);
  if (does === "select") {
    if (press.adding) return addingToSelection(picker, press, item);
    return item ? movingItem(picker, press, item) : { click: () => select([]) };
  }
  // What has just been placed can be adjusted without changing tools.
  if (does === "place" && item && selection.peek().includes(item)) {
    return { ...movingItem(picker, press, item), click: () => useToolOn(picker.ground(press)) };
  }
  const ground = picker.ground(press);
  if (does === "lane") return drawingLane(picker, ground?.position);
  return does === "row" && ground ? drawingRow(picker, ground) : { click: () => useToolOn(ground) };
}
