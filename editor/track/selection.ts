import { computed, signal } from "@preact/signals";
import { trackRef } from "../event.ts";
import { items, type LandedItem } from "./track-items.ts";

/** Items have no lasting name, so they are chosen by place in a list of a known length. */
const chosen = signal({ ref: trackRef.peek(), among: 0, places: [] as readonly number[] });

/** Empty once undo or typing has added or removed an item, since places then mean other items. */
export const selection = computed((): LandedItem[] => {
  const { ref, among, places } = chosen.value;
  const stillValid = ref === trackRef.value && among === items.value.length;
  return stillValid ? places.map((place) => items.value[place]) : [];
});

export function select(wanted: readonly LandedItem[]): void {
  const all = items.peek();
  const members = new Set(wanted);
  const places = all.flatMap((item, place) => members.has(item) ? [place] : []);
  chosen.value = { ref: trackRef.peek(), among: all.length, places };
}

export function toggleSelected(item: LandedItem): void {
  const now = selection.peek();
  select(now.includes(item) ? now.filter((other) => other !== item) : [...now, item]);
}
