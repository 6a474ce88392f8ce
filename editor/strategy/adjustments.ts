import { updateItem } from "../../formats/track/item-edits.ts";
import {
  FUEL_COMPOUND,
  isPitItem,
  type ItemOrigin,
  LARGEST_PIT_VALUE,
} from "../../formats/track/items.ts";
import { compoundWithId } from "../../formats/tuning/compounds.ts";
import type { TextChange } from "../../lib/text.ts";
import type { Adjustment } from "../../sim/strategy/balance.ts";
import { edit } from "../event.ts";
import { notify } from "../notices.ts";
import { textOf } from "../track/item-files.ts";
import { raceItems } from "../track/track-items.ts";
import { scaleLives } from "../tuning/actions.ts";
import { compounds } from "../tuning/tuning-file.ts";

function lengthenStops(id: number, seconds: number, label: string): void {
  const changers = raceItems.peek().filter(({ kind, compound }) =>
    isPitItem({ kind }) && compound >= 1 && compound < FUEL_COMPOUND &&
    compoundWithId(compounds.peek(), compound).id === id
  );
  const changesTo = (file: ItemOrigin): TextChange[] =>
    changers.filter(({ origin }) => origin === file).flatMap((item) => {
      const stopTime = Math.min(LARGEST_PIT_VALUE, Math.max(0, item.stopTime) + seconds);
      return updateItem(textOf(file), item, { stopTime });
    });
  edit(label, { scene: changesTo("scene"), overlay: changesTo("overlay") });
}

/** Makes one of the balancer's proposals an ordinary edit. */
export function applyAdjustment(adjustment: Adjustment, label: string): void {
  if (adjustment.kind === "life") scaleLives(adjustment.compound, adjustment.factor);
  else lengthenStops(adjustment.compound, adjustment.extraSeconds, label);
  notify(`The ${adjustment.kind === "life" ? "tuning" : "track"} is changed. Undo takes it back.`);
}
