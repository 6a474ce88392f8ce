// The shown track's items, read from the text of scene and overlay at every edit.
import { computed } from "@preact/signals";
import {
  existsInRaces,
  type ItemOrigin,
  readSceneItems,
  type TrackItem,
} from "../../formats/track/items.ts";
import { readOverlayItems } from "../../formats/track/overlay.ts";
import { readOr } from "../../lib/problem.ts";
import { part } from "../workspace.ts";
import type { LandedItem } from "./ground.ts";
import { trackOf } from "./loaded-track.ts";

export const itemsOf = part((workspace) => {
  const { documents } = workspace;
  const { course, trackIdent } = trackOf(workspace);

  /** The shown track's items in some version of one of its two files. */
  function readItems(origin: ItemOrigin, text: string): TrackItem[] {
    return readOr(
      () => origin === "scene" ? readSceneItems(text) : readOverlayItems(text, trackIdent.value),
      [],
    );
  }

  const [sceneItems, overlayItems] = (["scene", "overlay"] as const).map((origin) => {
    const text = computed(() => documents[origin].value?.text ?? "");
    return computed((): LandedItem[] => {
      const ground = course.value;
      if (!ground) return [];
      return readItems(origin, text.value).map((item) => ({
        ...item,
        landing: ground.dropItem(item),
      }));
    });
  });

  /** In the order in which the game creates them. Empty until the track has loaded. */
  const items = computed(() => overlayItems.value.concat(sceneItems.value));
  const raceItems = computed(() => items.value.filter(existsInRaces));

  const selection = computed((): LandedItem[] => {
    const startsIn = (origin: ItemOrigin): Set<number> =>
      new Set(workspace.selection.value[documents[origin].value?.id ?? ""]);
    const starts = { scene: startsIn("scene"), overlay: startsIn("overlay") };
    return items.value.filter(({ origin, element }) => starts[origin].has(element.start));
  });

  function select(wanted: readonly LandedItem[]): void {
    const byFile = Map.groupBy(wanted, ({ origin }) => documents[origin].peek()!.id);
    workspace.selection.value = Object.fromEntries(
      byFile.entries().map(([id, own]) => [id, own.map(({ element }) => element.start)]),
    );
  }

  function toggleSelected(item: LandedItem): void {
    const now = selection.peek();
    select(now.includes(item) ? now.filter((other) => other !== item) : [...now, item]);
  }

  return {
    readItems,
    sceneItems,
    overlayItems,
    items,
    raceItems,
    selection,
    select,
    toggleSelected,
  };
});
