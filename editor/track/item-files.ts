// Which of the two files holds a track's items: its scene, or its entry in the overlay database.
import { computed, signal } from "@preact/signals";
import { addItems, deleteItems, type NewItem } from "../../formats/track/item-edits.ts";
import {
  isPitItem,
  type ItemOrigin,
  readSceneItems,
  type TrackItem,
} from "../../formats/track/items.ts";
import {
  EMPTY_OVERLAY,
  findOverlayEntry,
  OVERLAY_FILE,
  readOverlayItems,
} from "../../formats/track/overlay.ts";
import { removeElement } from "../../formats/xml/edit.ts";
import { readXmlRoot } from "../../formats/xml/scan.ts";
import { decodeText } from "../../lib/encoding.ts";
import { readOr } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { type OpenedFile, savedText } from "../documents.ts";
import {
  adoptBuiltIn,
  documents,
  edit,
  newGesture,
  openDocument,
  setIdent,
  trackRef,
} from "../event.ts";
import type { TrackRef } from "../track-ref.ts";
import { trackIdent } from "./loaded-track.ts";
import { overlayItems } from "./track-items.ts";

const chosen = signal<{ ref: TrackRef; origin: ItemOrigin } | null>(null);

/** Where new items go. Until the user chooses, they join the pits that the track has. */
export const destination = computed((): ItemOrigin => {
  if (chosen.value?.ref === trackRef.value) return chosen.value.origin;
  return overlayItems.value.some(isPitItem) ? "overlay" : "scene";
});

export function chooseDestination(origin: ItemOrigin): void {
  chosen.value = { ref: trackRef.peek(), origin };
}

/** Opens the user's own database. Items placed in a new one meanwhile are carried into it. */
export function openOverlay(file: OpenedFile): void {
  readXmlRoot(decodeText(file.bytes), file.name, "overlay");
  const carried = overlayItems.peek();
  openDocument("overlay", file);
  edit("Add the pits to the overlay", { overlay: additionTo("overlay", carried) });
}

export function textOf(origin: ItemOrigin): string {
  if (origin === "overlay" && !documents.overlay.peek()) {
    adoptBuiltIn("overlay", OVERLAY_FILE, EMPTY_OVERLAY);
  }
  return documents[origin].peek()!.text;
}

/** The open track's items in a file as it is on disk. */
export function savedItems(origin: ItemOrigin): TrackItem[] {
  const text = savedText(documents[origin].peek()!);
  return readOr(
    () => origin === "scene" ? readSceneItems(text) : readOverlayItems(text, trackIdent.peek()),
    [],
  );
}

/** Throws an `InputError` if the game would not read the file, or find the entry. */
export function additionTo(origin: ItemOrigin, added: readonly NewItem[]): TextChange[] {
  return addItems(textOf(origin), { origin, ident: trackIdent.peek() }, added);
}

/** An entry made here goes with its last item, since even an empty one gives the wheel icon. */
export function removalFrom(origin: ItemOrigin, removed: readonly TrackItem[]): TextChange[] {
  const text = textOf(origin);
  const ident = trackIdent.peek();
  const entry = origin === "overlay" ? findOverlayEntry(text, ident) : undefined;
  const goesToo = entry?.children.length === removed.length &&
    !findOverlayEntry(savedText(documents.overlay.peek()!), ident);
  return goesToo ? [removeElement(text, entry)] : deleteItems(text, removed);
}

/** Unsaved work in the entry of the wrong ident moves to the right one, and that entry is restored. */
export function confirmIdent(ident: string): void {
  const overlay = documents.overlay.peek();
  const wrong = trackIdent.peek();
  const [label, gesture] = ["Change the track's ident", newGesture()];
  const entry = overlay && ident !== wrong && findOverlayEntry(overlay.text, wrong);
  if (entry) {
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
    const addition = addItems(overlay.text, { origin: "overlay", ident }, carried);
    edit(label, { overlay: [restoration, ...addition] }, gesture);
  }
  setIdent(label, ident, gesture);
}
