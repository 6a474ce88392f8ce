import { addItems, itemsAddedBy, type NewItem } from "../../formats/track/item-edits.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { readOverlayItems } from "../../formats/track/overlay.ts";
import { readRaceLayout } from "../../formats/track/race-layout.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { applyChanges } from "../../lib/text.ts";
import {
  type RowFinding,
  type Suggestions,
  type SuggestOptions,
  suggestRows,
} from "../../sim/pits/suggest.ts";
import { checkTrack, type TrackCheck } from "./check-track.ts";

/**
 * Up to three rows of soft, medium, hard and fuel, best first. None brings an error or a warning,
 * and the computer driver has taken each item in every direction that the track is raced in.
 */
export function suggestPits(
  input: TrackCheck,
  options: Pick<SuggestOptions, "most" | "onProgress"> = {},
): Suggestions {
  const { track, overlay, tuning = builtInTuning(), settings } = input;
  const { file, text } = input.scene ?? { file: track.info.sceneFile, text: track.sceneText };

  const findingsOf = (row: readonly NewItem[]): RowFinding[] => {
    const changes = addItems(text, { origin: "scene" }, row);
    const scene = { file, text: applyChanges(text, changes) };
    const starts = itemsAddedBy(changes, readSceneItems(scene.text, file))
      .map(({ element }) => element.start);
    return checkTrack({ ...input, scene }).findings.flatMap(({ item, severity, message }) => {
      const at = item?.origin === "scene" ? starts.indexOf(item.element.start) : -1;
      return at < 0 || severity === "note" ? [] : [{ at, message }];
    });
  };

  const items = [
    ...overlay ? readOverlayItems(overlay.text, overlay.ident ?? track.ident) : [],
    ...readSceneItems(text, file),
  ];
  return suggestRows(
    { ...track, ...readRaceLayout(text, file) },
    { ...options, items, tuning, difficulty: settings?.difficulty, findingsOf },
  );
}
