// Which of the two files holds a track's items: its scene, or its entry in the overlay database.
import { computed, signal } from "@preact/signals";
import { addItems, deleteItems, type NewItem } from "../../formats/track/item-edits.ts";
import { isPitItem, type ItemOrigin, type TrackItem } from "../../formats/track/items.ts";
import { findOverlayEntry, readOverlayItems } from "../../formats/track/overlay.ts";
import { removeElement } from "../../formats/xml/edit.ts";
import type { TextChange } from "../../lib/text.ts";
import { savedText } from "../documents.ts";
import { part } from "../workspace.ts";
import { itemsOf } from "./items.ts";
import { trackOf } from "./loaded-track.ts";

export const itemFilesOf = part((workspace) => {
  const { documents } = workspace;
  const { trackIdent } = trackOf(workspace);
  const { overlayItems } = itemsOf(workspace);

  /** By the key of the track. */
  const chosen = signal<Readonly<Record<string, ItemOrigin>>>({});

  /** Where new items go. Until the user chooses, they join the pits that the track has. */
  const destination = computed((): ItemOrigin =>
    chosen.value[workspace.track.value.key] ??
      (overlayItems.value.some(isPitItem) ? "overlay" : "scene")
  );

  function chooseDestination(origin: ItemOrigin): void {
    chosen.value = { ...chosen.peek(), [workspace.track.peek().key]: origin };
  }

  function textOf(origin: ItemOrigin): string {
    return documents[origin].peek()!.text;
  }

  /** Throws an `InputError` if the game would not read the file, or find the entry. */
  function additionTo(origin: ItemOrigin, added: readonly NewItem[]): TextChange[] {
    return addItems(textOf(origin), { origin, ident: trackIdent.peek() }, added);
  }

  /** An entry goes with its last item, since even an empty one gives the wheel icon. */
  function removalFrom(origin: ItemOrigin, removed: readonly TrackItem[]): TextChange[] {
    const text = textOf(origin);
    const entry = origin === "overlay" ? findOverlayEntry(text, trackIdent.peek()) : undefined;
    const goesToo = entry?.children.length === removed.length &&
      !text.slice(entry.start, entry.end).includes("<!");
    return goesToo ? [removeElement(text, entry)] : deleteItems(text, removed);
  }

  /** Unsaved work in the entry of the wrong ident moves to the right one, and that entry is restored. */
  function rekeyedOverlay(ident: string): TextChange[] {
    const [overlay, wrong] = [documents.overlay.peek()!, trackIdent.peek()];
    const entry = ident !== wrong && findOverlayEntry(overlay.text, wrong);
    if (!entry) return [];
    const saved = savedText(overlay);
    const original = findOverlayEntry(saved, wrong);
    const source = (text: string): (item: TrackItem) => string => ({ element }: TrackItem) =>
      text.slice(element.start, element.end);
    const untouched = new Set(readOverlayItems(saved, wrong).map(source(saved)));
    const carried = overlayItems.peek().filter((item) =>
      !untouched.has(source(overlay.text)(item))
    );
    const restoration = original
      ? { from: entry.start, to: entry.end, insert: saved.slice(original.start, original.end) }
      : removeElement(overlay.text, entry);
    return [restoration, ...addItems(overlay.text, { origin: "overlay", ident }, carried)];
  }

  function confirmIdent(ident: string): void {
    const track = workspace.track.peek();
    workspace.dispatch({
      label: "Change the track's ident",
      changes: { overlay: rekeyedOverlay(ident) },
      contents: { idents: { ...workspace.contents.peek().idents, [track.key]: ident } },
      track,
    });
  }

  return { destination, chooseDestination, textOf, additionTo, removalFrom, confirmIdent };
});
