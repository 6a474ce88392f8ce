// What the user can do to items. Each action is one undo step, and leaves its result selected.
import {
  deleteItems,
  type ItemValues,
  type NewItem,
  updateItem,
} from "../../formats/track/item-edits.ts";
import {
  FUEL_COMPOUND,
  isPitItem,
  ITEM_KINDS,
  type ItemOrigin,
  suggestedRowIn,
} from "../../formats/track/items.ts";
import { elementsWrittenBy } from "../../formats/xml/edit.ts";
import { isAdded } from "../../lane/marks.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { scale, type Vec3 } from "../../lib/vec3.ts";
import { savedText } from "../documents.ts";
import { part } from "../workspace.ts";
import { type LandedItem, LEAST_PIT_GAP, poseAt, shiftedPosition } from "./ground.ts";
import { itemFilesOf } from "./item-files.ts";
import { itemsOf } from "./items.ts";
import { trackOf } from "./loaded-track.ts";

type Changes = Partial<Record<ItemOrigin, TextChange[]>>;

export function describeItems(subjects: readonly NewItem[]): string {
  if (subjects.length !== 1) return `${subjects.length} items`;
  const [{ kind, compound }] = subjects;
  return compound === FUEL_COMPOUND ? "fuel pump" : ITEM_KINDS[kind].label.toLowerCase();
}

/** Those of a pit lane stay in the scene, with the rest of the lane. */
export function isLoosePit(item: LandedItem): boolean {
  return isPitItem(item) && !isAdded(item.element);
}

function perFile(
  subjects: readonly LandedItem[],
  change: (origin: ItemOrigin, subjects: LandedItem[]) => TextChange[],
): Changes {
  const groups = Map.groupBy(subjects, ({ origin }) => origin);
  return Object.fromEntries(groups.entries().map(([origin, own]) => [origin, change(origin, own)]));
}

export const itemActionsOf = part((workspace) => {
  const { course } = trackOf(workspace);
  const { items, readItems, selection } = itemsOf(workspace);
  const { additionTo, chooseDestination, destination, removalFrom, textOf } = itemFilesOf(
    workspace,
  );

  /** Makes an edit that writes items, and selects them. If the file refuses, the user is told why. */
  function write(label: string, plan: () => Changes, gesture?: string): LandedItem[] {
    const changes = attempt(plan);
    if (changes instanceof InputError) {
      workspace.notifyError(changes);
      return [];
    }
    const written = Object.entries(changes).map((
      [origin, own],
    ) => [origin, elementsWrittenBy(own)]);
    workspace.dispatch({ label, changes, selection: Object.fromEntries(written), gesture });
    return selection.peek();
  }

  /** Adds to whichever file the user has chosen for new items, and returns what was added. */
  function placeItems(
    added: readonly NewItem[],
    label = `Add ${describeItems(added)}`,
    gesture?: string,
  ): LandedItem[] {
    const origin = destination.peek();
    return write(label, () => ({ [origin]: additionTo(origin, added) }), gesture);
  }

  function changeSelection(
    verb: string,
    values: (item: LandedItem) => ItemValues,
    gesture?: string,
  ): void {
    const subjects = selection.peek();
    const changes = perFile(
      subjects,
      (origin, own) => own.flatMap((item) => updateItem(textOf(origin), item, values(item))),
    );
    workspace.dispatch({ label: `${verb} ${describeItems(subjects)}`, changes, gesture });
  }

  /** Along the ground. */
  function moveSelection(offset: Vec3, gesture?: string): void {
    changeSelection(
      "Move",
      (item) => ({ position: shiftedPosition(course.peek()!, item, offset) }),
      gesture,
    );
  }

  /** In place of an earlier suggested row, so that accepting never doubles it. */
  function placeSuggestedRow(row: readonly NewItem[]): void {
    const origin = destination.peek();
    const earlier = suggestedRowIn(items.peek().filter(isLoosePit));
    const removals = perFile(
      earlier,
      (from, own) => from === origin ? deleteItems(textOf(from), own) : removalFrom(from, own),
    );
    write("Add the suggested pit row", () => ({
      ...removals,
      [origin]: additionTo(origin, row).concat(removals[origin] ?? []),
    }));
  }

  function deleteSelection(): void {
    // New items go where the deleted ones were, though no pit is left to say so.
    chooseDestination(destination.peek());
    const label = `Delete ${describeItems(selection.peek())}`;
    workspace.dispatch({ label, changes: perFile(selection.peek(), removalFrom) });
  }

  /** The copies land a little further along the road. */
  function duplicateSelection(): void {
    const subjects = selection.peek();
    if (subjects.length === 0) return;
    const ground = course.peek()!;
    const offset = scale(poseAt(ground, subjects[0].landing.position).forward, LEAST_PIT_GAP);
    const copy = (item: LandedItem): LandedItem => ({
      ...item,
      id: "",
      position: shiftedPosition(ground, item, offset),
    });
    write(
      `Duplicate ${describeItems(subjects)}`,
      () => perFile(subjects, (origin, own) => additionTo(origin, own.map(copy))),
    );
  }

  /** Takes items out of one file and into the other, there in place of `replaced`. */
  function moveToFile(
    to: ItemOrigin,
    subjects: readonly LandedItem[],
    replaced: readonly LandedItem[] = [],
  ): void {
    const from = to === "scene" ? "overlay" : "scene";
    const moved = subjects.filter(({ origin }) => origin === from);
    write(`Move ${describeItems(moved)} to the ${to}`, () => ({
      [from]: removalFrom(from, moved),
      [to]: additionTo(to, moved).concat(deleteItems(textOf(to), replaced)),
    }));
  }

  /** Pits that no file holds yet follow the choice. Saved ones move only when the user asks. */
  function keepPitsIn(to: ItemOrigin): void {
    chooseDestination(to);
    const from = to === "scene" ? "overlay" : "scene";
    const pits = items.peek().filter((item) => item.origin === from && isLoosePit(item));
    const saved = readItems(from, savedText(workspace.documents[from].peek()!));
    if (pits.length > 0 && !saved.some(isPitItem)) moveToFile(to, pits);
  }

  return {
    placeItems,
    placeSuggestedRow,
    changeSelection,
    moveSelection,
    deleteSelection,
    duplicateSelection,
    moveToFile,
    keepPitsIn,
  };
});
