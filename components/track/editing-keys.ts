import { useEffect } from "preact/hooks";
import { driveRequest } from "../../drive/request.ts";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { raceDataOf } from "../../editor/track/race-data.ts";
import { writeItem } from "../../formats/track/item-edits.ts";
import { isTyping, useShortcuts } from "../shell/shortcuts.ts";
import { workspace } from "../workspace.ts";
import { pasteItems } from "./paste.ts";
import { SELECT_TOOL, tool } from "./view-state.ts";

const { deleteSelection, duplicateSelection } = itemActionsOf(workspace);
const { scenery } = trackOf(workspace);
const { items, select, selection } = itemsOf(workspace);

function remove(): void {
  const inHand = tool.peek();
  const piece = inHand.does === "race-data" && raceDataOf(workspace).selectedIn(inHand.layer);
  if (piece) raceDataOf(workspace).removePiece(piece);
  else deleteSelection();
}

function backOut(): void {
  if (tool.peek().does === "select") select([]);
  else tool.value = SELECT_TOOL;
}

function onClipboard(event: ClipboardEvent): void {
  const covered = driveRequest.peek() || document.querySelector("dialog[open]");
  if (isTyping(event) || covered || !scenery.peek() || !event.clipboardData) return;
  if (event.type === "paste") pasteItems(event.clipboardData.getData("text/plain"));
  else if (selection.peek().length > 0 && getSelection()?.isCollapsed) {
    event.clipboardData.setData("text/plain", selection.peek().map(writeItem).join("\n"));
    if (event.type === "cut") deleteSelection();
  } else return;
  event.preventDefault();
}

/** The keys and the clipboard, wherever on the track page the focus is. */
export function useEditingKeys(): void {
  useShortcuts("Items", [
    { keys: "Delete or Backspace", does: "Delete", run: remove },
    { keys: "Ctrl+D", does: "Duplicate", run: duplicateSelection },
    { keys: "Ctrl+A", does: "Select all", run: () => select(items.peek()) },
    { keys: "Ctrl+C or Ctrl+X", does: "Copy or cut as scene lines" },
    { keys: "Ctrl+V", does: "Paste scene lines, or a line of the game's log" },
    { keys: "Escape", does: "Put the tool down, then clear the selection", run: backOut },
  ]);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const) {
      document.addEventListener(type, onClipboard, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
}
