import { describeItems, itemActionsOf } from "../../editor/track/item-actions.ts";
import { raceDataOf } from "../../editor/track/race-data.ts";
import { newGesture } from "../../editor/workspace.ts";
import { readPastedObjects } from "../../formats/track/layout-edits.ts";
import { type PastedItems, readPastedItems } from "../../formats/track/pasted-items.ts";
import { notify, workspace } from "../workspace.ts";
import { lookAt, newItem, tool } from "./view-state.ts";

const { placeItems } = itemActionsOf(workspace);

const REFUSALS_TOLD = 3;

/** A bare position becomes the item of the tool in hand. */
export function readPaste(text: string): PastedItems {
  const inHand = tool.peek();
  return readPastedItems(text, inHand.does === "place" ? newItem(inHand, [0, 0, 0]) : undefined);
}

export function pasteItems(text: string): void {
  const { items: pasted, refusals } = readPaste(text);
  if (refusals.length > 0) notify(refusals.slice(0, REFUSALS_TOLD).join(" "), "error");
  const [objects, gesture] = [readPastedObjects(text), newGesture()];
  if (objects.length > 0) {
    raceDataOf(workspace).addObjects(objects, gesture);
    if (pasted.length === 0) tool.value = { does: "race-data", layer: "objects" };
    lookAt(objects.map(({ position }) => position));
  }
  if (pasted.length > 0) {
    lookAt(
      placeItems(pasted, `Paste ${describeItems(pasted)}`, gesture).map(({ landing }) =>
        landing.position
      ),
    );
  } else if (refusals.length + objects.length === 0) {
    notify("That text holds no item. Paste a line from the game's log or a scene, or x y z.");
  }
}
