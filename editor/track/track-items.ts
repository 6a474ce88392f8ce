// The open track's items, read from the text of scene and overlay at every edit.
import { computed } from "@preact/signals";
import { existsInRaces, readSceneItems, type TrackItem } from "../../formats/track/items.ts";
import { readOverlayItems } from "../../formats/track/overlay.ts";
import { readOr } from "../../lib/problem.ts";
import type { Landing } from "../../sim/track/course.ts";
import { documents } from "../event.ts";
import { course, sceneText, trackIdent } from "./loaded-track.ts";

export interface LandedItem extends TrackItem {
  /** Where the game puts it. */
  landing: Landing;
}

function landed(read: () => TrackItem[]): LandedItem[] {
  const ground = course.value;
  if (!ground) return [];
  return readOr(read, []).map((item) => ({ ...item, landing: ground.dropItem(item) }));
}

const overlayText = computed(() => documents.overlay.value?.text ?? "");

export const sceneItems = computed(() => landed(() => readSceneItems(sceneText.value ?? "")));

export const overlayItems = computed(() =>
  landed(() => readOverlayItems(overlayText.value, trackIdent.value))
);

/** In the order in which the game creates them. Empty until the track has loaded. */
export const items = computed(() => overlayItems.value.concat(sceneItems.value));

export const raceItems = computed(() => items.value.filter(existsInRaces));
