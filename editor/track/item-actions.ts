// What the user can do to items. Each action is one undo step, and leaves its result selected.
import {
  deleteItems,
  itemsAddedBy,
  type ItemValues,
  type NewItem,
  updateItem,
  writeItem,
} from "../../formats/track/item-edits.ts";
import {
  FUEL_COMPOUND,
  isPitItem,
  ITEM_KINDS,
  type ItemOrigin,
} from "../../formats/track/items.ts";
import { type PastedItems, readPastedItems } from "../../formats/track/pasted-items.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { scale, type Vec3 } from "../../lib/vec3.ts";
import { edit } from "../event.ts";
import { notify, notifyError } from "../notices.ts";
import { LEAST_PIT_GAP, poseAt, shiftedPosition } from "./ground.ts";
import {
  additionTo,
  chooseDestination,
  destination,
  removalFrom,
  savedItems,
  textOf,
} from "./item-files.ts";
import { course } from "./loaded-track.ts";
import { select, selection } from "./selection.ts";
import { items, type LandedItem } from "./track-items.ts";
import { lookAt, newItem, tool } from "./workspace.ts";

const REFUSALS_TOLD = 3;

type Changes = Partial<Record<ItemOrigin, TextChange[]>>;

function describe(subjects: readonly NewItem[]): string {
  if (subjects.length !== 1) return `${subjects.length} items`;
  const [{ kind, compound }] = subjects;
  return compound === FUEL_COMPOUND ? "fuel pump" : ITEM_KINDS[kind].label.toLowerCase();
}

function perFile(
  subjects: readonly LandedItem[],
  change: (origin: ItemOrigin, subjects: LandedItem[]) => TextChange[],
): Changes {
  const groups = Map.groupBy(subjects, ({ origin }) => origin);
  return Object.fromEntries(groups.entries().map(([origin, own]) => [origin, change(origin, own)]));
}

/** Makes an edit that writes items, and selects them. If the file refuses, the user is told why. */
function write(label: string, plan: () => Changes): LandedItem[] {
  const changes = attempt(plan);
  if (changes instanceof InputError) {
    notifyError(changes);
    return [];
  }
  edit(label, changes);
  const written = [...Map.groupBy(items.peek(), ({ origin }) => origin)]
    .flatMap(([origin, own]) => itemsAddedBy(changes[origin] ?? [], own));
  select(written);
  return written;
}

/** Adds to whichever file the user has chosen for new items, and returns what was added. */
export function placeItems(
  added: readonly NewItem[],
  label = `Add ${describe(added)}`,
): LandedItem[] {
  const origin = destination.peek();
  return write(label, () => ({ [origin]: additionTo(origin, added) }));
}

export function changeSelection(
  verb: string,
  values: (item: LandedItem) => ItemValues,
  gesture?: string,
): void {
  const subjects = selection.peek();
  const changes = perFile(
    subjects,
    (origin, own) => own.flatMap((item) => updateItem(textOf(origin), item, values(item))),
  );
  edit(`${verb} ${describe(subjects)}`, changes, gesture);
}

/** Along the ground. */
export function moveSelection(offset: Vec3, gesture?: string): void {
  changeSelection(
    "Move",
    (item) => ({ position: shiftedPosition(course.peek()!, item, offset) }),
    gesture,
  );
}

export function deleteSelection(): void {
  edit(`Delete ${describe(selection.peek())}`, perFile(selection.peek(), removalFrom));
}

/** The copies land a little further along the road. */
export function duplicateSelection(): void {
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
    `Duplicate ${describe(subjects)}`,
    () => perFile(subjects, (origin, own) => additionTo(origin, own.map(copy))),
  );
}

/** Takes items out of one file and into the other, there in place of `replaced`. */
export function moveToFile(
  to: ItemOrigin,
  subjects: readonly LandedItem[],
  replaced: readonly LandedItem[] = [],
): void {
  const from = to === "scene" ? "overlay" : "scene";
  const moved = subjects.filter(({ origin }) => origin === from);
  write(`Move ${describe(moved)} to the ${to}`, () => ({
    [from]: removalFrom(from, moved),
    [to]: additionTo(to, moved).concat(deleteItems(textOf(to), replaced)),
  }));
}

/** Pits that no file holds yet follow the choice. Saved ones move only when the user asks. */
export function keepPitsIn(to: ItemOrigin): void {
  chooseDestination(to);
  const from = to === "scene" ? "overlay" : "scene";
  const pits = items.peek().filter((item) => item.origin === from && isPitItem(item));
  if (pits.length > 0 && !savedItems(from).some(isPitItem)) moveToFile(to, pits);
}

export function selectionAsText(): string {
  return selection.peek().map(writeItem).join("\n");
}

/** A bare position becomes the item of the tool in hand. */
export function readPaste(text: string): PastedItems {
  const inHand = tool.peek();
  return readPastedItems(text, inHand.does === "place" ? newItem(inHand, [0, 0, 0]) : undefined);
}

export function pasteItems(text: string): void {
  const { items: pasted, refusals } = readPaste(text);
  if (refusals.length > 0) notify(refusals.slice(0, REFUSALS_TOLD).join(" "), "error");
  if (pasted.length > 0) {
    lookAt(placeItems(pasted, `Paste ${describe(pasted)}`).map(({ landing }) => landing.position));
  } else if (refusals.length === 0) {
    notify("That text holds no item. Paste a line from the game's log or a scene, or x y z.");
  }
}
