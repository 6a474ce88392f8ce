import type { JSX } from "preact";
import type { ItemChoice } from "../../editor/track/workspace.ts";
import { compounds } from "../../editor/tuning/tuning-file.ts";
import { type ItemLook, itemLook } from "../../view/track/item-look.ts";
import "../ui/compound-chip.css";

export function lookOf(item: ItemChoice): ItemLook {
  return itemLook(item, compounds.value);
}

/** A pit item's letter in its colour, or a dot for any other item. Put its name beside it. */
export function ItemChip({ item }: { item: ItemChoice }): JSX.Element {
  const { colour, letter } = lookOf(item);
  return letter
    ? (
      <span
        class="compound-tyre"
        style={{ borderColor: colour }}
        data-letters={letter}
        aria-hidden
      />
    )
    : <span class="track-dot" style={{ background: colour }} aria-hidden />;
}
